//! Asking, on the terminal, whether a foreign world is to get the modpack.

use std::io::{self, IsTerminal};
use std::thread;

use anyhow::{Context, Result};
use overseer_local_server::world::{Modpack, World, needs_consent};

use crate::paths::quoted;
use crate::process::interrupt;

/// What the flags say, or else what the player does. Where nobody can answer, nothing is added.
pub fn settle(world: &World, flagged: Modpack) -> Result<Modpack> {
    if flagged != Modpack::IfAgreed || !needs_consent(&world.dir) {
        return Ok(flagged);
    }
    let dir = quoted(&world.dir);
    if !io::stdin().is_terminal() {
        eprintln!("{dir} is played without the Overseer modpack. To add that, give --modpack.");
        return Ok(Modpack::Skip);
    }
    eprintln!(
        "{dir} does not have the Overseer modpack, which fortresses need.\n\
         `cargo xtask remove-overseer --world {dir}` would take it out again."
    );
    loop {
        eprint!("Add it? [y/N] ");
        match read_line()?.trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Modpack::Add),
            "" | "n" | "no" => return Ok(Modpack::Skip),
            _ => {}
        }
    }
}

/// On a thread, because a read goes on waiting after a Ctrl-C.
fn read_line() -> Result<String> {
    let reader = thread::spawn(|| io::stdin().lines().next().transpose());
    while !reader.is_finished() {
        interrupt::pause()?;
    }
    let line = reader.join().ok().context("cannot read the answer")?;
    Ok(line?.unwrap_or_default())
}
