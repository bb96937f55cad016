//! Axis-aligned boxes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An axis-aligned box, in nodes.
#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize, Serialize)]
#[serde(from = "[[f32; 3]; 2]", into = "[[f32; 3]; 2]")]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl From<[[f32; 3]; 2]> for Aabb {
    fn from(corners: [[f32; 3]; 2]) -> Self {
        let [min, max] = corners.map(|corner| Vec3::from(corner.map(crate::finite)));
        Self { min, max }
    }
}

impl From<Aabb> for [[f32; 3]; 2] {
    fn from(bounds: Aabb) -> Self {
        [bounds.min.into(), bounds.max.into()]
    }
}

impl Aabb {
    /// A whole node around its centre.
    pub const NODE: Self = Self {
        min: Vec3::splat(-0.5),
        max: Vec3::splat(0.5),
    };

    /// The box between any two opposite corners.
    pub fn new(a: Vec3, b: Vec3) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    /// The same box, moved.
    pub fn moved(self, by: Vec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }
}
