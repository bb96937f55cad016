//! `cargo xtask install`

use std::path::Path;

use anyhow::{Result, ensure};

use crate::addon::{self, ADDON, Profile};
use crate::paths;

pub fn run(project: Option<&Path>, profile: Profile) -> Result<u8> {
    let project = project.map_or_else(paths::project, Path::to_owned);
    ensure!(
        project.join("project.godot").is_file(),
        "{} has no project.godot; name the folder of a Godot project",
        project.display()
    );
    addon::lay_out(&addon::build(profile)?, &project)?;
    println!("The addon is in {}", project.join(ADDON).display());
    Ok(0)
}
