use glam::Vec3;
use overseer_hud::{AnimatedImage, Icon};
use overseer_media::Library;
use overseer_world::{
    Aabb, AlphaMode, DrawType, ItemDef, ItemDefs, ItemKind, NodeBox, NodeDef, NodeDefs,
    TileAnimation,
};

use crate::stack;

const WHITE: &str = "[fill:2x2:#fff";
const RED_THEN_BLUE: &str = "[fill:2x4:#f00^[fill:2x2:0,2:#00f";
const TWO_FRAMES: TileAnimation = TileAnimation::Vertical {
    aspect_w: 1,
    aspect_h: 1,
    length: 3.0,
};

fn draw(item: ItemDef, node: Option<NodeDef>, meta: &[(&str, &str)]) -> AnimatedImage {
    let icon = Icon::of(&stack(&item.name, meta), 40.0);
    let items = ItemDefs::new(vec![item], Default::default());
    let nodes = NodeDefs::new(node.map(|node| (7, node)));
    icon.draw(&items, &nodes, &Library::default())
}

fn draw_node(node: NodeDef, meta: &[(&str, &str)]) -> AnimatedImage {
    let item = ItemDef {
        kind: ItemKind::Node,
        ..ItemDef::new(&node.name, "")
    };
    draw(item, Some(node), meta)
}

fn pixel(image: &AnimatedImage, x: u32, y: u32) -> [u8; 4] {
    image.frames[0][(x, y)].0
}

#[test]
fn an_image_is_tinted_and_its_overlay_is_not() {
    let mut item = ItemDef::new("rag", WHITE);
    item.inventory_overlay.name = "[fill:2x1:#0000^[fill:1x1:1,0:#fff".into();
    item.color = [255, 0, 0, 255];
    item.palette = "[fill:2x1:#00f^[fill:1x1:1,0:#0f0".into();
    for (meta, left) in [
        (&[][..], [255, 0, 0, 255]),
        (&[("palette_index", "200")], [0, 255, 0, 255]),
        (
            &[("palette_index", "1"), ("color", "cyan")],
            [0, 255, 255, 255],
        ),
        (&[("inventory_image", "[fill:1x1:#800")], [136, 0, 0, 255]),
    ] {
        let image = draw(item.clone(), None, meta);
        assert_eq!(
            [pixel(&image, 5, 5), pixel(&image, 35, 5)],
            [left, [255; 4]]
        );
        assert_eq!(image.problems, [""; 0]);
    }
}

#[test]
fn only_what_shows_makes_another_icon() {
    let plain = Icon::of(&stack("pick", &[]), 48.0);
    let worn = stack("pick 5 900", &[("description", "Old")]);
    assert_eq!(Icon::of(&worn, 48.2), plain);
    assert_ne!(Icon::of(&stack("pick", &[("color", "red")]), 48.0), plain);
}

#[test]
fn a_cube_shows_its_top_its_south_and_its_east() {
    let mut node = NodeDef::solid("dice", WHITE);
    for (side, color) in [(0, "#f00"), (5, "#0f0"), (2, "#00f")] {
        node.tiles[side].name = format!("[fill:1x1:{color}");
    }
    let image = draw_node(node, &[]);
    assert_eq!(pixel(&image, 20, 8), [245, 0, 0, 255]);
    assert_eq!(pixel(&image, 10, 25), [0, 180, 0, 255]);
    assert_eq!(pixel(&image, 30, 25), [0, 0, 180, 255]);
    assert_eq!(pixel(&image, 2, 2)[3], 0);
}

#[test]
fn a_node_has_its_real_shape_and_its_stacks_colour() {
    let half = Aabb {
        min: Vec3::splat(-0.5),
        max: Vec3::new(0.5, 0.0, 0.5),
    };
    let slab = NodeDef {
        draw_type: DrawType::NodeBox,
        node_box: NodeBox::Fixed(vec![half]),
        ..NodeDef::solid("slab", WHITE)
    };
    let image = draw_node(slab, &[("color", "#ff0")]);
    assert_eq!(pixel(&image, 20, 8)[3], 0);
    assert_eq!(pixel(&image, 20, 20), [245, 245, 0, 255]);
}

#[test]
fn a_plant_is_a_slanted_card_without_shade() {
    let plant = NodeDef {
        draw_type: DrawType::Plantlike,
        ..NodeDef::solid("plant", WHITE)
    };
    let image = draw_node(plant, &[]);
    assert_eq!([pixel(&image, 8, 2), pixel(&image, 31, 37)], [[255; 4]; 2]);
    assert_eq!([pixel(&image, 31, 2), pixel(&image, 8, 37)], [[0; 4]; 2]);
}

#[test]
fn a_translucent_node_has_no_seams() {
    let glass = NodeDef {
        alpha: AlphaMode::Blend,
        ..NodeDef::solid("glass", "[fill:1x1:#ffffff80")
    };
    let image = draw_node(glass, &[]);
    for (x, y) in (6..34).flat_map(|x| (12..28).map(move |y| (x, y))) {
        assert_eq!(pixel(&image, x, y)[3], 128, "at {x}, {y}");
    }
}

#[test]
fn animated_images_and_tiles_play() {
    let mut item = ItemDef::new("lamp", RED_THEN_BLUE);
    item.inventory_image.animation = TWO_FRAMES;
    let mut node = NodeDef::solid("lava", RED_THEN_BLUE);
    node.tiles[0].animation = TWO_FRAMES;
    for image in [draw(item, None, &[]), draw_node(node, &[])] {
        let is_red = |frame: &overseer_media::RgbaImage| frame[(20, 8)][0] > 200;
        assert_eq!(
            Vec::from_iter(image.frames.iter().map(is_red)),
            [true, false]
        );
        assert_eq!(image.frame_seconds, 1.5);
    }
}

#[test]
fn a_missing_image_is_reported_and_an_unknown_item_is_not() {
    let image = draw(ItemDef::new("ghost", "gone.png"), None, &[]);
    assert!(
        image.problems[0].contains("gone.png"),
        "{:?}",
        image.problems
    );
    assert_eq!(image.sources, ["gone.png"]);

    let (items, nodes) = (ItemDefs::default(), NodeDefs::default());
    let huge = Icon::of(&stack("nobody:knows", &[]), 1e9);
    let image = huge.draw(&items, &nodes, &Library::default());
    assert_eq!(image.sources, ["unknown_item.png"]);
    assert_eq!((image.frames[0].width(), image.problems.len()), (512, 0));
}
