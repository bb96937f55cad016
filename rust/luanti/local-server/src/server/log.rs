//! What a server's log says.

const MAX_CAUSE_LINES: usize = 12;
const MAX_LINE_CHARS: usize = 400;

/// The first line that reports a fatal Lua error.
pub fn lua_error(log: &str) -> Option<&str> {
    log.lines().find(|line| is_lua_error(line))
}

/// The last `count` lines.
pub fn tail(log: &str, count: usize) -> Vec<&str> {
    let lines: Vec<_> = log.lines().collect();
    lines[lines.len().saturating_sub(count)..].to_vec()
}

/// Why the server ended, in its own words: a fatal Lua error, or else any errors that came last.
pub fn cause(log: &str) -> String {
    let lines: Vec<_> = match lua_error(log) {
        Some(_) => log.lines().skip_while(|line| !is_lua_error(line)).collect(),
        None => tail(log, MAX_CAUSE_LINES),
    };
    let errors = lines.into_iter().filter_map(error_text);
    let clip = |text: &str| text.chars().take(MAX_LINE_CHARS).collect::<String>();
    let kept: Vec<_> = errors.take(MAX_CAUSE_LINES).map(clip).collect();
    kept.join("\n")
}

fn is_lua_error(line: &str) -> bool {
    line.split_once("ERROR[Main]: ")
        .is_some_and(|(_, text)| text.starts_with("ServerError") || text.starts_with("ModError"))
}

fn error_text(line: &str) -> Option<&str> {
    Some(line.split_once("ERROR[")?.1.split_once("]: ")?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_the_fatal_error_and_not_an_earlier_one() {
        let early = "12:00:00: ERROR[Server]: a texture is missing\n";
        let play = "12:00:01: ACTION[Server]: ana digs\n".repeat(20);
        let fatal = "12:00:02: ERROR[Main]: ServerError: oops\n12:00:02: ERROR[Main]: traceback\n";
        assert_eq!(
            cause(&[early, &play, fatal, &play].concat()),
            "ServerError: oops\ntraceback"
        );
        assert_eq!(cause(&[early, &play].concat()), "");
        assert_eq!(cause(&[&play, early].concat()), "a texture is missing");
    }
}
