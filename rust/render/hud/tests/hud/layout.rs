use glam::{Vec2, Vec3, vec2};
use overseer_hud::{DrawCommand, Layout, Rect, StyledText};
use overseer_world::{Hud, HudKind, InventoryList, ItemStack, Update, World};

use crate::rect;

const SCREEN: Vec2 = vec2(800.0, 600.0);

fn hud(kind: HudKind) -> Hud {
    Hud {
        kind,
        position: vec2(0.5, 0.5),
        text: "a.png".into(),
        scale: Vec2::ONE,
        ..Hud::default()
    }
}

fn world(slots: usize) -> World {
    let mut world = World::default();
    let items = (1..=slots).map(|count| ItemStack::parse(&format!("dirt {count}")));
    let list = InventoryList {
        width: 0,
        items: items.collect(),
    };
    world.apply(Update::Inventory(vec![("main".into(), Some(list))]));
    world
}

/// Every texture is 20 by 10, and the camera looks along z with 10 pixels to a node.
fn lay_out(hud: &Hud, world: &World, scale: f32, heading: f32) -> Option<Vec<DrawCommand>> {
    let project = |at: Vec3| (at.z > 0.0).then(|| SCREEN / 2.0 + vec2(at.x, -at.y) * 10.0);
    let layout = Layout {
        world,
        screen: SCREEN,
        scale,
        heading,
        project: &project,
        measure: &|texture| (texture != "slow.png").then_some(vec2(20.0, 10.0)),
    };
    layout.marks(hud)
}

fn marks(hud: &Hud) -> Vec<DrawCommand> {
    lay_out(hud, &world(32), 1.0, 0.0).unwrap_or_default()
}

fn images(marks: &[DrawCommand]) -> Vec<(&str, Rect, Rect)> {
    let images = marks.iter().filter_map(|mark| match mark {
        DrawCommand::Image {
            texture,
            rect,
            part,
        } => Some((texture.as_str(), *rect, *part)),
        _ => None,
    });
    images.collect()
}

fn slots(marks: &[DrawCommand]) -> Vec<(u16, Vec2)> {
    let slots = marks.iter().filter_map(|mark| match mark {
        DrawCommand::Stack(stack, rect) => Some((stack.count, rect.corner)),
        _ => None,
    });
    slots.collect()
}

fn words(hud: &Hud) -> (StyledText, Vec2) {
    match marks(hud).as_slice() {
        [DrawCommand::Text(words, at)] => (words.clone(), *at),
        other => panic!("{other:?} is not one text"),
    }
}

#[test]
fn an_image_is_scaled_aligned_and_offset() {
    let mut image = Hud {
        scale: vec2(2.0, 3.0),
        alignment: vec2(-1.0, 1.0),
        offset: vec2(5.0, -7.0),
        ..hud(HudKind::Image)
    };
    assert_eq!(images(&marks(&image))[0].1, rect(365.0, 293.0, 40.0, 30.0));
    let doubled = lay_out(&image, &world(0), 2.0, 0.0).unwrap();
    assert_eq!(images(&doubled)[0].1, rect(330.0, 286.0, 80.0, 60.0));

    (image.scale, image.alignment, image.offset) = (vec2(-100.0, -50.0), Vec2::ZERO, Vec2::ZERO);
    assert_eq!(images(&marks(&image))[0].1, rect(0.0, 150.0, 800.0, 300.0));
    image.text = "slow.png".into();
    assert_eq!(lay_out(&image, &world(0), 1.0, 0.0), None);
    image.text.clear();
    assert_eq!(lay_out(&image, &world(0), 1.0, 0.0), Some(Vec::new()));
}

#[test]
fn text_takes_its_style_size_and_colour() {
    let mut text = Hud {
        text: r"a\;b\\".into(),
        number: 0x10_20_30,
        style: 5,
        size: vec2(2.0, 0.0),
        alignment: vec2(1.0, -1.0),
        offset: vec2(3.0, 4.0),
        ..hud(HudKind::Text)
    };
    let (shown, at) = words(&text);
    assert_eq!((shown.text.as_str(), shown.size), (r"a;b\", 32));
    assert_eq!(shown.face.file_stem(), "mono_bold");
    assert_eq!((shown.pivot, at), (vec2(0.0, 1.0), vec2(403.0, 304.0)));
    assert_eq!(shown.color, [0x10, 0x20, 0x30, 255]);
    text.number |= 0x80 << 24;
    assert_eq!(words(&text).0.color[3], 0x80);
}

#[test]
fn a_statbar_shares_its_odd_icon_with_the_off_texture() {
    let mut bar = Hud {
        text2: "off.png".into(),
        number: 3,
        item: 7,
        size: vec2(24.0, 24.0),
        ..hud(HudKind::Statbar)
    };
    let (left, right) = (rect(0.0, 0.0, 0.5, 1.0), rect(0.5, 0.0, 0.5, 1.0));
    let expected = [
        ("a.png", rect(400.0, 300.0, 24.0, 24.0), Rect::WHOLE),
        ("a.png", rect(424.0, 300.0, 12.0, 24.0), left),
        ("off.png", rect(436.0, 300.0, 12.0, 24.0), right),
        ("off.png", rect(448.0, 300.0, 24.0, 24.0), Rect::WHOLE),
        ("off.png", rect(472.0, 300.0, 12.0, 24.0), left),
    ];
    assert_eq!(images(&marks(&bar)), expected);

    (bar.text2, bar.size) = (String::new(), Vec2::ZERO);
    for (direction, half) in [
        (1, rect(390.0, 300.0, 10.0, 10.0)),
        (2, rect(400.0, 310.0, 20.0, 5.0)),
        (3, rect(400.0, 295.0, 20.0, 5.0)),
    ] {
        bar.direction = direction;
        let marks = marks(&bar);
        assert_eq!((marks.len(), images(&marks)[1].1), (2, half));
    }
    bar.number = (-4_i32).cast_unsigned();
    assert_eq!(marks(&bar), []);
}

#[test]
fn an_inventory_runs_in_each_direction() {
    let mut row = Hud {
        text: "main".into(),
        number: 2,
        alignment: Vec2::ONE,
        ..hud(HudKind::Inventory)
    };
    let (first, right, below) = (vec2(404.0, 304.0), vec2(460.0, 304.0), vec2(404.0, 360.0));
    let orders = [
        [first, right],
        [right, first],
        [first, below],
        [below, first],
    ];
    for (direction, [one, two]) in (0..).zip(orders) {
        row.direction = direction;
        assert_eq!(slots(&marks(&row)), [(1, one), (2, two)]);
    }
    row.text = "missing".into();
    assert_eq!(marks(&row), []);
}

#[test]
fn the_hotbar_wears_its_images_and_wraps_when_too_wide() {
    let hotbar = Hud {
        position: vec2(0.5, 1.0),
        alignment: vec2(0.0, -1.0),
        offset: vec2(0.0, -4.0),
        ..hud(HudKind::Hotbar)
    };
    let mut world = world(32);
    world.screen.hotbar_image = "bar.png".into();
    world.screen.hotbar_selected_image = "chosen.png".into();
    world.wield_index = 1;
    let marks = lay_out(&hotbar, &world, 1.0, 0.0).unwrap();
    let expected = [
        ("bar.png", rect(174.0, 538.0, 452.0, 60.0), Rect::WHOLE),
        ("chosen.png", rect(228.0, 536.0, 64.0, 64.0), Rect::WHOLE),
    ];
    assert_eq!(images(&marks), expected);
    assert_eq!(slots(&marks).len(), 8);

    world.screen.hotbar_size = 16;
    let wrapped = slots(&lay_out(&hotbar, &world, 1.0, 0.0).unwrap());
    assert_eq!(wrapped[0], (1, vec2(180.0, 492.0)));
    assert_eq!(wrapped[8], (9, vec2(180.0, 544.0)));
}

#[test]
fn a_waypoint_tells_its_distance_and_hides_behind_the_camera() {
    let mut waypoint = Hud {
        name: "Home".into(),
        text: " m".into(),
        world_position: Vec3::new(3.0, 0.0, 7.0),
        ..hud(HudKind::Waypoint)
    };
    assert_eq!(words(&waypoint).1, vec2(430.0, 300.0));
    for (item, text) in [
        (0, "Home\n7.6 m"),
        (1, "Home"),
        (2, "Home\n7 m"),
        (4, "Home\n7.33333 m"),
    ] {
        waypoint.item = item;
        assert_eq!(words(&waypoint).0.text, text);
    }
    waypoint.kind = HudKind::ImageWaypoint;
    let rect = images(&marks(&waypoint))[0].1;
    assert_eq!(rect.corner.midpoint(rect.end()), vec2(430.0, 300.0));
    waypoint.world_position.z = -7.0;
    assert_eq!(marks(&waypoint), []);
}

#[test]
fn a_compass_turns_or_slides_either_way() {
    let mut compass = Hud {
        size: vec2(80.0, 40.0),
        number: 30,
        ..hud(HudKind::Compass)
    };
    let window = rect(360.0, 280.0, 80.0, 40.0);
    let mut facing_60 = |direction| {
        compass.direction = direction;
        lay_out(&compass, &world(0), 1.0, 60.0).unwrap()
    };
    let turned = |degrees: f32| {
        [DrawCommand::Turned(
            "a.png".into(),
            window,
            degrees.to_radians(),
        )]
    };
    assert_eq!(facing_60(0), turned(-90.0));
    assert_eq!(facing_60(1), turned(90.0));
    let piece = |from: f32, to: f32| rect(from, 0.0, to - from, 1.0);
    let expected = [
        ("a.png", window.part(piece(0.0, 0.25)), piece(0.75, 1.0)),
        ("a.png", window.part(piece(0.25, 1.0)), piece(0.0, 0.75)),
    ];
    assert_eq!(images(&facing_60(2)), expected);
    assert_eq!(images(&facing_60(3))[0].2, piece(0.25, 1.0));
}

#[test]
fn a_minimap_sized_by_the_screen_is_square() {
    let minimap = Hud {
        position: Vec2::X,
        size: vec2(0.0, -25.0),
        alignment: vec2(-1.0, 1.0),
        offset: vec2(-10.0, 10.0),
        ..hud(HudKind::Minimap)
    };
    let expected = DrawCommand::Minimap(rect(640.0, 10.0, 150.0, 150.0));
    assert_eq!(marks(&minimap), [expected]);
}

#[test]
fn wild_numbers_give_a_bounded_list_of_finite_marks() {
    use HudKind::*;
    const FLOATS: [f32; 9] = [0.0, 1.0, 1.0, 0.5, -1.0, 40.0, 1e-3, 3e38, f32::NAN];
    const COUNTS: [u32; 7] = [0, 1, 2, 3, 99_999, i32::MAX as u32, u32::MAX];
    let kinds = [
        Image, Text, Statbar, Inventory, Waypoint, Compass, Minimap, Hotbar,
    ];
    let (mut random, world, mut drawn) = (fastrand::Rng::with_seed(7), world(32), 0);
    for kind in kinds.into_iter().cycle().take(4000) {
        let [position, scale, alignment, offset, size] =
            [(); 5].map(|()| Vec2::from([(); 2].map(|()| FLOATS[random.usize(..FLOATS.len())])));
        let [number, item, direction] = [(); 3].map(|()| COUNTS[random.usize(..COUNTS.len())]);
        let hud = Hud {
            text: "main".into(),
            text2: "off.png".into(),
            world_position: offset.extend(size.x),
            position,
            scale,
            alignment,
            offset,
            size,
            number,
            item,
            direction,
            ..hud(kind)
        };
        let marks = lay_out(&hud, &world, 1.0, 45.0).unwrap();
        assert!(marks.len() <= 1025, "{hud:?}");
        for (_, rect, part) in images(&marks) {
            assert!(rect.is_drawable() && part.end().is_finite(), "{hud:?}");
        }
        drawn += usize::from(!marks.is_empty());
    }
    assert!(drawn > 100, "only {drawn} drew anything");
}

#[test]
fn a_long_texture_string_is_repeated_less() {
    let bar = Hud {
        text: "x".repeat(1 << 15),
        number: 2000,
        size: Vec2::ONE,
        ..hud(HudKind::Statbar)
    };
    assert_eq!(marks(&bar).len(), 32);
}
