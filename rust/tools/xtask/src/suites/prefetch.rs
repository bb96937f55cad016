//! Gets the programs that suites will need, so that a bare machine downloads while it compiles.

use anyhow::Result;

use super::{Kind, Suite};
use crate::script::Script;
use crate::setup::Godot;

/// Gives up at the first failure. The suite that needs the program tries again, and reports it.
pub fn prefetch(suites: &[Suite]) {
    let _ = suites.iter().try_for_each(|suite| fetch(&suite.kind));
}

/// A program that is already there costs next to nothing.
fn fetch(kind: &Kind) -> Result<()> {
    match kind {
        Kind::GodotTypes => Godot::get().map(drop),
        Kind::Script(file) => Script::load(file)?.prefetch(),
        _ => Ok(()),
    }
}
