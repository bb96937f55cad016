//! What the mesher makes of small arrangements of nodes.

use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};
use overseer_media::Library;
use overseer_mesh::{Baked, Mesh, Style, Surface, Tables, Vertex, Volume};
use overseer_world::{
    AIR, Aabb, AlphaMode, DrawType, IGNORE, Liquid, Node, NodeBox, NodeDef, NodeDefs, Param2Kind,
    TileAnimation,
};

const STONE: u16 = 1;
const DIE: u16 = 2;
const SLAB: u16 = 3;
const GLASS: u16 = 4;
const LEAVES: u16 = 5;
const WATER: u16 = 6;
const FLOW: u16 = 7;
const PLANT: u16 = 8;
const TURF: u16 = 9;
const HERE: IVec3 = IVec3::new(4, 5, 6);

/// A texture that tests can tell by its red.
fn red(value: u8) -> String {
    format!("[fill:4x4:#{value:02x}0000")
}

fn baked() -> Baked {
    let cube = |name: &str, draw_type| NodeDef {
        draw_type,
        ..NodeDef::solid(name, &red(100))
    };
    let mut die = cube("die", DrawType::Normal);
    die.param2_kind = Param2Kind::Facedir;
    (1..)
        .zip(&mut die.tiles)
        .for_each(|(pips, tile)| tile.name = red(pips));
    let slab = NodeDef {
        name: "slab".into(),
        draw_type: DrawType::NodeBox,
        node_box: NodeBox::Fixed(vec![Aabb::new(Vec3::splat(-0.5), Vec3::new(0.5, 0.0, 0.5))]),
        ..die.clone()
    };
    let liquid = |name: &str, draw_type| {
        let mut def = cube(name, draw_type);
        def.alpha = AlphaMode::Blend;
        def.special_tiles = def.tiles.clone();
        def.special_tiles[0].animation = TileAnimation::Vertical {
            aspect_w: 2,
            aspect_h: 1,
            length: 3.0,
        };
        def.liquid = Liquid {
            source: "water".into(),
            flowing: "flow".into(),
            range: 8,
            ..Liquid::default()
        };
        def
    };
    let mut plant = cube("plant", DrawType::Plantlike);
    plant.visual_scale = 2.0;
    plant.tiles[0].backface_culling = false;
    let mut turf = cube("turf", DrawType::Normal);
    turf.palette = "[fill:2x1:#00ff00^[fill:1x1:1,0:#0000ff".into();
    turf.param2_kind = Param2Kind::Color;
    turf.tiles[0].color = Some([255; 4]);
    turf.overlay_tiles[0] = die.tiles[2].clone();
    let defs = NodeDefs::new([
        (STONE, cube("stone", DrawType::Normal)),
        (DIE, die),
        (SLAB, slab),
        (GLASS, cube("glass", DrawType::Glasslike)),
        (LEAVES, cube("leaves", DrawType::AllFacesOptional)),
        (WATER, liquid("water", DrawType::Liquid)),
        (FLOW, liquid("flow", DrawType::FlowingLiquid)),
        (PLANT, plant),
        (TURF, turf),
        (20, NodeDef::solid("broken", "absent.png")),
    ]);
    Tables::bake(Arc::new(defs), &Library::default())
}

/// Nodes in air, placed relative to `HERE`.
fn volume(nodes: &[(IVec3, u16, u8)]) -> Volume {
    let mut volume = Volume::default();
    for z in -1..=16 {
        for y in -1..=16 {
            volume.row_mut(y, z).fill(Node::AIR);
        }
    }
    for &(offset, content, param2) in nodes {
        let param1 = 0;
        volume.set(
            HERE + offset,
            Node {
                content,
                param1,
                param2,
            },
        );
    }
    volume
}

fn mesh(nodes: &[(IVec3, u16, u8)]) -> Mesh {
    baked().tables.mesh(&volume(nodes), Style::World)
}

fn quads(surface: &Surface) -> usize {
    surface.indices.len() / 6
}

fn facing(surface: &Surface, normal: Vec3) -> Vec<Vertex> {
    let vertices = surface.vertices.iter().copied();
    vertices.filter(|vertex| vertex.normal == normal).collect()
}

fn red_of(baked: &Baked, vertex: &Vertex) -> u8 {
    let [left, top, ..] = baked.atlas.tiles[vertex.tile as usize].rect;
    baked.atlas.pixels[4 * (top * baked.atlas.width + left) as usize]
}

fn corner_with_uv(face: &[Vertex], uv: Vec2) -> Option<Vec3> {
    let found = face.iter().find(|vertex| vertex.uv == uv);
    found.map(|vertex| vertex.position - HERE.as_vec3())
}

#[test]
fn faces_between_neighbours_are_hidden_by_kind() {
    for (a, b, expected) in [
        (STONE, AIR, 6),
        (STONE, STONE, 10),
        (STONE, IGNORE, 5),
        (GLASS, GLASS, 10),
        (GLASS, STONE, 11),
        (LEAVES, LEAVES, 12),
        (SLAB, STONE, 11),
        (WATER, WATER, 10),
        (WATER, FLOW, 10),
    ] {
        let mesh = mesh(&[(IVec3::ZERO, a, 0), (IVec3::X, b, 0)]);
        assert_eq!(
            quads(&mesh.solid) + quads(&mesh.blended),
            expected,
            "{a} beside {b}"
        );
    }
}

#[test]
fn the_border_hides_faces_and_is_not_drawn() {
    let mesh = mesh(&[(IVec3::X * 11, STONE, 0), (IVec3::X * 12, STONE, 0)]);
    assert_eq!(quads(&mesh.solid), 5);
    assert!(facing(&mesh.solid, Vec3::X).is_empty());
}

#[test]
fn an_unturned_cube_has_each_tile_upright_on_its_side() {
    let baked = baked();
    let mesh = baked
        .tables
        .mesh(&volume(&[(IVec3::ZERO, DIE, 0)]), Style::World);
    for (normal, pips, top_left) in [
        (Vec3::Y, 1, [-0.5, 0.5, 0.5]),
        (Vec3::NEG_Y, 2, [-0.5, -0.5, -0.5]),
        (Vec3::X, 3, [0.5, 0.5, -0.5]),
        (Vec3::NEG_X, 4, [-0.5, 0.5, 0.5]),
        (Vec3::Z, 5, [0.5, 0.5, 0.5]),
        (Vec3::NEG_Z, 6, [-0.5, 0.5, -0.5]),
    ] {
        let face = facing(&mesh.solid, normal);
        assert_eq!(red_of(&baked, &face[0]), pips);
        assert_eq!(corner_with_uv(&face, Vec2::ZERO), Some(top_left.into()));
    }
}

#[test]
fn facedir_turns_the_top_tile_to_its_axis() {
    let baked = baked();
    let axes = [
        Vec3::Y,
        Vec3::Z,
        Vec3::NEG_Z,
        Vec3::X,
        Vec3::NEG_X,
        Vec3::NEG_Y,
    ];
    for facedir in 0..24 {
        let mesh = baked
            .tables
            .mesh(&volume(&[(IVec3::ZERO, SLAB, facedir)]), Style::World);
        let axis = axes[usize::from(facedir / 4)];
        let top = facing(&mesh.solid, axis);
        assert_eq!(red_of(&baked, &top[0]), 1, "facedir {facedir}");
        assert_eq!((top[0].position - HERE.as_vec3()).dot(axis), 0.0);
    }
}

#[test]
fn a_slab_shows_the_lower_half_of_its_side_tile_and_keeps_its_top_under_a_ceiling() {
    let mesh = mesh(&[(IVec3::ZERO, SLAB, 0), (IVec3::Y, IGNORE, 0)]);
    let front = facing(&mesh.solid, Vec3::NEG_Z);
    assert_eq!(
        corner_with_uv(&front, Vec2::new(0.0, 0.5)),
        Some(Vec3::new(-0.5, 0.0, -0.5))
    );
    assert_eq!(facing(&mesh.solid, Vec3::Y).len(), 4);
}

#[test]
fn an_overlay_follows_its_tile_and_takes_the_palette_colour() {
    let baked = baked();
    let mesh = baked
        .tables
        .mesh(&volume(&[(IVec3::ZERO, TURF, 128)]), Style::World);
    let top = facing(&mesh.solid, Vec3::Y);
    assert_eq!((red_of(&baked, &top[0]), top[0].tint), (100, [255; 3]));
    assert_eq!((red_of(&baked, &top[4]), top[4].tint), (3, [0, 0, 255]));
}

#[test]
fn flowing_liquid_slopes_from_its_source_and_runs_downhill() {
    let baked = baked();
    let mut nodes = vec![
        (IVec3::ZERO, FLOW, 7),
        (IVec3::NEG_X, WATER, 0),
        (IVec3::X, FLOW, 3),
    ];
    nodes.extend([IVec3::Z, IVec3::NEG_Z].map(|bank| (bank, IGNORE, 0)));
    let mesh = baked.tables.mesh(&volume(&nodes), Style::World);
    assert_eq!(mesh.solid, Surface::default());
    let sloping = |vertex: &&Vertex| vertex.normal.y > 0.0 && vertex.normal.x > 0.0;
    let top: Vec<_> = mesh
        .blended
        .vertices
        .iter()
        .filter(sloping)
        .take(4)
        .copied()
        .collect();
    assert_eq!(
        corner_with_uv(&top, Vec2::ZERO),
        Some(Vec3::new(-0.5, 0.5, -0.5))
    );
    assert_eq!(
        corner_with_uv(&top, Vec2::Y),
        Some(Vec3::new(0.5, 0.1875, -0.5))
    );
    let tile = baked.atlas.tiles[top[0].tile as usize];
    assert_eq!((tile.frames, tile.frame_seconds), (2, 1.5));
}

#[test]
fn a_plant_stands_crossed_in_the_world_and_lies_within_its_cell_in_a_plan() {
    let volume = volume(&[(IVec3::ZERO, PLANT, 0)]);
    let reach = |style| {
        let vertices = baked().tables.mesh(&volume, style).solid.vertices;
        let corners = vertices
            .iter()
            .map(|vertex| vertex.position - HERE.as_vec3());
        (vertices.len() / 4, corners.fold(Vec3::MIN, Vec3::max))
    };
    let (count, most) = reach(Style::World);
    assert_eq!((count, most.y), (4, 1.5));
    let (count, most) = reach(Style::Plan);
    assert_eq!((count, most.x, most.z), (2, 0.5, 0.5));
    assert!(most.y < -0.4);
}

#[test]
fn a_face_takes_the_light_of_the_air_before_it() {
    let mut volume = volume(&[(IVec3::ZERO, STONE, 0)]);
    volume.set(
        HERE + IVec3::Y,
        Node {
            param1: 0x3f,
            ..Node::AIR
        },
    );
    let mesh = baked().tables.mesh(&volume, Style::World);
    assert_eq!(facing(&mesh.solid, Vec3::Y)[0].light, [255, 51]);
    assert_eq!(facing(&mesh.solid, Vec3::X)[0].light, [0, 0]);
}

#[test]
fn a_missing_texture_is_reported_and_an_undefined_node_is_still_drawn() {
    let baked = baked();
    assert_eq!(
        baked
            .problems
            .iter()
            .filter(|line| line.contains("absent.png"))
            .count(),
        1
    );
    assert_eq!(quads(&mesh(&[(IVec3::ZERO, 9999, 0)]).solid), 6);
}
