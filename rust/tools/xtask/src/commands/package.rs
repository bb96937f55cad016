//! `cargo xtask package`

use std::path::PathBuf;

use anyhow::Result;

use crate::{package, paths};

pub fn run(out: Option<PathBuf>) -> Result<u8> {
    let out = out.unwrap_or_else(|| paths::root().join("dist"));
    for file in package::write_all(&out)? {
        let mib = file.metadata()?.len() as f64 / f64::from(1 << 20);
        println!("{mib:6.1} MiB  {}", file.display());
    }
    Ok(0)
}
