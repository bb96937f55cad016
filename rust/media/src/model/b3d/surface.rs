//! From a file's shared list of vertices to surfaces that each have their own.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::model::Surface;

pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Option<Vec3>,
    pub uv: Vec2,
    /// The heaviest joints and their weights, heaviest first.
    pub influences: [(u16, f32); 4],
}

pub(super) struct Triangles {
    /// Places in the shared list, three for each triangle.
    pub corners: Vec<u32>,
    pub uv_scale: Vec2,
}

impl Vertex {
    pub fn add_influence(&mut self, joint: u16, weight: f32) {
        if weight > self.influences[3].1 {
            self.influences[3] = (joint, weight);
            self.influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
    }

    fn skin(&self, still_joint: u16) -> ([u16; 4], [f32; 4]) {
        let total: f64 = self
            .influences
            .iter()
            .map(|&(_, weight)| f64::from(weight))
            .sum();
        if total == 0.0 {
            return ([still_joint, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
        }
        (
            self.influences.map(|(joint, _)| joint),
            self.influences
                .map(|(_, weight)| (f64::from(weight) / total) as f32),
        )
    }
}

impl Triangles {
    /// Vertices with no weights are given to `still_joint`.
    pub fn surface(&self, slot: usize, shared: &[Vertex], still_joint: u16) -> Surface {
        let (mut used, mut places) = (Vec::new(), HashMap::new());
        let own_index = |&corner: &u32| {
            *places.entry(corner).or_insert_with(|| {
                used.push(&shared[corner as usize]);
                used.len() as u32 - 1
            })
        };
        let indices: Vec<u32> = self.corners.iter().map(own_index).collect();
        let positions: Vec<Vec3> = used.iter().map(|vertex| vertex.position).collect();
        let normals = (used.iter().zip(smooth_normals(&positions, &indices)))
            .map(|(vertex, smooth)| vertex.normal.unwrap_or(smooth))
            .collect();
        let uvs = used
            .iter()
            .map(|vertex| vertex.uv * self.uv_scale)
            .collect();
        let (joints, weights) = used.iter().map(|vertex| vertex.skin(still_joint)).unzip();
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
