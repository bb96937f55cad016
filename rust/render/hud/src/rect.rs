//! A rectangle on the screen.

use glam::Vec2;

/// A rectangle, by its top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Rect {
    /// All of a texture, as fractions of its size.
    pub const WHOLE: Self = Self::new(Vec2::ZERO, Vec2::ONE);

    /// The rectangle of this size, right of and below a corner.
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        Self { corner, size }
    }

    /// Its bottom right corner.
    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.corner - margin, self.size + 2.0 * margin)
    }

    /// The piece that `fractions` of [`Self::WHOLE`] stand for.
    pub fn part(self, fractions: Self) -> Self {
        Self::new(
            self.corner + self.size * fractions.corner,
            self.size * fractions.size,
        )
    }

    /// What lies in both, if anything does.
    pub fn within(self, other: Self) -> Option<Self> {
        let corner = self.corner.max(other.corner);
        let common = Self::new(corner, self.end().min(other.end()) - corner);
        common.is_drawable().then_some(common)
    }

    /// Whether it is finite and has an area.
    pub fn is_drawable(self) -> bool {
        self.end().is_finite() && self.size.cmpgt(Vec2::ZERO).all()
    }
}
