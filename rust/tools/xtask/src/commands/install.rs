//! `cargo xtask install`

use std::path::Path;

use anyhow::Result;

use crate::addon::{self, ADDON, Profile};
use crate::paths;

pub fn run(project: Option<&Path>, profile: Profile) -> Result<u8> {
    let project = project.map_or_else(paths::project, Path::to_owned);
    addon::check_project(&project)?;
    addon::lay_out(&addon::build(profile)?, &project)?;
    println!("The addon is in {}", project.join(ADDON).display());
    Ok(0)
}
