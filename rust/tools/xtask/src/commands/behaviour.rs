//! `cargo xtask behaviour`

use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::setup::host::{self, Package};
use crate::{files, paths, process};

const FLAGS: &[&str] = &[
    "--target=riscv32",
    "-march=rv32imac",
    "-mabi=ilp32",
    "-mno-relax",
    "-Os",
    "-Wall",
    "-ffreestanding",
    "-ffunction-sections",
    "-nostdlib",
    "-fuse-ld=lld",
    "-Wl,--gc-sections,--nmagic,--strip-all",
];

pub fn run(source: &Path) -> Result<u8> {
    ensure!(
        source.extension().is_some_and(|end| end == "c"),
        "{} is not a C file: its name must end in .c",
        source.display()
    );
    files::open(source)?;
    let program = source.with_extension("elf");
    build(source, &program)?;
    println!("{}", program.display());
    Ok(0)
}

/// The example and the tests' guests, fresh from their sources.
pub fn build_ours() -> Result<TempDir> {
    let built = files::scratch_dir()?;
    for folder in ["behaviours", "tests/behaviours"] {
        let sources = files::entries(&paths::root().join(folder))?.into_iter();
        for source in sources.filter(|file| file.extension().is_some_and(|end| end == "c")) {
            build(
                &source,
                &built
                    .path()
                    .join(files::name(&source))
                    .with_extension("elf"),
            )?;
        }
    }
    Ok(built)
}

fn build(source: &Path, program: &Path) -> Result<()> {
    host::require(Package::Clang)?;
    let kit = paths::root().join("behaviours");
    let mut clang = process::command("clang", FLAGS);
    clang
        .arg("-I")
        .arg(&kit)
        .arg("-T")
        .arg(kit.join("guest.ld"));
    // A name that begins with a dash must not be taken for a flag.
    process::step(
        clang
            .arg("-o")
            .arg(std::path::absolute(program)?)
            .arg(std::path::absolute(source)?),
    )
}
