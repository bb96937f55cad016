//! Measures our client beside the stock one. The server's side is the mod in `tests/bench`, and the
//! method is in `docs/performance.md`.

mod course;
pub mod labour;
mod profile;
pub mod schematics;
mod table;
mod usage;
mod visits;

use anyhow::{Result, ensure};

use table::Samples;
use visits::BenchServer;

use crate::setup::{Godot, Stock};

/// The parts that can be asked for by name.
pub const PARTS: [&str; 4] = ["stock", "crowd", "scale", "course"];

/// Makes the visits of each part `repeats` times, and returns the table. The addon must be staged.
pub fn measure(godot: &Godot, game: &str, parts: &[&str], repeats: u32) -> Result<String> {
    let mut samples = Samples::default();
    let visits = Vec::from_iter(parts.iter().copied().filter(|part| *part != "course"));
    if !visits.is_empty() {
        visit(godot, game, &visits, repeats, &mut samples)?;
    }
    if parts.contains(&"course") {
        course::measure(godot, repeats, &mut samples)?;
    }
    Ok(samples.table())
}

fn visit(
    godot: &Godot,
    game: &str,
    parts: &[&str],
    repeats: u32,
    samples: &mut Samples,
) -> Result<()> {
    let stock = parts.contains(&"stock").then(Stock::get).transpose()?;
    eprintln!("Generating the world");
    let mut bench_server = BenchServer::open(godot, game)?;
    // In turns, so that a slow spell of the machine falls on both clients.
    for round in 1..=repeats {
        eprintln!("Round {round} of {repeats}");
        if let Some(stock) = &stock {
            let (theirs, ours) = (bench_server.stock(stock)?, bench_server.ours()?);
            let blocks = [theirs["blocks"], ours["blocks"]];
            ensure!(
                blocks[0].max(blocks[1]) < 2.0 * blocks[0].min(blocks[1]),
                "the clients were sent different amounts of land, {blocks:?} blocks, and cannot be compared"
            );
            samples.add("stock", theirs);
            samples.add("ours", ours);
        }
        for part in parts.iter().filter(|part| **part != "stock") {
            samples.add(part, bench_server.alone(part)?);
        }
    }
    Ok(())
}
