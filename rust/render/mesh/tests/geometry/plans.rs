use glam::Vec3;
use overseer_mesh::Style;
use overseer_world::{Aabb, DrawType, NodeBox, NodeDef, Param2Kind};

use crate::{HERE, Scene, node};

fn boxed(low: [f32; 3], high: [f32; 3], param2: u8) -> Scene {
    let def = NodeDef {
        node_box: NodeBox::Fixed(vec![Aabb::new(low.into(), high.into())]),
        ..node(DrawType::NodeBox, Param2Kind::Facedir)
    };
    Scene::of(def, param2)
}

/// The area that faces upwards in a plan, and the box around all of the shape.
fn from_above(scene: &Scene) -> (f32, Vec3, Vec3) {
    let quads = scene.quads_in(Style::Plan);
    let area = |[a, b, c, d]: [Vec3; 4]| ((c - a).cross(d - b).y / 2.0).max(0.0);
    let points = || quads.iter().flat_map(|quad| quad.positions);
    (
        quads.iter().map(|quad| area(quad.positions)).sum(),
        points().fold(Vec3::MAX, Vec3::min),
        points().fold(Vec3::MIN, Vec3::max),
    )
}

#[test]
fn doors_ladders_and_torches_lie_on_the_floor_of_their_cell() {
    let doors = (0..4).map(|param2| boxed([-0.5; 3], [0.5, 1.5, -0.375], param2));
    let hung = |draw_type, wall| Scene::of(node(draw_type, Param2Kind::Wallmounted), wall);
    let ladders = (2..6).map(|wall| hung(DrawType::Signlike, wall));
    for scene in doors.chain(ladders).chain([hung(DrawType::Torchlike, 1)]) {
        let (area, low, high) = from_above(&scene);
        assert!((area - 1.0).abs() < 1e-3, "{area}");
        assert!(low.min_element() > -0.501 && high.max_element() < 0.501 && high.y < -0.4);
        let upright = scene.quads().into_iter().flat_map(|quad| quad.positions);
        assert!(upright.fold(Vec3::MIN, Vec3::max).y > 0.4, "in the world");
    }
}

#[test]
fn slabs_and_panes_stay_as_they_are() {
    for (low, high) in [
        ([-0.5; 3], [0.5, 0.0, 0.5]),
        ([-0.5, -0.5, -0.05], [0.5, 0.5, 0.05]),
    ] {
        let (_, found_low, found_high) = from_above(&boxed(low, high, 0));
        assert!(found_low.abs_diff_eq(low.into(), 1e-4));
        assert!(found_high.abs_diff_eq(high.into(), 1e-4));
    }
}

#[test]
fn a_clipped_face_keeps_its_texture_in_place() {
    let mut mesh = Scene::of(node(DrawType::Normal, Param2Kind::None), 0).mesh();
    let centre = HERE.as_vec3();
    mesh.clip(Aabb::new(centre - 0.5, centre + Vec3::new(0.5, 0.25, 0.5)));
    let area = |quad: &[[f32; 3]; 4]| {
        let [a, b, c, d] = quad.map(Vec3::from);
        (c - a).cross(d - b).length() / 2.0
    };
    let total: f32 = mesh.solid.positions.iter().map(area).sum();
    assert!(
        (total - 4.0).abs() < 1e-4,
        "a bottom and four cut sides: {total}"
    );
    let corners = mesh.solid.corners.as_flattened();
    for (position, corner) in mesh.solid.positions.as_flattened().iter().zip(corners) {
        let height = position[1] - centre.y;
        assert!(height == -0.5 || (height, corner.uv[1]) == (0.25, 0.25));
    }
}
