use glam::Vec3;
use overseer_mesh::{Style, VertexAttributes};
use overseer_world::{DrawType, NodeDef, Param2Kind};

use crate::{IT, STONE, Scene, node};

fn plant(kind: Param2Kind, param2: u8) -> Scene {
    Scene::of(node(DrawType::Plantlike, kind), param2)
}

#[test]
fn mesh_options_choose_a_plants_cards_size_and_scatter() {
    let cards = [0, 1, 2, 3, 4].map(|style| plant(Param2Kind::MeshOptions, style).quads().len());
    assert_eq!(cards, [2, 2, 3, 4, 4]);
    plant(Param2Kind::MeshOptions, 1).quads()[0].assert_shows([0.0, 0.0], [-0.5, 0.5, -0.0087]);
    plant(Param2Kind::MeshOptions, 17).quads()[0]
        .assert_shows([0.0, 0.0], [-0.707, 0.914, -0.0123]);
    let shift = plant(Param2Kind::MeshOptions, 8 | 32).quads()[0].centre();
    assert!(
        shift.x != 0.0
            && shift.x.abs().max(shift.z.abs()) <= 0.145
            && (-0.125..0.0).contains(&shift.y)
    );
}

#[test]
fn a_plant_turns_grows_and_hangs_by_param2() {
    // 46° and 60 steps of 1.5°.
    plant(Param2Kind::DegRotate, 60).quads()[0].assert_shows([1.0, 1.0], [-0.3597, -0.5, 0.3473]);
    plant(Param2Kind::ColorDegRotate, 32 + 6).quads()[0]
        .assert_shows([1.0, 1.0], [-0.3597, -0.5, 0.3473]);
    let tall = &plant(Param2Kind::Leveled, 48).quads()[0];
    tall.assert_shows([1.0, 3.0], [0.3473, -0.5, 0.3597]);
    tall.assert_shows([1.0, 0.0], [0.3473, 2.5, 0.3597]);
    let walls = [
        Vec3::Y,
        Vec3::NEG_Y,
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Z,
        Vec3::NEG_Z,
    ];
    for (param2, wall) in (0..).zip(walls) {
        let card = &plant(Param2Kind::Wallmounted, param2).quads()[0];
        assert!(
            (card.positions[2] + card.positions[3]).abs_diff_eq(wall, 1e-5),
            "the root is on wall {param2}"
        );
    }
}

#[test]
fn only_the_top_of_a_waving_plant_sways_and_a_rooted_one_stands_on_its_cube() {
    let mut def = NodeDef {
        waving: 1,
        ..node(DrawType::PlantlikeRooted, Param2Kind::None)
    };
    def.special_tiles[0].name = crate::red(50);
    let quads = Scene::of(def, 0).quads();
    let (cards, cube): (Vec<_>, Vec<_>) = quads.iter().partition(|quad| quad.red == 50);
    assert_eq!((cards.len(), cube.len(), cards[0].centre().y), (4, 6, 1.0));
    assert_eq!(
        cards[0].corners.map(|corner| corner.traits),
        [VertexAttributes::SWAYS, VertexAttributes::SWAYS, 0, 0]
    );
    assert!(cube.iter().all(|quad| quad.corners[0].traits == 0));
}

#[test]
fn in_a_plan_a_plant_lies_within_its_cell() {
    let scene = Scene::of(
        NodeDef {
            visual_scale: 2.0,
            ..node(DrawType::Plantlike, Param2Kind::None)
        },
        0,
    );
    let quads = scene.quads_in(Style::Plan);
    assert_eq!((quads.len(), quads[0].front()), (1, Vec3::Y));
    quads[0].assert_shows([0.0, 0.0], [-0.5, -0.44, 0.5]);
}

#[test]
fn torches_and_signs_hang_on_their_walls() {
    let hung = |draw_type, param2| {
        let def = NodeDef {
            visual_scale: 0.5,
            ..node(draw_type, Param2Kind::Wallmounted)
        };
        Scene::of(def, param2).quads()
    };
    let walls = [
        Vec3::Y,
        Vec3::NEG_Y,
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Z,
        Vec3::NEG_Z,
    ];
    for ((param2, wall), red) in (0..).zip(walls).zip([2, 1, 3, 3, 3, 3]) {
        let torch = hung(DrawType::Torchlike, param2);
        assert_eq!((torch.len(), torch[0].red), (2, red));
        assert!(torch[0].centre().abs_diff_eq(wall * 0.25, 1e-5));
        let sign = &hung(DrawType::Signlike, param2)[0];
        assert!(
            sign.centre().abs_diff_eq(wall * 0.4375, 1e-5) && sign.front().abs_diff_eq(-wall, 1e-5)
        );
    }
    hung(DrawType::Signlike, 2)[0].assert_shows([0.0, 0.0], [0.4375, 0.25, 0.25]);
}

#[test]
fn rails_curve_branch_cross_and_climb() {
    let piece = |others: &[[i32; 3]]| {
        let alone = Scene::of(node(DrawType::Raillike, Param2Kind::None), 0);
        let quads = others
            .iter()
            .fold(alone, |scene, &at| scene.put(at, IT, 0))
            .quads();
        quads
            .into_iter()
            .find(|quad| quad.centre().with_y(0.0).length() < 0.01)
            .unwrap()
    };
    let (east, west, north, south) = ([1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, -1, -1]);
    let floor = 1.0 / 64.0 - 0.5;
    for (others, red, top_left) in [
        (&[][..], 1, [-0.5, floor, 0.5]),
        (&[west], 1, [-0.5, floor, -0.5]),
        (&[east, south], 2, [-0.5, floor, 0.5]),
        (&[west, north], 2, [0.5, floor, -0.5]),
        (&[east, west, north], 3, [-0.5, floor, -0.5]),
        (&[east, west, north, south], 4, [-0.5, floor, 0.5]),
        (&[[1, 1, 0]], 1, [0.5, floor + 1.0, 0.5]),
    ] {
        assert_eq!(piece(others).red, red, "{others:?}");
        piece(others).assert_shows([0.0, 0.0], top_left);
    }
}

#[test]
fn fire_clings_to_what_is_beside_it() {
    let fire = |at| {
        Scene::of(node(DrawType::Firelike, Param2Kind::None), 0)
            .put(at, STONE, 0)
            .quads()
    };
    assert_eq!(
        [[0, -1, 0], [0, 1, 0], [1, 0, 0]].map(|at| fire(at).len()),
        [6, 4, 1]
    );
    assert!(fire([1, 0, 0])[0].centre().x > 0.35);
}
