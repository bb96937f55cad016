//! A small game, sample files, and blueprints as text.

use overseer_blueprint::{Blueprint, BuildSpec, Catalogue, Import, Resolved, StandIns, Work};
use serde_json::json;

/// An L over a room, joined by stairs.
pub const FLAT: &str = "#dig label(a) start(2;3;the stairs) two levels, one comment\n,d,d(2x1)\n\n,j\n#>\n\n\nd,u,mwmd3\n\
                    #build start(2;3) hidden()\n,,b\n#meta label(b)\n/2\n";
pub const SHIPPED: [&str; 4] = [
    include_str!("../../../../../blueprints/bedrooms.csv"),
    include_str!("../../../../../blueprints/cottage.csv"),
    include_str!("../../../../../blueprints/great_hall.csv"),
    include_str!("../../../../../blueprints/ladder_shaft.csv"),
];

/// Some of Minetest Game, as its server describes it.
pub fn game() -> Catalogue {
    let own = |node: &str, more: serde_json::Value| {
        let mut entry = json!({"node": node, "item": node, "paramtype2": "facedir"});
        entry
            .as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        entry
    };
    let door = |node, other| {
        own(
            node,
            json!({"item": "doors:door_wood", "kind": "door", "mirror_node": other}),
        )
    };
    let entries = json!([
        own("default:wood", json!({"kind": "block"})),
        own("default:cobble", json!({"kind": "block", "paramtype2": "none"})),
        own("default:tree", json!({"kind": "block"})),
        own("default:furnace", json!({})),
        own("default:torch", json!({"kind": "ornament", "paramtype2": "wallmounted"})),
        own("default:torch_wall", json!({"item": "default:torch", "paramtype2": "wallmounted"})),
        own("stairs:stair_wood", json!({"kind": "stairs"})),
        own("stairs:stair_inner_wood", json!({"mirror_turn": 1.0})),
        own("stairs:stair_outer_wood", json!({"mirror_turn": 1})),
        own("stairs:slab_wood", json!({})),
        own("doors:trapdoor", json!({})),
        own("beds:bed_bottom", json!({"kind": "furniture"})),
        own("m:banner", json!({"paramtype2": "colordegrotate"})),
        own("m:statue", json!({"paramtype2": "degrotate"})),
        own("m:sofa", json!({"paramtype2": "color4dir"})),
        own("m:plaque", json!({"paramtype2": "colorwallmounted"})),
        own("m:beam", json!({"paramtype2": "colorfacedir"})),
        door("doors:door_wood_a", "doors:door_wood_b"),
        door("doors:door_wood_b", "doors:door_wood_a"),
        {"node": "doors:hidden", "part": true, "paramtype2": "facedir"},
        {"node": "beds:bed_top", "part": true, "paramtype2": "facedir"},
        {"node": "doors:door_wood_b_1", "alias_of": "doors:door_wood_a"},
        {"node": "doors:door_wood_t_1", "alias_of": "doors:hidden"},
        {"node": "default:furnace_active", "becomes": "default:furnace", "paramtype2": "facedir"},
        {"node": "default:water_source", "natural": true},
        {"node": "m:wall_ns", "item": "m:wall", "turn_node": "m:wall_ew"},
        {"node": "m:wall_ew", "item": "m:wall", "turn_node": "m:wall_ns"},
        {"node": "m:light", "needs_room": true},
        {"node": "m:gone", "alias_of": "air"},
        {"node": "m:circle", "alias_of": "m:circle"},
    ]);
    let mut catalogue = Catalogue::default();
    catalogue.extend(serde_json::from_value(entries).unwrap());
    catalogue
}

pub fn sample(name: &str) -> Vec<u8> {
    let folder = if name.ends_with(".mts") {
        "server/modpack/schematics"
    } else {
        "blueprints"
    };
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests");
    std::fs::read(format!("{tests}/{folder}/{name}")).unwrap()
}

pub fn read(text: impl AsRef<[u8]>) -> Result<Import, String> {
    Import::read(text.as_ref(), None)
}

pub fn plan(text: impl AsRef<[u8]>) -> Blueprint {
    read(text).unwrap().blueprint
}

pub fn in_game(blueprint: &Blueprint) -> Resolved {
    blueprint.resolve(&game(), &StandIns::new()).unwrap()
}

/// Nodes in a row going east, from x = 0.
pub fn row(nodes: &[(&str, u8)]) -> Blueprint {
    let cells = (0..)
        .zip(nodes)
        .map(|(x, &(name, param2))| ([x, 0, 0], name, param2));
    Import::of_nodes([1; 3], cells).unwrap().blueprint
}

/// Every cell, with its material and its `param2`.
pub fn nodes(blueprint: &Blueprint) -> Vec<String> {
    let words = blueprint.cells().map(|(cell, make)| {
        let what = match cell.work {
            Work::Place => format!("{} {}", make.material, make.param2),
            work => format!("{} {}", work.word(), make.material),
        };
        format!("{},{},{} {}", cell.x, cell.y, cell.z, what.trim_end())
    });
    words.collect()
}

pub fn listed(blueprint: &Blueprint, levels: &[i32]) -> String {
    let cells = blueprint
        .cells()
        .filter(|(cell, _)| levels.contains(&cell.y));
    let words = cells.map(|(cell, make)| {
        let facing = if cell.work == Work::Bed {
            BuildSpec::FACINGS[usize::from(make.facing)]
        } else {
            ""
        };
        format!(
            "{},{},{} {}{facing}",
            cell.x,
            cell.y,
            cell.z,
            cell.work.word()
        )
    });
    Vec::from_iter(words).join("; ")
}

/// A box of air and of nodes that are turned in every way.
pub fn jumble(seed: u64) -> Blueprint {
    let mut random = fastrand::Rng::with_seed(seed);
    let kinds = [
        ("air", 1, 1),
        ("default:tree", 24, 1),
        ("stairs:stair_inner_wood", 24, 1),
        ("doors:door_wood_a", 4, 1),
        ("default:torch_wall", 8, 1),
        ("m:statue", 240, 1),
        ("m:banner", 24, 8),
        ("m:beam", 24, 8),
        ("m:sofa", 4, 64),
        ("m:plaque", 8, 32),
    ];
    let size = [random.i32(1..7), random.i32(1..5), random.i32(1..7)];
    let places = (0..size.iter().product())
        .map(|at: i32| [at % size[0], at / size[0] % size[1], at / size[0] / size[1]]);
    let nodes = places.map(|at| {
        let (name, ways, colours) = random.choice(kinds).unwrap();
        (
            at,
            name,
            (random.u16(..ways) + random.u16(..colours) * (256 / colours)) as u8,
        )
    });
    Import::of_nodes(size, nodes).unwrap().blueprint
}
