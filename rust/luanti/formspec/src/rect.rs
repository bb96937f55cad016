//! Rectangles of pixels.

use glam::Vec2;

/// It includes its top and left edges.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    pub(crate) fn new(min: Vec2, size: Vec2) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    pub(crate) fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new((centre - size / 2.0).round(), size)
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.max.cmpgt(self.min).all()
    }

    pub(crate) fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        other.min.cmpge(self.min).all() && other.max.cmple(self.max).all()
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        let max = self.max.min(other.max).max(min);
        Self { min, max }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        self.adjusted(by, by)
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        self.adjusted(Vec2::splat(-by), Vec2::splat(by))
    }

    /// With each corner moved.
    pub(crate) fn adjusted(self, min: Vec2, max: Vec2) -> Self {
        Self {
            min: self.min + min,
            max: self.max + max,
        }
    }

    /// A slice across it, measured from its start along an axis: 0 for x and 1 for y.
    pub(crate) fn band(mut self, axis: usize, start: f32, length: f32) -> Self {
        self.min[axis] += start;
        self.max[axis] = self.min[axis] + length;
        self
    }

    /// The last `length` pixels along an axis.
    pub(crate) fn end(self, axis: usize, length: f32) -> Self {
        self.band(axis, self.size()[axis] - length, length)
    }
}
