//! Mesh nodes.

use std::sync::Arc;

use glam::Mat3;
use overseer_media::{Library, Surface};
use overseer_world::Aabb;

use super::{CellContext, degrotation, yaw};
use crate::baked_node::BakedNode;
use crate::shape::{Face, Shape};

/// The most faces in one node's model.
const MAX_FACES: usize = 20_000;

/// A model's faces, each with the number of its tile.
pub(crate) type Faces = Arc<[(Face, usize)]>;

pub(crate) fn load(name: &str, library: &Library) -> Result<Faces, String> {
    let model = library
        .model(name)
        .map_err(|error| format!("model {name:?}: {error}"))?;
    let surfaces = model.for_node();
    let faces: Vec<_> = surfaces
        .iter()
        .flat_map(|surface| faces(surface).map(|face| (face, surface.slot.min(5))))
        .take(MAX_FACES + 1)
        .collect();
    if faces.len() > MAX_FACES {
        return Err(format!(
            "model {name:?}: a node may have at most {MAX_FACES} faces"
        ));
    }
    Ok(faces.into())
}

/// Triangles, with each two that were cut from one quad joined again.
fn faces(surface: &Surface) -> impl Iterator<Item = Face> {
    let mut triangles = surface
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .copied()
        .peekable();
    std::iter::from_fn(move || {
        let first = triangles.next()?;
        let joined = triangles.peek().and_then(|&second| join(first, second));
        triangles.next_if(|_| joined.is_some());
        let corners = joined.unwrap_or([first[0], first[1], first[2], first[2]]);
        let corners = corners.map(|index| index as usize);
        Some(Face {
            corners: corners.map(|index| surface.positions[index]),
            uvs: corners.map(|index| surface.uvs[index]),
            normals: Some(corners.map(|index| surface.normals[index])),
        })
    })
}

/// The quad whose diagonal from corner 0 to corner 2 is an edge of both triangles.
fn join(first: [u32; 3], second: [u32; 3]) -> Option<[u32; 4]> {
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    turns(first).into_iter().find_map(|[a, b, c]| {
        let [.., d] = turns(second)
            .into_iter()
            .find(|other| other[..2] == [a, c])?;
        (d != b).then_some([a, b, c, d])
    })
}

pub(super) fn build(shape: &mut Shape, look: &BakedNode, site: &CellContext) {
    let Some(faces) = &look.model else {
        return shape.add_box(Aabb::NODE, Mat3::IDENTITY, &look.tiles);
    };
    let rotation = site.def.rotation(site.node.param2).matrix() * yaw(degrotation(site));
    for &(face, tile) in faces.iter() {
        let face = face.moved(|corner| corner * site.def.visual_scale);
        shape.add(face.turned(rotation), look.tiles[tile]);
    }
}
