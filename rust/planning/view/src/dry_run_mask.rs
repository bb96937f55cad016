//! The picture, one texel a column, of a dry run's ghosts. `overseer_dry_run.gdshaderinc` reads it.

use overseer_channel::{CellGroup, DryRun, Rect};

// Where two share a cell, the later shows.
const WAY: u8 = 1;
const SCAFFOLDING: u8 = 2;
const REMOVED: u8 = 3;
const IMPOSSIBLE: u8 = 4;

/// For each column of `rect`: what is on the level, what is over it, and what is under it.
pub fn dry_run_mask(dry_run: &DryRun, rect: Rect, level: i32) -> Vec<[u8; 3]> {
    let groups: [(u8, &[CellGroup]); 4] = [
        (WAY, std::slice::from_ref(&dry_run.way)),
        (SCAFFOLDING, std::slice::from_ref(&dry_run.scaffolding)),
        (REMOVED, &dry_run.removed),
        (IMPOSSIBLE, &dry_run.impossible),
    ];
    let mut texels = vec![[0; 3]; rect.area()];
    for (look, groups) in groups {
        for &(first, length) in groups.iter().flat_map(|group| &group.runs.0) {
            let channel = usize::from(first.y > level) + 2 * usize::from(first.y < level);
            let row = first.x.max(rect.x0)..=rect.x1.min(first.x + length - 1);
            for at in row.filter_map(|x| rect.index(x, first.z)) {
                texels[at][channel] = look;
            }
        }
    }
    texels
}
