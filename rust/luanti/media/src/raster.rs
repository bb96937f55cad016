//! Which pixels a triangle covers, for the small pictures of models and nodes that workers draw.

use glam::{UVec2, Vec2, Vec3};

/// A triangle over a picture, with either winding. Pixels count from the top left.
pub struct RasterTriangle {
    corners: [Vec2; 3],
    low: UVec2,
    high: UVec2,
}

impl RasterTriangle {
    /// It is cut off at the edges of a picture of this size.
    pub fn new(corners: [Vec2; 3], size: UVec2) -> Self {
        // This nudge keeps pixels off an edge that two triangles share, so each is drawn once.
        let [a, b, c] = corners.map(|corner| corner + Vec2::new(0.013, 0.007));
        let low = a.min(b).min(c).as_uvec2().min(size);
        Self {
            corners: [a, b, c],
            low,
            high: a.max(b).max(c).ceil().as_uvec2().min(size).max(low),
        }
    }

    /// How many pixels [`Self::pixels`] has to look at.
    pub fn cost(&self) -> u64 {
        (self.high - self.low).as_u64vec2().element_product()
    }

    /// Each pixel whose middle it covers, with the weight of each corner there.
    pub fn pixels(&self) -> impl Iterator<Item = (UVec2, Vec3)> {
        let (low, high, [a, b, c]) = (self.low, self.high, self.corners);
        let area = (b - a).perp_dot(c - a);
        let rows = (low.y..high.y).filter(move |_| area.is_normal());
        let pixels = rows.flat_map(move |y| (low.x..high.x).map(move |x| UVec2::new(x, y)));
        pixels.filter_map(move |pixel| {
            let [a, b, c] = [a, b, c].map(|corner| corner - (pixel.as_vec2() + 0.5));
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            (weights.min_element() >= 0.0).then_some((pixel, weights))
        })
    }
}
