//! `cargo xtask blueprint`

use std::io::{self, Read, Write};

use anyhow::{Result, anyhow};
use overseer_blueprint::{
    Blueprint, BuildSpec, Catalogue, Import, MAX_FILE, MaterialUse, Outcome, StandIns, Work,
};

use crate::cli::BlueprintArgs;
use crate::{catalogue, files};

const UNCHECKED: &str = "Its materials were not checked: --game says which a game lacks";

pub fn run(args: &BlueprintArgs) -> Result<u8> {
    let mut bytes = Vec::new();
    files::open(&args.file)?
        .take(MAX_FILE as u64 + 1)
        .read_to_end(&mut bytes)?;
    let about_file = |cause| anyhow!("{}: {cause}", args.file.display());
    let import = Import::read(&bytes, args.section.as_deref()).map_err(about_file)?;
    let catalogue = match &args.game {
        Some(game) => catalogue::fetch(game)?,
        None => Catalogue::default(),
    };
    let resolved = (import.blueprint.resolve(&catalogue, &StandIns::new())).map_err(about_file)?;
    for note in &import.notes {
        eprintln!("left out: {}", note.escape_debug());
    }
    for line in resolved.materials.iter().filter_map(describe) {
        eprintln!("{line}");
    }
    let (cells, left_out) = (
        resolved.blueprint.len(),
        import.left_out + resolved.left_out(),
    );
    match &args.game {
        Some(game) => eprintln!("{cells} cells, and {left_out} left out in {game}"),
        None if left_out > 0 => eprintln!("{cells} cells, and {left_out} left out. {UNCHECKED}"),
        None => eprintln!("{cells} cells. {UNCHECKED}"),
    }
    match print_cells(&resolved.blueprint) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(0),
    }
}

fn describe(material: &MaterialUse) -> Option<String> {
    let (count, name) = (material.count, &material.name);
    Some(match &material.outcome {
        Outcome::Built => return None,
        Outcome::Replaced(node) => format!("replaced: {count} {name}, by {node}"),
        Outcome::Lacking => format!("left out: {count} {name}, which the game lacks"),
        Outcome::Unplaceable => format!("left out: {count} {name}, which no player can place"),
    })
}

fn print_cells(blueprint: &Blueprint) -> io::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for (cell, make) in blueprint.cells() {
        let turned = match cell.work {
            Work::Place => &make.param2.to_string(),
            work if work.faces() => BuildSpec::FACINGS[usize::from(make.facing)],
            _ => "",
        };
        let words = [cell.work.word(), turned, &make.material];
        let words = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty()));
        writeln!(
            output,
            "{} {} {} {}",
            cell.x,
            cell.y,
            cell.z,
            words.join(" ")
        )?;
    }
    output.flush()
}
