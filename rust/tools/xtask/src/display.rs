//! The user's display, or a private Xvfb where there is none.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::process::{self, Child, interrupt};
use crate::setup::host::{self, Package};
use crate::{files, paths};

const START_TIMEOUT: Duration = Duration::from_secs(60);
const AUTHORITY: &str = "Xauthority";
/// The file in which Xvfb keeps its screen. The pixels come last.
const SCREEN: &str = "Xvfb_screen0";

pub enum Display {
    Desktop,
    Virtual {
        number: String,
        _xvfb: Child,
        dir: TempDir,
        pixels: u32,
    },
}

/// Whether a window could open on the user's screen.
pub fn exists() -> bool {
    !cfg!(target_os = "linux")
        || paths::variable("DISPLAY")
            .or(paths::variable("WAYLAND_DISPLAY"))
            .is_some()
}

impl Display {
    pub fn any() -> Result<Self> {
        if exists() {
            Ok(Self::Desktop)
        } else {
            Self::unattended()
        }
    }

    /// A display that the user's pointer and window manager cannot disturb, where Xvfb can be had.
    pub fn unattended() -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Ok(Self::Desktop);
        }
        Self::sized(1600, 900)
    }

    /// A private Xvfb.
    pub fn sized(width: u32, height: u32) -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), "this needs Xvfb, and so Linux");
        host::require(Package::Xvfb)?;
        let dir = files::scratch_dir()?;
        let [authority, ready, log] =
            [AUTHORITY, "number", "log"].map(|name| dir.path().join(name));
        files::replace(&authority, authority_record()?)?;
        // With -displayfd it picks a free display, and prints the number once it is listening.
        let mut command =
            process::command("Xvfb", &["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        command
            .args(["-screen", "0", &format!("{width}x{height}x24"), "-auth"])
            .arg(authority)
            .arg("-fbdir")
            .arg(dir.path());
        let mut xvfb = Child::spawn(
            command
                .stdout(File::create(&ready)?)
                .stderr(File::create(&log)?),
        )?;
        let deadline = Instant::now() + START_TIMEOUT;
        loop {
            if let Some(number) = files::read_text(&ready)?.strip_suffix('\n') {
                return Ok(Self::Virtual {
                    number: number.into(),
                    _xvfb: xvfb,
                    dir,
                    pixels: width * height,
                });
            }
            let starting = xvfb.exited()?.is_none() && Instant::now() < deadline;
            ensure!(starting, "Xvfb did not start:\n{}", files::read_log(&log)?);
            interrupt::pause()?;
        }
    }

    pub fn is_virtual(&self) -> bool {
        matches!(self, Self::Virtual { .. })
    }

    /// The first `count` pixels on the screen, each as blue, green, red and padding.
    pub fn pixels(&self, count: usize) -> Result<Vec<u8>> {
        let Self::Virtual { dir, pixels, .. } = self else {
            bail!("the user's own screen is never read");
        };
        let mut screen = files::open(&dir.path().join(SCREEN))?;
        screen.seek(SeekFrom::End(-4 * i64::from(*pixels)))?;
        let mut bytes = vec![0; 4 * count];
        screen.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Sends a program's windows here.
    pub fn apply(&self, command: &mut Command) {
        if let Self::Virtual { number, dir, .. } = self {
            command
                .env("DISPLAY", format!(":{number}"))
                .env_remove("WAYLAND_DISPLAY");
            command.env("XAUTHORITY", dir.path().join(AUTHORITY));
        }
    }
}

/// A random cookie that keeps other local users off the display, for any address and number.
fn authority_record() -> Result<Vec<u8>> {
    let mut cookie = [0; 16];
    getrandom::fill(&mut cookie)?;
    // The wildcard family, then four strings with 16-bit lengths: address, number, scheme, cookie.
    Ok([
        b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10",
        &cookie[..],
    ]
    .concat())
}
