//! From a file's shared list of vertices to surfaces that each have their own.

use std::collections::HashMap;

use glam::{Mat4, Vec2, Vec3};

use super::Surface;

pub(super) struct Vertex {
    position: Vec3,
    pub normal: Option<Vec3>,
    pub uv: Vec2,
    /// The heaviest joints and their weights, heaviest first.
    influences: [(u16, f32); 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Option<Vec3>, uv: Vec2) -> Self {
        Self {
            position,
            normal,
            uv,
            influences: Default::default(),
        }
    }

    pub fn transform(&mut self, matrix: Mat4) {
        self.position = matrix.transform_point3(self.position);
        self.normal = self.normal.map(|normal| matrix.transform_vector3(normal));
    }

    pub fn add_influence(&mut self, joint: usize, weight: f32) {
        if weight > self.influences[3].1 {
            self.influences[3] = (joint as u16, weight);
            self.influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
    }

    pub fn has_weights(&self) -> bool {
        self.influences[0].1 > 0.0
    }

    fn skin(&self) -> ([u16; 4], [f32; 4]) {
        let weights = self.influences.map(|(_, weight)| f64::from(weight));
        let total: f64 = weights.iter().sum();
        (
            self.influences.map(|(joint, _)| joint),
            weights.map(|weight| (weight / total) as f32),
        )
    }
}

/// `corners` are places in `shared`, three for each triangle.
pub(super) fn surface(slot: usize, corners: &[u32], shared: &[Vertex], skinned: bool) -> Surface {
    let (mut used, mut places) = (Vec::new(), HashMap::new());
    let own_index = |&corner: &u32| {
        *places.entry(corner).or_insert_with(|| {
            used.push(&shared[corner as usize]);
            used.len() as u32 - 1
        })
    };
    let indices: Vec<u32> = corners.iter().map(own_index).collect();
    let positions: Vec<Vec3> = used.iter().map(|vertex| vertex.position).collect();
    // Exporters write unusable normals for faces with no area. Those are computed too.
    let normals = (used.iter().zip(smooth_normals(&positions, &indices)))
        .map(|(vertex, smooth)| {
            vertex
                .normal
                .and_then(Vec3::try_normalize)
                .unwrap_or(smooth)
        })
        .collect();
    let uvs = used.iter().map(|vertex| vertex.uv).collect();
    let (joints, weights) = used
        .iter()
        .filter(|_| skinned)
        .map(|vertex| vertex.skin())
        .unzip();
    Surface {
        slot,
        positions,
        normals,
        uvs,
        indices,
        joints,
        weights,
    }
}

fn smooth_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        triangle
            .iter()
            .for_each(|&index| sums[index as usize] += normal);
    }
    sums.into_iter()
        .map(|sum| sum.normalize_or(Vec3::Y))
        .collect()
}
