//! `cargo xtask translations`

use anyhow::Result;

use crate::{files, paths, translations};

pub fn run() -> Result<u8> {
    for (path, text) in translations::generate()? {
        files::replace(&paths::root().join(&path), text)?;
        println!("{path}");
    }
    Ok(0)
}
