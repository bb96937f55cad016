use glam::{IVec3, Vec3};
use overseer_mesh::{VertexAttributes, brightness};
use overseer_world::{Aabb, DrawType, IGNORE, Node, NodeBox, NodeDef, Param2Kind};

use crate::{HERE, STONE, Scene, node};

const CORNER: [f32; 3] = [0.5, 0.5, 0.5];

fn cube() -> Scene {
    Scene::of(node(DrawType::Normal, Param2Kind::None), 0)
}

fn lit(mut scene: Scene, offset: [i32; 3], param1: u8) -> Scene {
    scene.volume.set(
        HERE + IVec3::from(offset),
        Node {
            param1,
            ..Node::AIR
        },
    );
    scene
}

#[test]
fn the_light_curve_is_luantis() {
    assert_eq!(
        [0, 4, 7, 14, 15].map(|level| (brightness(level) * 255.0) as u8),
        [0, 50, 120, 234, 255]
    );
}

#[test]
fn solid_cells_darken_a_corner_and_unknown_ones_do_not() {
    let around = [[1, 1, 0], [1, 1, 1], [0, 1, 1]];
    let day = |count, content| {
        let scene = around[..count]
            .iter()
            .fold(cube(), |scene, &at| scene.put(at, content, 0));
        scene.facing(Vec3::Y).corner_at(CORNER).light[0]
    };
    assert_eq!(
        [0, 1, 2, 3].map(|count| day(count, STONE)),
        [255, 216, 173, 117]
    );
    assert_eq!(day(3, IGNORE), 255);
}

#[test]
fn a_corner_takes_the_mean_of_both_banks_but_not_through_a_seam() {
    let scene = lit(cube(), [1, 1, 1], 0xe0);
    assert_eq!(scene.facing(Vec3::Y).corner_at(CORNER).light, [191, 58]);
    assert_eq!(
        scene.facing(Vec3::Y).corner_at([-0.5, 0.5, 0.5]).light,
        [255, 0]
    );
    let sealed = scene.put([1, 1, 0], STONE, 0).put([0, 1, 1], STONE, 0);
    assert_eq!(sealed.facing(Vec3::Y).corner_at(CORNER).light[1], 0);
}

#[test]
fn a_face_inside_a_cell_blends_between_its_corners() {
    let half = NodeBox::Fixed(vec![Aabb::new(Vec3::splat(-0.5), Vec3::ZERO)]);
    let scene = Scene::of(
        NodeDef {
            node_box: half,
            ..node(DrawType::NodeBox, Param2Kind::None)
        },
        0,
    );
    let top = lit(scene, [-1, 0, 0], 0xff).facing(Vec3::Y);
    assert_eq!(
        [[-0.5, 0.0, 0.0], [0.0; 3]].map(|at| top.corner_at(at).light[1]),
        [31, 16]
    );
}

#[test]
fn a_lamp_is_never_darker_than_its_own_light() {
    let lamp = NodeDef {
        light_source: 14,
        ..node(DrawType::Normal, Param2Kind::None)
    };
    let corner = Scene::of(lamp, 0).facing(Vec3::X).corners[0];
    assert_eq!(
        (corner.light, corner.traits),
        (
            [255, 234],
            VertexAttributes::GLOWS | VertexAttributes::UNSHADED
        )
    );
}
