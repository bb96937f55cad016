//! Running the steps of a build.

use std::process::Command;
use std::{env, io};

use anyhow::{Result, ensure};
pub use overseer_local_server::process::*;

use crate::paths;

/// Runs a step that shows its own progress, on standard error.
pub fn step(command: &mut Command) -> Result<()> {
    let status = Child::spawn(command.stdout(io::stderr()))?.wait()?;
    ensure!(status.success(), "{} ended with {status}", name(command));
    Ok(())
}

/// The cargo that started us, in the checkout.
pub fn cargo(args: &[&str]) -> Command {
    let mut command = command(env::var_os("CARGO").unwrap_or("cargo".into()), args);
    command.current_dir(paths::root());
    // `cargo run` sets these for us, and `ring` is built again whenever they come or go.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}
