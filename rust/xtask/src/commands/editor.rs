//! `cargo xtask editor`

use anyhow::{Result, ensure};

use crate::display::{self, Display};
use crate::process::{Child, End};
use crate::setup::Godot;
use crate::{addon, paths};

pub fn run() -> Result<u8> {
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    ensure!(
        display::exists(),
        "the addon is staged in {}, but the editor needs a display, and neither DISPLAY nor \
         WAYLAND_DISPLAY is set",
        paths::project().display()
    );
    let status = Child::spawn(godot.windowed(&Display::Desktop)?.arg("--editor"))?.wait()?;
    Ok(End::Exited(status).code())
}
