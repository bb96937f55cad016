//! The zone service beside a local server.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::ADDRESS;
use crate::files;
use crate::process::Child;
use crate::world::World;

/// A zone that keeps ending is left so. The game does not need it.
const MAX_STARTS: u32 = 5;
const LOG: &str = "zone.log";
pub(super) const PID: &str = "zone.pid";

/// The file name of the zone's program.
pub fn zone_program_name() -> String {
    format!("overseer-zone{EXE_SUFFIX}")
}

pub(super) struct Zone {
    program: PathBuf,
    child: Option<Child>,
    starts: u32,
}

impl Zone {
    pub fn new(program: &Path) -> Self {
        Self {
            program: program.into(),
            child: None,
            starts: 0,
        }
    }

    /// Starts it, unless it is running.
    pub fn tend(&mut self, world: &World) -> Result<()> {
        let is_running =
            (self.child.as_mut()).is_some_and(|child| matches!(child.exited(), Ok(None)));
        if is_running || self.starts == MAX_STARTS {
            return Ok(());
        }
        self.starts += 1;
        if self.starts == 1 {
            files::replace(&world.file(LOG), "")?;
            #[cfg(unix)]
            make_runnable(&self.program)?;
        }
        let log = File::options().append(true).open(world.file(LOG))?;
        let mut command = Command::new(&self.program);
        command
            .args(["--listen", &format!("{ADDRESS}:0"), "--world"])
            .arg(&world.dir);
        let child = self
            .child
            .insert(Child::spawn(command.stdout(log.try_clone()?).stderr(log))?);
        files::replace(&world.file(PID), child.id().to_string())
    }
}

/// Godot drops a file's mode when it installs an asset, and when it exports a game.
#[cfg(unix)]
fn make_runnable(program: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = files::open(program)?.metadata()?.permissions().mode();
    if mode & 0o111 == 0 {
        std::fs::set_permissions(program, PermissionsExt::from_mode(mode | 0o100))?;
    }
    Ok(())
}
