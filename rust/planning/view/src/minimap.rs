//! The minimap's two pictures of known ground: from above, and from the south.

use glam::Vec3;
use overseer_channel::{Claim, OrderState, PaletteEntry, Pos, Rect, TileStore};

const MAX_SIDE: i32 = 256;
/// How many levels down the eye looks.
const MAX_DEPTH: i32 = 48;
/// The profile also shows hollows that are this many rows to the north or south.
const BAND: i32 = 16;

const SKY: Vec3 = Vec3::new(58.0, 74.0, 100.0);
const HOLLOW: Vec3 = Vec3::new(232.0, 222.0, 190.0);
const PLANNED: Vec3 = Vec3::new(255.0, 200.0, 60.0);
const BLOCKED: Vec3 = Vec3::new(255.0, 80.0, 70.0);
const PROPOSED: Vec3 = Vec3::new(200.0, 140.0, 255.0);

/// Its pictures have a pixel a node, in sRGB with the top row first. They are clear where nothing is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MinimapImages {
    /// What is charted.
    pub bounds: Claim,
    /// The focus's level and what lies under it, with its plans.
    pub top: Vec<[u8; 4]>,
    /// A cut through the focus from west to east.
    pub side: Vec<[u8; 4]>,
}

impl MinimapImages {
    /// Draws the known ground of a claim, around `focus`. `colour` is from 0 to 255. Open space counts as
    /// a hollow under a node that `is_ground`.
    pub fn new(
        store: &TileStore,
        claim: Claim,
        focus: Pos,
        mut colour: impl FnMut(&PaletteEntry) -> Vec3,
        is_ground: impl Fn(&PaletteEntry) -> bool,
    ) -> Option<Self> {
        let known = store.bounds()?;
        let span = |axis: fn(Pos) -> i32| {
            let (middle, whole) = (axis(focus), axis(claim.min)..=axis(claim.max));
            let [low, high] = [axis(known.min).min(middle), axis(known.max).max(middle)]
                .map(|end| end.clamp(*whole.start(), *whole.end()));
            let low = ((middle & !15) - MAX_SIDE / 2)
                .min(high + 1 - MAX_SIDE)
                .max(low);
            (low, high.min(low + MAX_SIDE - 1))
        };
        let [(x0, x1), (y0, y1), (z0, z1)] =
            [span(|pos| pos.x), span(|pos| pos.y), span(|pos| pos.z)];
        let (rect, mut node_at) = (Rect { x0, x1, z0, z1 }, store.lookup());
        let mut top = vec![[0; 4]; rect.area()];
        let pixel_at = |x, z| rect.index(x, z0 + z1 - z);
        for (x, z) in rect.cells() {
            let mut column = (0..MAX_DEPTH)
                .map_while(|depth| Some((depth, node_at(Pos::new(x, focus.y - depth, z))?)));
            if let Some(((depth, node), at)) =
                column.find(|(_, node)| !node.open).zip(pixel_at(x, z))
            {
                // As on the map, the cut is dark and the depths are hazy.
                top[at] = opaque(match depth {
                    0 => colour(node) * 0.45,
                    _ => colour(node).lerp(SKY, 1.0 - 0.95_f32.powi(depth - 1)),
                });
            }
        }
        for mark in store.marks(focus.y) {
            let tint = match mark.state {
                OrderState::Accepted | OrderState::InProgress => PLANNED,
                OrderState::Blocked => BLOCKED,
                OrderState::Proposed => PROPOSED,
                OrderState::Done => continue,
            };
            if let Some(at) = pixel_at(mark.pos.x, mark.pos.z) {
                top[at] = opaque(tint);
            }
        }
        let mut side = vec![[0; 4]; rect.width() * (y0..=y1).count()];
        for (across, x) in (x0..=x1).enumerate() {
            // For each row, whether there is ground over the level that the loop has come down to.
            let mut is_roofed = [false; 2 * BAND as usize + 1];
            for (down, y) in (y0..=y1).rev().enumerate() {
                let mut is_hollow = false;
                for (is_roofed, z) in is_roofed.iter_mut().zip(focus.z - BAND..) {
                    let node = node_at(Pos::new(x, y, z));
                    is_hollow |= *is_roofed && node.is_some_and(|node| node.open);
                    *is_roofed |= node.is_some_and(|node| !node.open && is_ground(node));
                }
                side[down * rect.width() + across] = match node_at(Pos::new(x, y, focus.z)) {
                    Some(node) if !node.open && !is_hollow => opaque(colour(node)),
                    _ if is_hollow => opaque(HOLLOW),
                    Some(_) => opaque(SKY),
                    None => continue,
                };
            }
        }
        let bounds = Claim {
            min: Pos::new(x0, y0, z0),
            max: Pos::new(x1, y1, z1),
        };
        Some(Self { bounds, top, side })
    }
}

fn opaque(colour: Vec3) -> [u8; 4] {
    colour.extend(255.0).to_array().map(|part| part as u8)
}
