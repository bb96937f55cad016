//! Runs a program while reading what it prints.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Child, interrupt};

const MAX_LINE_BYTES: u64 = 16 << 10;
const KEPT_LINES: usize = 2000;
/// Time for the backtrace that follows a fault, and for output still in the pipe after an exit.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// How to watch a program.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    /// Show its output as it comes.
    pub echo: bool,
    /// Stop it after this long.
    pub timeout: Option<Duration>,
    /// A line that holds one of these stops the program.
    pub faults: &'static [&'static str],
}

/// How a watched program ended.
#[derive(Debug, PartialEq)]
pub enum End {
    /// By itself.
    Exited(ExitStatus),
    /// It was stopped after this long.
    TimedOut(Duration),
    /// The line that showed it.
    Fault(String),
}

/// How a watch went.
pub struct Outcome {
    /// How the program ended.
    pub end: End,
    /// The last lines it printed.
    pub output: String,
}

impl End {
    /// What went wrong, unless the program exited with 0.
    pub fn failure(&self) -> Option<String> {
        match self {
            Self::Exited(status) if status.success() => None,
            Self::Exited(status) => Some(format!("ended with {status}")),
            Self::TimedOut(limit) => Some(format!("timed out after {} s", limit.as_secs_f64())),
            Self::Fault(line) => Some(format!("was stopped by {}", line.trim())),
        }
    }

    /// The exit code to pass on. Those for a timeout and a fault follow `timeout` and `false`.
    pub fn code(&self) -> u8 {
        match self {
            Self::Exited(status) => status
                .code()
                .and_then(|code| code.try_into().ok())
                .unwrap_or(1),
            Self::TimedOut(_) => 124,
            Self::Fault(_) => 1,
        }
    }
}

impl Watch {
    /// Runs a program to its end.
    pub fn run(self, command: Command) -> Result<Outcome> {
        self.run_beside(command, || Ok(None))
    }

    /// Calls `tend` regularly while the program runs. It may report a fault from elsewhere.
    pub fn run_beside(
        self,
        mut command: Command,
        mut tend: impl FnMut() -> Result<Option<String>>,
    ) -> Result<Outcome> {
        let (sender, lines) = mpsc::sync_channel(KEPT_LINES);
        let (reader, writer) = io::pipe()?;
        command.stdout(writer.try_clone()?).stderr(writer);
        if self.echo {
            // Apart, so that a script's own output can be piped. One pipe keeps a report in order.
            let (reader, writer) = io::pipe()?;
            command.stderr(writer);
            forward(reader, Some(io::stderr()), sender.clone());
        }
        forward(reader, self.echo.then(io::stdout), sender);
        let mut child = Child::spawn(&mut command)?;
        // The command holds the pipes' other ends open.
        drop(command);

        let started = Instant::now();
        let mut kept = VecDeque::new();
        let mut fault = None;
        let mut tended = started;
        let mut ending: Option<(End, Instant)> = None;
        let end = loop {
            interrupt::check()?;
            let received = lines.recv_timeout(interrupt::POLL);
            let closed = received == Err(RecvTimeoutError::Disconnected);
            let quiet = received.is_err();
            if let Ok(line) = received {
                if self.faults.iter().any(|fault| line.contains(fault)) {
                    fault.get_or_insert_with(|| line.clone());
                }
                kept.push_back(line);
                if kept.len() > KEPT_LINES {
                    kept.pop_front();
                }
            }
            // What an exited program printed is read to the end, as it may hold a fault.
            let done = |(end, since): &mut (End, Instant)| {
                let waited = since.elapsed() > LAST_WORDS;
                closed || (waited && (quiet || !matches!(end, End::Exited(_))))
            };
            if let Some((end, _)) = ending.take_if(done) {
                break end;
            }
            if ending.is_none() && tended.elapsed() >= interrupt::POLL {
                tended = Instant::now();
                fault = fault.or(tend()?);
                let late = self.timeout.filter(|limit| started.elapsed() > *limit);
                let end = child.exited()?.map(End::Exited);
                let end = end
                    .or(fault.clone().map(End::Fault))
                    .or(late.map(End::TimedOut));
                ending = end.map(|end| (end, tended));
            } else if closed {
                interrupt::pause()?;
            }
        };
        Ok(Outcome {
            end: fault.map_or(end, End::Fault),
            output: kept.into_iter().collect(),
        })
    }
}

fn forward(
    pipe: io::PipeReader,
    mut echo: Option<impl Write + Send + 'static>,
    lines: SyncSender<String>,
) {
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        while let Ok(1..) = pipe
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
        {
            if let Some(echo) = &mut echo {
                // A reader that has gone, such as `head`, must not stall the program.
                let _ = echo.write_all(&line);
            }
            // After the watch, keep emptying the pipe so that the program can leave.
            let _ = lines.send(String::from_utf8_lossy(&line).into_owned());
            line.clear();
        }
    });
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn watch(script: &str, timeout: Option<Duration>) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Watch {
            echo: false,
            timeout,
            faults: &["SCRIPT ERROR"],
        }
        .run(command)
        .unwrap()
    }

    #[test]
    fn output_and_code_come_back() {
        let outcome = watch("echo a; echo b >&2; exit 7", None);
        assert_eq!((outcome.output.as_str(), outcome.end.code()), ("a\nb\n", 7));
    }

    #[test]
    fn a_fault_fails_a_program_that_hangs_floods_or_exits_with_zero() {
        for rest in ["sleep 1000", "yes", "seq 10000; exit 0"] {
            let outcome = watch(&format!("echo SCRIPT ERROR: x; {rest}"), None);
            assert_eq!(
                outcome.end,
                End::Fault("SCRIPT ERROR: x\n".into()),
                "{rest}"
            );
        }
    }

    #[test]
    fn a_silent_or_flooding_program_times_out() {
        for script in ["sleep 1000", "yes", "exec >&- 2>&-; sleep 1000"] {
            let outcome = watch(script, Some(Duration::from_millis(50)));
            assert_eq!(outcome.end.code(), 124, "{script}");
            assert!(outcome.output.lines().count() <= KEPT_LINES);
        }
    }
}
