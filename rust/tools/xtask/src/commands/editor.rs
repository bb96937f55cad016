//! `cargo xtask editor`

use anyhow::{Result, ensure};

use crate::addon::{self, Profile};
use crate::display::{self, Display};
use crate::paths;
use crate::process::{Child, End};
use crate::setup::{self, Godot};

pub fn run(profile: Profile) -> Result<u8> {
    let godot = Godot::get()?;
    addon::stage_as(&godot, profile)?;
    ensure!(
        display::exists(),
        "the addon is staged in {}, but the editor needs a display, and neither DISPLAY nor \
         WAYLAND_DISPLAY is set",
        paths::project().display()
    );
    let mut editor = godot.windowed(&Display::Desktop)?;
    if let Some(luanti) = setup::luanti_for_menu() {
        luanti.hand_to(&mut editor);
    }
    let status = Child::spawn(editor.arg("--editor"))?.wait()?;
    Ok(End::Exited(status).code())
}
