use std::sync::Arc;

use glam::{IVec2, IVec3, UVec2, Vec3, Vec4};
use overseer_entities::{
    Appearance, DamageFlash, MaterialImages, Nametag, Shape, SpriteAnimator, light_on,
};
use overseer_media::{Library, Override, Target};
use overseer_world::{
    Block, DrawType, ItemDef, ItemDefs, ItemKind, Node, NodeDef, NodeDefs, Param2Kind, Sprite,
    TileAnimation, Translations, Visual, World,
};

use crate::object;

fn textures(appearance: &Appearance, slots: usize) -> Vec<String> {
    let materials = (0..slots).filter_map(|slot| appearance.material(slot));
    materials.map(|material| material.picture.texture).collect()
}

fn world() -> World {
    let mut flag = ItemDef::new("flag", "[fill:2x8:white");
    flag.inventory_image.animation = TileAnimation::Vertical {
        aspect_w: 1,
        aspect_h: 1,
        length: 2.0,
    };
    flag.inventory_overlay.name = "[fill:1x1:blue".into();
    flag.wield_image.name = "held.png".into();
    flag.wield_scale = Vec3::new(2.0, 1.0, 1.0);
    flag.palette = "[fill:2x1:red^[fill:1x1:1,0:lime".into();
    let node = |name| ItemDef {
        kind: ItemKind::Node,
        ..ItemDef::new(name, "icon.png")
    };
    let sign = NodeDef {
        draw_type: DrawType::NodeBox,
        param2_kind: Param2Kind::ColorWallmounted,
        visual_scale: 2.0,
        ..NodeDef::solid("sign", "sign.png")
    };
    let fern = NodeDef {
        draw_type: DrawType::Plantlike,
        ..NodeDef::solid("fern", "fern.png")
    };
    let mut world = World::default();
    world.items = Arc::new(ItemDefs::new(
        vec![flag, node("sign"), node("fern")],
        [].into(),
    ));
    world.defs = Arc::new(NodeDefs::new([(1, sign), (2, fern)]));
    world
}

fn item(visual: Visual, name: &str, meta: &[(&str, &str)], overrides: &[Override]) -> Appearance {
    let mut item = object(visual, &[]);
    let pairs = meta
        .iter()
        .map(|(key, value)| format!("{key}\\u0002{value}\\u0003"));
    item.properties.wield_item = format!("{name} 1 0 \"\\u0001{}\"", String::from_iter(pairs));
    Appearance::of(&item, &world(), overrides, false).expect("a look")
}

fn paint(appearance: &Appearance, slot: usize) -> MaterialImages {
    MaterialImages::mix(
        &appearance.material(slot).expect("a coat"),
        &Library::default(),
    )
}

#[test]
fn modifiers_follow_each_texture_and_missing_ones_fall_back() {
    for (visual, expected) in [
        (Visual::Mesh, ["a^m^d", "b^m^d", "b^m^d"]),
        (Visual::Cube, ["a^m^d", "b^m^d", "no_texture.png^m^d"]),
    ] {
        let mut object = object(visual, &["a", "b"]);
        object.texture_modifier = "^m".into();
        object.properties.damage_texture_modifier = "^d".into();
        let appearance = Appearance::of(&object, &world(), &[], true).expect("a look");
        assert_eq!(textures(&appearance, 3), expected);
        object.properties.textures[0].clear();
        object.texture_modifier.clear();
        let appearance = Appearance::of(&object, &world(), &[], false).expect("a look");
        assert_eq!(paint(&appearance, 0).image.as_raw(), &[0, 0, 0, 255]);
        object.properties.is_visible = false;
        assert_eq!(Appearance::of(&object, &world(), &[], false), None);
    }
}

#[test]
fn a_mesh_without_a_model_name_is_not_drawn() {
    let mut object = object(Visual::Mesh, &[]);
    object.properties.mesh.clear();
    assert_eq!(Appearance::of(&object, &world(), &[], false), None);
}

#[test]
fn an_item_shows_the_image_that_its_visual_and_kind_choose() {
    for (visual, name, texture) in [
        (Visual::WieldItem, "flag", "held.png"),
        (Visual::Item, "flag", "[fill:2x8:white"),
        (Visual::Item, "fern", "fern.png"),
        (Visual::Item, "nothing", "unknown_item.png"),
    ] {
        assert_eq!(textures(&item(visual, name, &[], &[]), 1), [texture]);
    }
    assert_eq!(
        item(Visual::Item, "flag", &[], &[]).scale,
        Vec3::new(8.0, 4.0, 4.0)
    );
}

#[test]
fn a_texture_pack_replaces_an_items_image_but_not_a_stacks() {
    let rules = [Override {
        name: "flag".into(),
        targets: vec![Target::Wield],
        texture: "pack.png".into(),
        world_scale: None,
    }];
    let own = [("wield_image", "own.png")];
    assert_eq!(
        textures(&item(Visual::WieldItem, "flag", &[], &rules), 1),
        ["pack.png"]
    );
    assert_eq!(
        textures(&item(Visual::WieldItem, "flag", &own, &rules), 1),
        ["own.png"]
    );
}

#[test]
fn an_items_colour_tints_its_image_and_not_its_overlay() {
    for (meta, tint) in [
        (&[("palette_index", "127")][..], [255, 0, 0]),
        (&[("palette_index", "128")], [0, 255, 0]),
        (
            &[("palette_index", "128"), ("color", "#123456")],
            [0x12, 0x34, 0x56],
        ),
        (&[], [255; 3]),
    ] {
        let appearance = item(Visual::Item, "flag", meta, &[]);
        assert_eq!(
            [paint(&appearance, 0).tint, paint(&appearance, 1).tint],
            [tint, [255; 3]]
        );
    }
    let frames = paint(&item(Visual::Item, "flag", &[], &[]), 0).frames;
    assert_eq!(
        (frames.size, frames.grid, frames.seconds),
        (UVec2::splat(2), UVec2::new(1, 4), 0.5)
    );
}

#[test]
fn a_node_item_hangs_on_a_wall_in_its_stacks_colour() {
    let appearance = item(Visual::Item, "sign", &[("palette_index", "43")], &[]);
    assert_eq!(
        appearance.shape,
        Shape::Node(Node {
            param2: 40 + 4,
            ..Node::new(1)
        })
    );
    assert_eq!(appearance.scale, Vec3::splat(1.5));
}

#[test]
fn a_missing_texture_is_a_chequer_and_a_problem() {
    let paint = paint(&item(Visual::WieldItem, "flag", &[], &[]), 0);
    assert_eq!(paint.image, overseer_media::placeholder());
    assert!(
        paint
            .problem
            .is_some_and(|line| line.starts_with("texture \"held.png\""))
    );
}

#[test]
fn a_sprite_plays_down_its_sheet_and_turns_along_it() {
    let mut sprite = object(Visual::Sprite, &[]);
    sprite.properties.sprite_grid = IVec2::new(8, 4);
    sprite.properties.initial_sprite = IVec2::new(2, 3);
    let mut player = SpriteAnimator::default();
    assert_eq!(
        player.advance(&sprite, 1.0, Vec3::X),
        Vec4::new(0.25, 0.75, 0.125, 0.25)
    );
    sprite.sprite = Some(Sprite {
        start: IVec2::ONE,
        frames: 2,
        frame_length: 1.0,
        by_view_angle: true,
    });
    for (yaw, sight, cell) in [
        (0.0, Vec3::NEG_X, [1.0, 1.0]),
        (0.0, Vec3::NEG_Z, [2.0, 2.0]),
        (0.0, Vec3::X, [3.0, 1.0]),
        (0.0, Vec3::Z, [4.0, 2.0]),
        (90.0, Vec3::Z, [3.0, 1.0]),
        (0.0, Vec3::NEG_Y, [5.0, 2.0]),
        (0.0, Vec3::Y, [6.0, 1.0]),
    ] {
        sprite.rotation.y = yaw;
        let shown = player.advance(&sprite, 1.0, sight);
        assert_eq!([shown.x * 8.0, shown.y * 4.0], cell);
    }
}

#[test]
fn a_flash_lasts_longer_for_more_damage_and_death_has_none() {
    let (mut flash, mut object) = (DamageFlash::default(), object(Visual::Cube, &[]));
    for (hp, seconds, is_hurt) in [
        (90, 0.0, false),
        (89, 0.0, true),
        (89, 0.06, false),
        (85, 0.0, true),
        (85, 0.24, true),
        (85, 0.02, false),
        (5, 0.0, true),
        (5, 1.0, false),
        (0, 0.0, false),
    ] {
        object.hp = hp;
        assert_eq!(
            flash.advance(&object, seconds),
            is_hurt,
            "at {hp} after {seconds}"
        );
    }
}

#[test]
fn light_is_the_best_in_the_box_plus_the_glow() {
    let mut world = world();
    let air = |param1| Node {
        param1,
        ..Node::AIR
    };
    world
        .map
        .insert(IVec3::ZERO, Arc::new(Block::filled(air(0x12))));
    world.map.set_node(IVec3::new(5, 6, 5), air(0x39));
    let mut properties = object(Visual::Cube, &[]).properties;
    properties.collision_box.max = Vec3::Y;
    let map = Some(&world.map);
    for (glow, at, map, levels) in [
        (0, 5.0, map, [9, 3]),
        (0, 8.0, map, [2, 1]),
        (10, 5.0, map, [15, 13]),
        (-1, 8.0, map, [15, 15]),
        (0, 99.0, map, [15, 0]),
        (2, 8.0, None, [15, 2]),
    ] {
        properties.glow = glow;
        assert_eq!(
            light_on(&properties, Vec3::splat(at), map, &world.defs),
            levels
        );
    }
}

#[test]
fn a_nametag_is_translated_coloured_and_bounded() {
    let mut translations = Translations::default();
    translations.add("m", "Cow", "Kuh");
    let mut cow = object(Visual::Mesh, &[]);
    cow.name = "ana".into();
    assert_eq!(Nametag::of(&cow, &translations), None);
    cow.is_player = true;
    let (white, red) = ([255; 4], [255, 0, 0, 255]);
    let mut tag = |text: &str| {
        cow.properties.nametag = text.into();
        Nametag::of(&cow, &translations).expect("a tag")
    };
    assert_eq!(tag("").lines, [[("ana".into(), white)]]);
    assert_eq!(tag("").background, [50; 4]);
    assert_eq!(
        tag("\x1b(T@m)Cow\x1bE [b]\x1b(c@red)a\nb").lines,
        [
            vec![("Kuh [b]".into(), white), ("a".into(), red)],
            vec![("b".into(), red)]
        ]
    );
    let long = tag(&"x".repeat(5000));
    assert_eq!((long.lines[0][0].0.len(), long.is_cut), (1024, true));
    let motley = tag(&"\x1b(c@red)a\x1b(c@blue)b".repeat(100));
    assert_eq!((motley.lines[0].len(), motley.is_cut), (64, true));

    cow.properties.nametag_scales = true;
    let far = Nametag::of(&cow, &translations).expect("a tag");
    assert_eq!(
        (far.font_size, far.scale(2.0), far.scale(7.0)),
        (51, 1.0, 0.5)
    );
    cow.properties.nametag_color[3] = 0;
    assert_eq!(Nametag::of(&cow, &translations), None);
}
