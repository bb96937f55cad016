use glam::Vec3;
use overseer_media::Library;
use overseer_mesh::Wrap;
use overseer_world::{
    AIR, Aabb, AlignStyle, AlphaMode, ConnectedBoxes, DrawType, IGNORE, NodeBox, NodeDef,
    Param2Kind, Side,
};

use crate::{IT, STONE, Scene, node, red};

fn nodebox(kind: Param2Kind, node_box: NodeBox) -> NodeDef {
    NodeDef {
        node_box,
        ..node(DrawType::NodeBox, kind)
    }
}

fn bounds(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::new(min.into(), max.into())
}

#[test]
fn faces_between_neighbours_are_hidden_by_kind() {
    for (draw_type, other, expected) in [
        (DrawType::Normal, AIR, 6),
        (DrawType::Normal, IT, 10),
        (DrawType::Normal, IGNORE, 5),
        (DrawType::Glasslike, IT, 10),
        (DrawType::GlasslikeFramedOptional, STONE, 5),
        (DrawType::AllFacesOptional, IT, 12),
        (DrawType::NodeBox, STONE, 5),
        (DrawType::Liquid, IT, 10),
        (DrawType::Airlike, AIR, 0),
    ] {
        let scene = Scene::of(node(draw_type, Param2Kind::None), 0).put([1, 0, 0], other, 0);
        assert_eq!(
            scene.quads().len(),
            expected,
            "{draw_type:?} beside {other}"
        );
    }
}

#[test]
fn the_border_hides_faces_and_is_not_drawn() {
    let scene = Scene::of(node(DrawType::Normal, Param2Kind::None), 0).put([0, 0, 0], AIR, 0);
    assert_eq!(
        scene
            .put([11, 0, 0], IT, 0)
            .put([12, 0, 0], IT, 0)
            .quads()
            .len(),
        5
    );
}

#[test]
fn an_unturned_cube_has_each_tile_upright_on_its_side() {
    let scene = Scene::of(node(DrawType::Normal, Param2Kind::None), 0);
    for (way, red, top_left) in [
        (Vec3::Y, 1, [-0.5, 0.5, 0.5]),
        (Vec3::NEG_Y, 2, [-0.5, -0.5, -0.5]),
        (Vec3::X, 3, [0.5, 0.5, -0.5]),
        (Vec3::NEG_X, 4, [-0.5, 0.5, 0.5]),
        (Vec3::Z, 5, [0.5, 0.5, 0.5]),
        (Vec3::NEG_Z, 6, [-0.5, 0.5, -0.5]),
    ] {
        let quad = scene.facing(way);
        assert_eq!((quad.red, quad.corners[0].direction()), (red, way));
        quad.assert_shows([0.0, 0.0], top_left);
    }
}

/// For each facedir: where the node's top points, and where its back (+z) points.
const TURNS: [([f32; 3], [[f32; 3]; 4]); 6] = {
    let (up, down) = ([0.0, 1.0, 0.0], [0.0, -1.0, 0.0]);
    let (east, west) = ([1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]);
    let (north, south) = ([0.0, 0.0, 1.0], [0.0, 0.0, -1.0]);
    [
        (up, [north, east, south, west]),
        (north, [down, east, up, west]),
        (south, [up, east, down, west]),
        (east, [north, down, south, up]),
        (west, [north, up, south, down]),
        (down, [north, west, south, east]),
    ]
};

#[test]
fn a_six_texture_nodebox_has_the_right_corners_and_texture_turn_in_every_rotation() {
    let lopsided = NodeBox::Fixed(vec![bounds([-0.5, -0.4, -0.3], [0.1, 0.2, 0.4])]);
    // On the unturned node: each tile's side, its top left corner, and the texture there.
    let expected = [
        ([0.0, 1.0, 0.0], [-0.5, 0.2, 0.4], [0.0, 0.1]),
        ([0.0, -1.0, 0.0], [-0.5, -0.4, -0.3], [0.0, 0.2]),
        ([1.0, 0.0, 0.0], [0.1, 0.2, -0.3], [0.2, 0.3]),
        ([-1.0, 0.0, 0.0], [-0.5, 0.2, 0.4], [0.1, 0.3]),
        ([0.0, 0.0, 1.0], [0.1, 0.2, 0.4], [0.4, 0.3]),
        ([0.0, 0.0, -1.0], [-0.5, 0.2, -0.3], [0.0, 0.3]),
    ];
    for facedir in 0..24 {
        let (top, backs) = TURNS[usize::from(facedir / 4)];
        let (top, back) = (Vec3::from(top), Vec3::from(backs[usize::from(facedir % 4)]));
        let turn = |[x, y, z]: [f32; 3]| top.cross(back) * x + top * y + back * z;
        let scene = Scene::of(nodebox(Param2Kind::Facedir, lopsided.clone()), facedir);
        for (red, (side, corner, uv)) in (1..).zip(expected) {
            let quad = scene.facing(turn(side));
            assert_eq!(quad.red, red, "facedir {facedir}");
            quad.assert_shows(uv, turn(corner).into());
        }
    }
}

#[test]
fn four_dir_and_wallmounted_turn_tiles_and_leave_the_colour_bits_alone() {
    let front_of = |kind, param2, way| {
        Scene::of(node(DrawType::Normal, kind), param2)
            .facing(way)
            .red
    };
    assert_eq!(
        front_of(Param2Kind::ColorFourDir, 0b1111_1101, Vec3::NEG_X),
        6
    );
    let walls = [
        Vec3::Y,
        Vec3::NEG_Y,
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Z,
        Vec3::NEG_Z,
    ];
    for (param2, wall) in (0xf8..).zip(walls) {
        assert_eq!(
            front_of(Param2Kind::ColorWallmounted, param2, wall),
            2,
            "the bottom is on the wall"
        );
    }
}

#[test]
fn wallmounted_leveled_and_scaled_boxes_are_where_luanti_has_them() {
    let mounted = NodeBox::Wallmounted {
        top: Aabb::NODE,
        bottom: Aabb::NODE,
        side: bounds([-0.5; 3], [-0.25, 0.5, 0.5]),
    };
    let scene = Scene::of(nodebox(Param2Kind::Wallmounted, mounted), 4);
    assert_eq!(scene.facing(Vec3::NEG_Z).centre(), Vec3::Z * 0.25);

    let scene = Scene::of(
        nodebox(Param2Kind::Leveled, NodeBox::Leveled(vec![Aabb::NODE])),
        16,
    );
    scene
        .facing(Vec3::NEG_Z)
        .assert_shows([0.0, 0.75], [-0.5, -0.25, -0.5]);
    assert_eq!(
        scene.put([0, 1, 0], STONE, 0).quads().len(),
        6,
        "a ceiling does not hide a low top"
    );

    let big = NodeDef {
        visual_scale: 2.0,
        ..node(DrawType::AllFaces, Param2Kind::None)
    };
    Scene::of(big, 0)
        .facing(Vec3::Y)
        .assert_shows([0.0, 0.0], [-1.0, 1.0, 1.0]);
}

#[test]
fn a_connected_box_reaches_only_what_it_connects_to() {
    let mut parts = ConnectedBoxes::default();
    parts.connected[Side::Right as usize] = vec![bounds([0.0; 3], [0.5, 0.1, 0.1])];
    parts.disconnected[Side::Right as usize] = vec![bounds([0.0; 3], [0.2, 0.1, 0.1])];
    let mut def = nodebox(Param2Kind::None, NodeBox::Connected(parts.into()));
    def.connects_to = vec![STONE];
    let reach = |scene: &Scene| scene.facing(Vec3::Y).centre().x;
    let scene = Scene::of(def, 0).put([-1, 0, 0], STONE, 0);
    assert!((reach(&scene) - 0.1).abs() < 1e-5);
    assert_eq!(reach(&scene.put([1, 0, 0], STONE, 0)), 0.25);
}

#[test]
fn a_fence_has_two_bars_to_each_next_post() {
    let scene = Scene::of(node(DrawType::Fencelike, Param2Kind::None), 0);
    assert_eq!(scene.quads().len(), 6);
    let quads = scene.put([0, 0, 1], IT, 0).quads();
    let bars: Vec<_> = quads
        .iter()
        .filter(|quad| quad.centre().z == 0.5 && quad.front() == Vec3::Y)
        .collect();
    assert_eq!(
        (quads.len(), bars[0].centre().y, bars[1].centre().y),
        (20, 0.3125, -0.1875)
    );
}

#[test]
fn framed_glass_joins_and_holds_a_liquid() {
    let mut def = node(DrawType::GlasslikeFramed, Param2Kind::GlasslikeLiquidLevel);
    def.special_tiles[0] = def.tiles[5].clone();
    let count = |scene: &Scene, red| scene.quads().iter().filter(|quad| quad.red == red).count();
    let alone = Scene::of(def.clone(), 0);
    assert_eq!([1, 2, 6].map(|red| count(&alone, red)), [12 * 6, 6, 0]);
    let pair = alone.put([1, 0, 0], IT, 0);
    assert_eq!([1, 2].map(|red| count(&pair, red)), [16 * 6, 10]);
    let apart = Scene::of(def.clone(), 128).put([1, 0, 0], IT, 128);
    assert_eq!(count(&apart, 2), 12);
    let full = Scene::of(def, 63).quads();
    let surface = full
        .iter()
        .find(|quad| quad.red == 6 && quad.front() == Vec3::Y)
        .unwrap();
    assert!((surface.centre().y - 0.438).abs() < 1e-4);
}

#[test]
fn an_overlay_follows_its_tile_and_takes_the_palette_colour() {
    let mut def = node(DrawType::Normal, Param2Kind::Color);
    def.palette = "[fill:2x1:#00ff00^[fill:1x1:1,0:#0000ff".into();
    def.tiles[0].color = Some([9, 8, 7, 255]);
    def.overlay_tiles[0].name = red(50);
    let quads = Scene::of(def, 128).quads();
    let layers = [0, 1].map(|index| (quads[index].red, quads[index].corners[0].tint));
    assert_eq!(layers, [(1, [9, 8, 7]), (50, [0, 0, 255])]);
}

#[test]
fn alpha_modes_and_world_alignment_reach_the_atlas() {
    for (alpha, expected) in [
        (AlphaMode::Opaque, (255, false)),
        (AlphaMode::Clip, (64, false)),
        (AlphaMode::Blend, (64, true)),
    ] {
        let mut def = NodeDef {
            alpha,
            ..node(DrawType::NodeBox, Param2Kind::None)
        };
        def.tiles[0].name = "[fill:4x4:#01000040".into();
        (def.tiles[0].align_style, def.tiles[0].scale) = (AlignStyle::World, 4);
        let scene = Scene::of(def, 0);
        let (top, atlas) = (scene.facing(Vec3::Y), &scene.baked.atlas);
        let tile = atlas.tiles[usize::from(top.corners[0].tile)];
        let stored = atlas.pixels[4 * (tile.rect[1] * atlas.width + tile.rect[0]) as usize + 3];
        assert_eq!((stored, top.blended), expected);
        assert_eq!(
            tile.wrap,
            Wrap {
                repeats: [true; 2],
                world_span: 4
            }
        );
    }
}

#[test]
fn a_broken_texture_is_one_problem_and_an_undefined_node_is_still_drawn() {
    let defs = [
        NodeDef::solid("twin", "absent.png"),
        NodeDef::solid("bare", ""),
    ];
    let scene = Scene::with(
        NodeDef::solid("it", "absent.png"),
        defs,
        &Library::default(),
    );
    assert_eq!(scene.baked.problems.len(), 1, "{:?}", scene.baked.problems);
    let scene = scene
        .put([0, 0, 0], IT, 0)
        .put([2, 0, 0], 9999, 0)
        .put([4, 0, 0], 4, 0);
    assert_eq!(scene.mesh().quads(), 18);
}

#[test]
fn faces_between_leaves_are_kept_apart_and_a_surface_splits_whole() {
    let leaves = Scene::of(node(DrawType::AllFacesOptional, Param2Kind::None), 0);
    let mesh = leaves.put([1, 0, 0], IT, 0).mesh();
    let planes: Vec<_> = mesh
        .foliage
        .positions
        .iter()
        .map(|quad| quad.map(|at| at[0]))
        .collect();
    assert_eq!(planes, [[4.5; 4]; 2]);
    assert_eq!(mesh.solid.positions.len(), 10);
}
