use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3, vec2};
use overseer_hud::minimap::{MinimapImage, MinimapJob, MinimapWindow, Modes, NodeColours};
use overseer_media::Library;
use overseer_world::MinimapKind::{self, Off, Radar, Surface, Texture};
use overseer_world::{
    Block, HudFlags, MinimapMode, NewObject, Node, NodeDef, NodeDefs, ObjectMessage,
    ObjectProperties, Screen, ScreenChange, World,
};

const GRASS: Node = Node::new(1);
const BRICK: Node = Node::new(2);

fn mode(kind: MinimapKind) -> MinimapMode {
    MinimapMode {
        kind,
        size: 64,
        ..MinimapMode::default()
    }
}

/// One block of grass under one of air, with a brick at 3, 0, 5.
fn meadow() -> World {
    let mut world = World::default();
    world.defs = Arc::new(NodeDefs::new([
        (1, NodeDef::solid("grass", "[fill:2x1:#00c800")),
        (
            2,
            NodeDef::solid("brick", "[fill:2x1:#0000^[fill:1x1:0,0:#640000"),
        ),
    ]));
    for (at, node) in [(IVec3::NEG_Y, GRASS), (IVec3::ZERO, Node::AIR)] {
        world.map.insert(at, Arc::new(Block::filled(node)));
    }
    world.map.set_node(IVec3::new(3, 0, 5), BRICK);
    world
}

fn chart(world: &World, mode: &MinimapMode) -> MinimapImage {
    MinimapJob::of(world, mode).draw(&mut NodeColours::default(), &Library::default())
}

fn color_at(chart: &MinimapImage, x: f32, z: f32) -> [u8; 3] {
    let share = (vec2(x, z) - chart.corner) * vec2(1.0, -1.0) / chart.span;
    let at = (share * chart.image.width() as f32).as_uvec2();
    let [red, green, blue, _] = chart.image[(at.x, at.y)].0;
    [red, green, blue]
}

#[test]
fn the_surface_has_its_top_nodes_colours_in_relief() {
    let chart = chart(&meadow(), &mode(Surface));
    assert_eq!(color_at(&chart, 9.0, 9.0), [0, 200, 0]);
    assert_eq!(color_at(&chart, 3.0, 5.0), [118, 0, 0]);
    assert_eq!(color_at(&chart, 4.0, 5.0), [0, 182, 0]);
    assert_eq!(color_at(&chart, -9.0, 5.0), [16, 18, 22]);
}

#[test]
fn the_radar_counts_open_cells_near_the_player() {
    let mut world = meadow();
    let near = chart(&world, &mode(Radar));
    assert_eq!(color_at(&near, 9.0, 9.0), [0, 160, 0]);
    assert_eq!(color_at(&near, 3.0, 5.0), [0, 152, 0]);
    world.body.position.y = -16.0;
    assert_eq!(color_at(&chart(&world, &mode(Radar)), 9.0, 9.0), [0; 3]);
}

#[test]
fn a_texture_lies_around_the_origin_wherever_the_player_is() {
    let mut mode = MinimapMode {
        texture: "[fill:8x8:#00f^[fill:4x4:4,0:#f00".into(),
        scale: 10,
        ..mode(Texture)
    };
    let mut world = meadow();
    world.body.position = Vec3::new(-95.0, 0.0, 133.0);
    let drawn = chart(&world, &mode);
    assert_eq!(color_at(&drawn, 25.0, 25.0), [255, 0, 0]);
    assert_eq!(color_at(&drawn, 25.0, -25.0), [0, 0, 255]);
    assert_eq!(color_at(&drawn, 55.0, 25.0), [16, 18, 22]);
    mode.texture = "gone.png".into();
    assert!(chart(&world, &mode).problem.unwrap().contains("gone.png"));
}

#[test]
fn a_round_map_turns_with_the_player_and_marks_who_asks() {
    let mut world = meadow();
    world.body.yaw = 90.0;
    let west = Vec3::new(-16.0, 0.0, 0.0);
    let objects = [(west, true), (-west, false), (west * 3.0, true)];
    for (id, (position, show_on_minimap)) in (1..).zip(objects) {
        let properties = ObjectProperties {
            show_on_minimap,
            ..ObjectProperties::default()
        };
        world.objects.add(NewObject {
            id,
            name: String::new(),
            is_player: false,
            position,
            rotation: Vec3::ZERO,
            hp: 1,
            messages: vec![ObjectMessage::Properties(properties.into())],
        });
    }
    for (is_round, spot) in [(true, vec2(0.0, -0.25)), (false, vec2(-0.25, 0.0))] {
        let window = MinimapWindow::new(&world, &mode(Surface), is_round);
        let markers = window.markers(&world, &mode(Surface));
        assert!(markers.len() == 1 && markers[0].abs_diff_eq(spot, 1e-5));
        assert!(window.place(spot).abs_diff_eq(Vec2::X * -16.0, 1e-4));
    }
}

#[test]
fn the_key_steps_through_the_modes_that_are_allowed() {
    let (mut modes, mut screen) = (Modes::default(), Screen::default());
    let mut walk = |screen: &Screen, steps| {
        let step = |_| {
            modes.step(screen);
            modes.current(screen).kind
        };
        Vec::from_iter((0..steps).map(step))
    };
    assert_eq!(walk(&screen, 4), [Surface, Surface, Surface, Radar]);
    screen.flags.0 &= !HudFlags::MINIMAP_RADAR.0;
    assert_eq!(walk(&screen, 4), [Surface, Surface, Surface, Off]);
    screen.change(ScreenChange::Minimap(vec![mode(Radar)], 0));
    assert_eq!(walk(&screen, 2), [Off, Off]);
    screen.change(ScreenChange::Minimap(Vec::new(), 9));
    assert_eq!(walk(&screen, 1), [Off]);

    let named = MinimapMode {
        label: "Atlas".into(),
        ..mode(Texture)
    };
    screen.change(ScreenChange::Minimap(vec![named, mode(Surface)], 1));
    assert_eq!(modes.current(&screen).kind, Surface);
    assert_eq!(modes.step(&screen), "Atlas");
}
