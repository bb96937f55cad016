//! The box that bounds a cutaway when it is seen at an angle, and which of its cells a ray meets.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use overseer_channel::{Observation, Pos, Rect};

use crate::{CUT, Ray};

/// From the middle of the level down to the underside, which is below the last slice.
const THICKNESS: f32 = 10.0;

/// A box from the cut down, as wide as what is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CropBox {
    /// Its lowest corner.
    pub low: Vec3,
    /// Its highest.
    pub high: Vec3,
    level: i32,
}

impl CropBox {
    /// Under a whole rectangle.
    pub fn new(rect: Rect, level: i32) -> Self {
        let y = level as f32;
        Self {
            low: Vec3::new(rect.x0 as f32 - 0.5, y - THICKNESS, rect.z0 as f32 - 0.5),
            high: Vec3::new(rect.x1 as f32 + 0.5, y + CUT, rect.z1 as f32 + 0.5),
            level,
        }
    }

    /// The part that is within a square, if any is.
    pub fn cropped(self, centre: Vec2, span: f32) -> Option<Self> {
        let (centre, half) = (
            Vec3::new(centre.x, 0.0, centre.y),
            Vec3::new(span / 2.0, f32::INFINITY, span / 2.0),
        );
        let (low, high) = (self.low.max(centre - half), self.high.min(centre + half));
        low.cmplt(high).all().then_some(Self { low, high, ..self })
    }

    /// The cells whose middles are over it.
    pub fn cells(&self) -> Rect {
        let (low, high) = (self.low.ceil().as_ivec3(), self.high.floor().as_ivec3());
        Rect {
            x0: low.x,
            x1: high.x,
            z0: low.z,
            z1: high.z,
        }
    }

    /// The point in the middle of a cell's [skin](crate::CutFaces::skin).
    pub fn top_of(&self, layer: Option<&Observation>, x: i32, z: i32) -> Vec3 {
        let height = if is_filled(layer, x, z) { CUT } else { -0.5 };
        Vec3::new(x as f32, self.level as f32 + height, z as f32)
    }

    /// The cell whose [skin](crate::CutFaces::skin) a ray meets first. Without a layer, all are filled.
    pub fn pick(&self, layer: Option<&Observation>, ray: Ray) -> Option<Pos> {
        let Ray { origin, direction } = ray;
        let low = self.low.with_y(self.level as f32 - 0.5);
        if !origin.is_finite() || origin.y < low.y {
            return None;
        }
        // A ray along an axis would otherwise divide nothing by nothing.
        let direction = direction.try_normalize()?;
        let direction = Vec3::select(
            direction.abs().cmplt(Vec3::splat(1e-9)),
            Vec3::splat(1e-9),
            direction,
        );
        let (to_low, to_high) = ((low - origin) / direction, (self.high - origin) / direction);
        let enters = to_low.min(to_high).max_element().max(0.0);
        let leaves = to_low.max(to_high).min_element();
        if enters > leaves {
            return None;
        }
        let start = (origin + direction * enters)
            .xz()
            .clamp(low.xz(), self.high.xz() - 0.01);
        let mut cell = IVec2::new(Pos::node_at(start.x), Pos::node_at(start.y));
        let step = direction.xz().signum();
        for _ in 0..(self.high - low).xz().element_sum() as u32 + 4 {
            let to_sides = (cell.as_vec2() + step / 2.0 - origin.xz()) / direction.xz();
            let is_last = to_sides.min_element() >= leaves;
            if is_filled(layer, cell.x, cell.y) || is_last && leaves == to_low.y {
                return Some(Pos::new(cell.x, self.level, cell.y));
            }
            if is_last {
                break;
            }
            let axis = to_sides.min_position();
            cell[axis] += step[axis] as i32;
        }
        None
    }
}

fn is_filled(layer: Option<&Observation>, x: i32, z: i32) -> bool {
    layer.is_none_or(|layer| layer.column(x, z).depth == 0)
}
