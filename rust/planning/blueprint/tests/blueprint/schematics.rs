//! Luanti's schematics, with the engine's meaning.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use overseer_blueprint::{Blueprint, Import, MAX_CELLS, Turn, schematic};

use crate::support::*;

const NAMES: [&str; 3] = ["m:a", "m:b", "ignore"];

/// It is one node deep. Each node is an index into `NAMES`, and its chance.
fn file(version: u16, width: u16, slices: &[u8], nodes: &[(u16, u8)]) -> Vec<u8> {
    let mut bytes = b"MTSM".to_vec();
    bytes.extend(
        [version, width, slices.len() as u16, 1]
            .map(u16::to_be_bytes)
            .as_flattened(),
    );
    bytes.extend(slices.iter().filter(|_| version >= 3));
    bytes.extend((NAMES.len() as u16).to_be_bytes());
    for name in NAMES {
        bytes.extend(
            (name.len() as u16)
                .to_be_bytes()
                .iter()
                .chain(name.as_bytes()),
        );
    }
    let mut arrays = Vec::from_iter(nodes.iter().flat_map(|node| node.0.to_be_bytes()));
    arrays.extend(
        nodes
            .iter()
            .map(|node| node.1)
            .chain(nodes.iter().map(|_| 0)),
    );
    let mut encoder = ZlibEncoder::new(bytes, Compression::fast());
    encoder.write_all(&arrays).unwrap();
    encoder.finish().unwrap()
}

fn case(name: &str) -> Blueprint {
    let resolved = in_game(&plan(sample(name)));
    assert!(
        !resolved.materials.iter().any(|it| it.is_left_out()),
        "{name}"
    );
    resolved.blueprint
}

#[test]
fn each_node_comes_with_its_param2() {
    assert_eq!(
        nodes(&case("slab-and-upside-down-stair.mts")),
        [
            "-1,0,0 stairs:stair_wood 20",
            "0,0,0 stairs:slab_wood 0",
            "1,0,0 default:wood 0"
        ]
    );
    assert_eq!(
        nodes(&case("old-door.mts")),
        [
            "-1,0,0 default:wood 0",
            "0,0,0 doors:door_wood_a 0",
            "1,0,0 default:wood 0",
            "0,1,0 doors:hidden 0"
        ]
    );
    assert_eq!(
        nodes(&plan(sample("vl-barrel.mts"))),
        [
            "-1,0,0 mcl_core:cobble 0",
            "0,0,0 mcl_barrels:barrel_closed 0"
        ]
    );
    let count = |file, node| {
        nodes(&case(file))
            .iter()
            .filter(|it| it.ends_with(node))
            .count()
    };
    assert_eq!(count("upright-logs.mts", "default:tree 0"), 6);
    assert_eq!(count("floor-in-ground.mts", "default:wood 0"), 10);
}

#[test]
fn facings_hinges_and_corners_follow_a_flip() {
    let drawn = case("facings.mts");
    let flipped = drawn.arranged(Turn::new(true, 0), 1, &game()).unwrap();
    for (before, after) in [
        ("-2,0,-2 stairs:stair_wood 1", "2,0,-2 stairs:stair_wood 3"),
        (
            "-1,0,-2 stairs:stair_inner_wood 0",
            "1,0,-2 stairs:stair_inner_wood 1",
        ),
        (
            "0,0,-2 stairs:stair_outer_wood 0",
            "0,0,-2 stairs:stair_outer_wood 1",
        ),
        ("-2,0,0 default:tree 12", "2,0,0 default:tree 16"),
        ("0,0,0 default:furnace 1", "0,0,0 default:furnace 3"),
        ("1,1,0 default:torch_wall 2", "-1,1,0 default:torch_wall 3"),
        ("1,0,2 doors:door_wood_b 0", "-1,0,2 doors:door_wood_a 0"),
    ] {
        assert!(nodes(&drawn).contains(&before.into()), "{before}");
        assert!(nodes(&flipped).contains(&after.into()), "{after}");
    }
}

#[test]
fn each_version_has_its_own_chances() {
    let placed = |version, chances: [u8; 3]| {
        nodes(&plan(file(
            version,
            3,
            &[255],
            &[(0, chances[0]), (1, chances[1]), (2, chances[2])],
        )))
    };
    assert_eq!(placed(1, [0, 255, 255]), ["-1,0,0 m:a 0", "0,0,0 m:b 0"]);
    assert_eq!(placed(2, [1, 254, 255]), ["0,0,0 m:b 0", "1,0,0 dig"]);
    assert_eq!(placed(3, [0, 255, 0]), ["0,0,0 m:b 0"]);
    // The high bit forces a node, and is no part of its chance.
    assert_eq!(placed(4, [127, 128, 0]), ["-1,0,0 m:a 0"]);
}

#[test]
fn chances_are_rolled_the_same_each_time_and_a_missing_slice_leaves_no_gap() {
    let third = file(4, 1000, &[127], &[(0, 128 + 43); 1000]);
    assert!((280..390).contains(&plan(&third).len()));
    assert_eq!(plan(&third), plan(&third));
    let tower = file(4, 1, &[127, 0, 127], &[(0, 127), (0, 127), (1, 127)]);
    assert_eq!(nodes(&plan(tower)), ["0,0,0 m:a 0", "0,1,0 m:b 0"]);
}

#[test]
fn export_then_import_keeps_nodes_and_param2() {
    for blueprint in (0..50).map(jumble) {
        assert_eq!(
            plan(schematic::write(&blueprint, &game(), &|_| None).unwrap()),
            blueprint
        );
    }
    let furnished = plan("#build overseer(nodes)\nCw,b{name=east/},,s");
    let usual = |kind: &str| (kind == "block").then_some("default:wood");
    assert_eq!(
        nodes(&plan(
            schematic::write(&furnished, &game(), &usual).unwrap()
        )),
        [
            "0,0,0 default:wood 0",
            "1,0,0 beds:bed_bottom 1",
            "2,0,0 beds:bed_top 1",
            "3,0,0 default:torch 1"
        ]
    );
}

#[test]
fn a_plan_holds_262144_cells_and_no_more() {
    let cube = |count| (0..count).map(|at: i32| ([at % 64, at / 4096, at / 64 % 64], "m:a", 0));
    let full = Import::of_nodes([64; 3], cube(MAX_CELLS as i32))
        .unwrap()
        .blueprint;
    assert_eq!(full.len(), 262_144);
    assert!(
        full.arranged(Turn::default(), 2, &game())
            .unwrap_err()
            .contains("262,144")
    );
    assert!(Import::of_nodes([64; 3], cube(MAX_CELLS as i32 + 1)).is_err());
}
