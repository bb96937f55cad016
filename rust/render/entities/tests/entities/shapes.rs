use glam::{Vec2, Vec3};
use overseer_entities::{Appearance, EntityMesh, Shape};
use overseer_media::{Library, Surface};
use overseer_world::{Visual, World};

use crate::{assert_near, object};

fn build(shape: &Shape) -> EntityMesh {
    EntityMesh::build(shape, &Library::default())
}

/// Where the texture's top left and bottom right are.
fn corners(surface: &Surface) -> [[f32; 3]; 2] {
    [Vec2::ZERO, Vec2::ONE].map(|uv| {
        let vertex = surface.uvs.iter().position(|&each| each == uv);
        surface.positions[vertex.expect("a corner")].to_array()
    })
}

fn extruded(texture: &str, overlay: &str) -> EntityMesh {
    let mut item = object(Visual::Item, &[]);
    item.properties.wield_item = format!(
        r#"thing 1 0 "\u0001inventory_image\u0002{texture}\u0003inventory_overlay\u0002{overlay}\u0003""#
    );
    build(
        &Appearance::of(&item, &World::default(), &[], false)
            .expect("a look")
            .shape,
    )
}

#[test]
fn a_cube_turns_its_six_textures_as_the_engine_does() {
    let faces = Vec::from_iter(
        build(&Shape::Cube)
            .surfaces
            .iter()
            .map(|face| (face.slot, corners(face))),
    );
    let (p, m) = (0.5, -0.5);
    assert_eq!(
        faces,
        [
            (0, [[m, p, p], [p, p, m]]),
            (1, [[m, m, m], [p, m, p]]),
            (2, [[p, p, m], [p, m, p]]),
            (3, [[m, p, p], [m, m, m]]),
            (4, [[p, p, p], [m, m, p]]),
            (5, [[m, p, m], [p, m, m]]),
        ]
    );
}

#[test]
fn an_upright_sprite_faces_forward_and_a_players_stands() {
    let figure = build(&Shape::Upright { stands: true });
    assert_eq!(
        corners(&figure.surfaces[0]),
        [[0.5, 1.0, 0.0], [-0.5, 0.0, 0.0]]
    );
    assert_eq!(
        corners(&figure.surfaces[1]),
        [[-0.5, 1.0, 0.0], [0.5, 0.0, 0.0]]
    );
    assert_eq!(figure.surfaces[0].normals[0], Vec3::Z);
}

#[test]
fn every_triangle_faces_along_its_normal() {
    let shapes = [Shape::Cube, Shape::Sprite, Shape::Upright { stands: false }];
    let figures = shapes
        .iter()
        .map(build)
        .chain([extruded("[fill:3x2:red", "")]);
    for surface in figures.flat_map(|figure| figure.surfaces) {
        for triangle in surface.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| surface.positions[triangle[corner] as usize]);
            assert_near(
                (b - a).cross(c - a).normalize(),
                surface.normals[triangle[0] as usize].into(),
            );
        }
    }
}

#[test]
fn an_extrusion_walls_each_texel_in_its_own_colour() {
    let figure = extruded("[fill:4x2:red", "[fill:1x1:blue");
    let [image, overlay] = &figure.surfaces[..] else {
        panic!("two surfaces")
    };
    let walls = |normal: Vec3, axis: usize| {
        let firsts = (0..image.positions.len())
            .step_by(4)
            .filter(|&vertex| image.normals[vertex] == normal);
        Vec::from_iter(
            firsts.map(|vertex| (image.positions[vertex][axis], image.uvs[vertex][axis])),
        )
    };
    assert_eq!(
        walls(Vec3::X, 0),
        [(-0.25, 0.125), (0.0, 0.375), (0.25, 0.625), (0.5, 0.875)]
    );
    assert_eq!(walls(Vec3::NEG_X, 0)[0], (-0.5, 0.125));
    assert_eq!(walls(Vec3::Y, 1), [(0.5, 0.25), (0.0, 0.75)]);
    assert_eq!(walls(Vec3::NEG_Y, 1), [(0.0, 0.25), (-0.5, 0.75)]);
    assert_eq!(corners(image), [[-0.5, 0.5, -0.05], [0.5, -0.5, -0.05]]);
    assert_near(overlay.positions[0], [-0.5, 0.5, -0.051]);
}

#[test]
fn a_huge_image_gets_a_bounded_mesh() {
    let figure = extruded("[fill:4000x1:red", "");
    assert_eq!(figure.surfaces[0].positions.len(), 4 * (2 + 2 * 512 + 2));
}

#[test]
fn a_missing_model_is_a_cube_and_a_problem() {
    let figure = build(&Shape::Model("gone.b3d".into()));
    assert_eq!(figure.surfaces.len(), 6);
    assert_eq!(
        figure.problem.as_deref(),
        Some("model \"gone.b3d\": the server has no such file")
    );
}
