//! `cargo xtask blueprint`

use std::io::{self, Read, Write};

use anyhow::{Result, anyhow};
use overseer_blueprint::{AnyGame, BuildSpec, Import, MAX_FILE};

use crate::cli::BlueprintArgs;
use crate::files;

pub fn run(args: &BlueprintArgs) -> Result<u8> {
    let mut bytes = Vec::new();
    files::open(&args.file)?
        .take(MAX_FILE as u64 + 1)
        .read_to_end(&mut bytes)?;
    let import = Import::read(&bytes, args.section.as_deref(), &AnyGame)
        .map_err(|cause| anyhow!("{}: {cause}", args.file.display()))?;
    import
        .notes
        .iter()
        .for_each(|note| eprintln!("left out: {}", note.escape_debug()));
    eprintln!(
        "{} cells, and {} things left out",
        import.blueprint.len(),
        import.left_out
    );
    let mut output = io::stdout().lock();
    for (cell, make) in import.blueprint.cells() {
        let facing = if cell.work.faces() {
            BuildSpec::FACINGS[usize::from(make.facing)]
        } else {
            ""
        };
        let words = [
            cell.work.word(),
            facing,
            &make.material.escape_debug().to_string(),
        ]
        .join(" ");
        let words = Vec::from_iter(words.split_whitespace()).join(" ");
        match writeln!(output, "{} {} {} {words}", cell.x, cell.y, cell.z) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(0)
}
