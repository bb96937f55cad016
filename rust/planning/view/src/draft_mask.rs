//! The picture, one texel a column, of a draft that is no plain box. `overseer_draft.gdshaderinc` reads it.

use overseer_blueprint::Work;
use overseer_channel::{MarkedCells, Preview};

const MAX_TEXELS: usize = 1 << 22;

// The low four bits say what is done. The two over them are a facing, if the next is set.
const MARKED: u8 = 1;
const ELSEWHERE: u8 = 2;
const DUG: u8 = 3;
const FLOOR: u8 = 4;
const WALL: u8 = 5;
const WAY: u8 = 6;
const FITTING: u8 = 7;
const FACES: u8 = 64;

/// In the order of the preview's cells. `None` when they are all marked, or are too many to draw.
pub fn mask(preview: &Preview) -> Option<Vec<u8>> {
    let rect = Some(preview.rect)
        .filter(|rect| preview.figure != MarkedCells::Whole && rect.area() <= MAX_TEXELS)?;
    let mut texels = vec![0; rect.area()];
    let mut paint = |x, z, texel: u8| {
        if let Some(old) = rect
            .index(x, z)
            .map(|at| &mut texels[at])
            .filter(|old| **old & 15 < texel & 15)
        {
            *old = texel;
        }
    };
    match &preview.figure {
        MarkedCells::Whole => {}
        MarkedCells::Runs(runs) => {
            for run in runs {
                (run.x..run.x + run.length).for_each(|x| paint(x, run.z, MARKED));
            }
        }
        MarkedCells::Stamp(blueprint, height, catalogue) => {
            let [[west, _, south], _] = blueprint.bounds();
            // Zones go first, so that what stands in them shows.
            let zones = blueprint.cells().filter(|(cell, _)| cell.work.is_zone());
            let others = blueprint.cells().filter(|(cell, _)| !cell.work.is_zone());
            for (cell, make) in zones.chain(others) {
                let is_here = cell.y == *height;
                let work = match cell.work {
                    Work::Place if is_here => catalogue.work_like(&make.material),
                    _ => None,
                };
                let look = match work.unwrap_or(cell.work) {
                    _ if !is_here => ELSEWHERE,
                    Work::Clear | Work::Chop | Work::Harvest => DUG,
                    Work::Floor | Work::Bedroom | Work::Refuse | Work::Field => FLOOR,
                    Work::Wall => WALL,
                    Work::Stairs | Work::Ladder => WAY,
                    Work::Door | Work::Bed | Work::Chest | Work::Ornament | Work::Place => FITTING,
                    Work::Bench | Work::Furnace => FITTING,
                };
                let arrow =
                    (FACES | make.facing << 4) * u8::from(look != ELSEWHERE && cell.work.faces());
                let head = (cell.work == Work::Bed).then(|| (cell.ahead(make.facing), look));
                for (cell, texel) in head.into_iter().chain([(cell, look | arrow)]) {
                    paint(rect.x0 + cell.x - west, rect.z0 + cell.z - south, texel);
                }
            }
        }
    }
    Some(texels)
}
