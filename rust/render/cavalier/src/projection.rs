//! The projection: a point is shown x to the right and y + z upwards.

use std::ops::RangeInclusive;

use glam::{IVec3, Vec2, Vec3};
use overseer_world::BLOCK_SIZE;

use crate::Bounds;

/// The steps of zooming, in pixels a node.
const SCALES: [i32; 7] = [16, 24, 32, 48, 64, 96, 128];
/// However large the window, no more than this is drawn each way from the player, in nodes.
const MAX_HALF_SPAN: Vec2 = Vec2::new(96.0, 64.0);
/// Blocks this far outside the picture are meshed, so that they are ready when they come in.
const MARGIN: f32 = 6.0;
/// Shadows are cast into the picture from up to this many nodes higher.
const TALLEST_CASTER: f32 = 16.0;

/// The next scale up or down from one, in pixels a node. At either end it stays as it is.
pub fn zoomed(scale: i32, is_closer: bool) -> i32 {
    let next = match is_closer {
        true => SCALES.into_iter().find(|next| *next > scale),
        false => SCALES.into_iter().rfind(|next| *next < scale),
    };
    next.unwrap_or(scale)
}

/// Where the picture lies over the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ViewFrame {
    /// A point that is shown in the middle.
    pub centre: Vec3,
    /// The picture's size.
    pub pixels: Vec2,
    /// Pixels a node.
    pub scale: f32,
}

/// The map blocks that a picture needs: a slab that leans as the line of sight does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Region {
    x: RangeInclusive<i32>,
    y: RangeInclusive<i32>,
    /// The range of y + z.
    rows: RangeInclusive<i32>,
}

impl ViewFrame {
    /// Within half a pixel of `focus`, so that texels lie on whole pixels and do not shimmer.
    pub fn new(focus: Vec3, pixels: Vec2, scale: f32) -> Self {
        let half = pixels / 2.0;
        let corner = Vec2::new(focus.x, focus.y + focus.z) * scale - half;
        let middle = (corner.round() + half) / scale;
        Self {
            centre: Vec3::new(middle.x, focus.y, middle.y - focus.y),
            pixels,
            scale,
        }
    }

    /// Where a point is shown, in pixels from the top left.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let Vec3 { x, y, z } = point - self.centre;
        self.pixels / 2.0 + Vec2::new(x, -(y + z)) * self.scale
    }

    /// The point at a height that is shown at a place in the picture.
    pub fn unproject(&self, place: Vec2, height: f32) -> Vec3 {
        let offset = (place - self.pixels / 2.0) / self.scale;
        let rise = height - self.centre.y;
        self.centre + Vec3::new(offset.x, rise, -offset.y - rise)
    }

    /// The blocks that show in it or shade it, with or without the overhead clip.
    pub fn region(&self, bounds: Bounds) -> Region {
        let half = (self.pixels / (2.0 * self.scale)).min(MAX_HALF_SPAN) + MARGIN;
        let block = |nodes: f32| (nodes / BLOCK_SIZE as f32).floor() as i32;
        let (x, row) = (self.centre.x, self.centre.y + self.centre.z);
        Region {
            x: block(x - half.x - TALLEST_CASTER)..=block(x + half.x),
            y: block(bounds.floor as f32)..=block(bounds.ceiling as f32 - 1.0),
            // A block is shown over two blocks' height.
            rows: block(row - half.y) - 1..=block(row + half.y + 2.0 * TALLEST_CASTER),
        }
    }
}

impl Region {
    /// Whether a block is one of them.
    pub fn contains(&self, block: IVec3) -> bool {
        self.x.contains(&block.x)
            && self.y.contains(&block.y)
            && self.rows.contains(&(block.y + block.z))
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = IVec3> {
        self.y.clone().flat_map(move |y| {
            (self.rows.clone())
                .flat_map(move |row| self.x.clone().map(move |x| IVec3::new(x, y, row - y)))
        })
    }

    /// With every block that touches one of them.
    pub(crate) fn grown(&self) -> Self {
        let grow = |range: &RangeInclusive<i32>, by| range.start() - by..=range.end() + by;
        Self {
            x: grow(&self.x, 1),
            y: grow(&self.y, 1),
            rows: grow(&self.rows, 2),
        }
    }
}
