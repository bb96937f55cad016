//! Turning and flipping, of facings and of every kind of `param2`.

use glam::Vec3;
use overseer_blueprint::{Blueprint, Param2Type, Turn};
use overseer_world::Facedir;

use crate::support::*;

fn turns() -> impl Iterator<Item = Turn> {
    (0..8).map(|index| Turn::new(index >= 4, index))
}

fn turned(blueprint: &Blueprint, turn: Turn) -> Blueprint {
    blueprint.arranged(turn, 1, &game()).unwrap()
}

#[test]
fn facings_follow_and_a_repeat_lies_beneath() {
    let flat = plan("#dig\nd,d\n#build\nb");
    assert_eq!(
        listed(&turned(&flat, Turn::new(false, 1)), &[0]),
        "0,0,-1 dig; 0,0,0 dig; 0,0,0 bedsouth"
    );
    assert_eq!(
        listed(
            &flat.arranged(Turn::new(true, 0), 2, &game()).unwrap(),
            &[-3]
        ),
        "-1,-3,0 dig; 0,-3,0 dig; 0,-3,0 bedwest"
    );
}

#[test]
fn one_turn_after_another_is_the_two_together() {
    let game = game();
    for blueprint in (0..6).map(jumble) {
        let turned = |blueprint: &Blueprint, turn| blueprint.arranged(turn, 1, &game).unwrap();
        for first in turns() {
            let halfway = turned(&blueprint, first);
            for second in turns() {
                assert_eq!(
                    turned(&halfway, second),
                    turned(&blueprint, first.then(second))
                );
            }
        }
        assert_eq!(turned(&blueprint, Turn::default()), blueprint);
    }
}

#[test]
fn a_shape_is_where_the_turn_puts_it_from_all_24_facedirs() {
    // The middles of the boxes that are added to a slab: for a straight stair, and for a corner.
    let shapes = [
        (Vec3::new(0.0, 1.0, 1.0), 0),
        (Vec3::new(-1.0, 1.0, 1.0), 1),
    ];
    for (step, mirror_turn) in shapes {
        for (facedir, turn) in (0..24).flat_map(|facedir| turns().map(move |turn| (facedir, turn)))
        {
            let after = Param2Type::Facedir.turn(facedir, turn, mirror_turn);
            for point in [step, Vec3::NEG_Y] {
                let before = Facedir::new(facedir).apply(point);
                let (x, z) = turn.apply(before.x as i32, before.z as i32);
                let wanted = Vec3::new(x as f32, before.y, z as f32);
                assert_eq!(
                    Facedir::new(after).apply(point),
                    wanted,
                    "{facedir} {turn:?}"
                );
            }
        }
    }
}

#[test]
fn what_hangs_on_a_wall_stays_on_that_wall() {
    let support = |param2| Facedir::from_wallmounted(param2).apply(Vec3::NEG_Y);
    for (param2, turn) in (0..=255).flat_map(|param2| turns().map(move |turn| (param2, turn))) {
        let (before, after) = (
            support(param2),
            Param2Type::ColorWallmounted.turn(param2, turn, 0),
        );
        let (x, z) = turn.apply(before.x as i32, before.z as i32);
        assert_eq!(
            (support(after), after / 8),
            (Vec3::new(x as f32, before.y, z as f32), param2 / 8)
        );
    }
}

#[test]
fn angles_turn_and_colours_stay() {
    let before = [
        ("m:statue", 10),
        ("m:banner", 64 + 1),
        ("m:sofa", 40 + 3),
        ("m:beam", 96 + 12),
        ("default:cobble", 7),
    ];
    let param2s = |turn| {
        let one = |node| turned(&row(&[node]), turn).cells().next().unwrap().1.param2;
        before.map(one)
    };
    assert_eq!(param2s(Turn::new(false, 1)), [190, 64 + 19, 40, 96 + 9, 7]);
    assert_eq!(
        param2s(Turn::new(true, 0)),
        [230, 64 + 23, 40 + 1, 96 + 16, 7]
    );
}

#[test]
fn a_turn_that_is_in_a_nodes_name_follows() {
    let wall = |quarters| {
        nodes(&turned(
            &row(&[("m:wall_ns", 0)]),
            Turn::new(true, quarters),
        ))
    };
    assert_eq!(
        [wall(2), wall(3)],
        [["0,0,0 m:wall_ns 0"], ["0,0,0 m:wall_ew 0"]]
    );
}

#[test]
fn the_orientations_on_offer_and_the_facings_reach_every_way() {
    for (kind, ways) in [
        (Param2Type::Facedir, 24),
        (Param2Type::FourDir, 4),
        (Param2Type::Wallmounted, 6),
        (Param2Type::ColorDegrotate, 24),
    ] {
        let faced =
            |(param2, _)| (0..4).map(move |facing| kind.turn(param2, Turn::new(false, facing), 0));
        let reached =
            std::collections::BTreeSet::from_iter(kind.orientations().into_iter().flat_map(faced));
        assert!(reached.into_iter().eq(0..ways), "{kind:?}");
    }
}
