use glam::vec2;
use overseer_hud::stack::{count, description, short_description, wear_bar};
use overseer_world::{ItemDef, ItemDefs, ItemKind, ItemStack, Rgba, WearBar};

use crate::{rect, stack};

fn items() -> ItemDefs {
    let pick = ItemDef {
        kind: ItemKind::Tool,
        description: "Pick\nIt digs".into(),
        ..ItemDef::new("pick", "")
    };
    let wand = ItemDef {
        name: "wand".into(),
        wear_bar: Some(Box::new(WearBar {
            blends: true,
            stops: vec![(0.25, [0, 0, 0, 255]), (0.75, [0, 0, 200, 255])],
        })),
        ..pick.clone()
    };
    let defs = vec![pick, wand, ItemDef::new("dirt", "")];
    ItemDefs::new(defs, Default::default())
}

fn bar_color(stack: &ItemStack) -> Option<Rgba> {
    Some(wear_bar(stack, &items(), rect(0.0, 0.0, 48.0, 48.0))?[0].1)
}

#[test]
fn descriptions_come_from_metadata_then_the_item_then_its_name() {
    let items = items();
    let named = stack("pick", &[("description", "Biter\nOld")]);
    assert_eq!(description(&stack("pick", &[]), &items), "Pick\nIt digs");
    assert_eq!(description(&stack("dirt", &[]), &items), "dirt");
    assert_eq!(short_description(&named, &items), "Biter");
    let short = stack("pick", &[("short_description", "P")]);
    assert_eq!(short_description(&short, &items), "P");
}

#[test]
fn a_count_can_be_replaced_and_moved() {
    assert_eq!(count(&stack("dirt", &[])), None);
    let usual = count(&stack("dirt 12", &[]));
    assert_eq!(usual, Some(("12".into(), vec2(1.0, 1.0))));
    let own = stack("dirt", &[("count_meta", "∞"), ("count_alignment", "6")]);
    assert_eq!(count(&own), Some(("∞".into(), vec2(0.5, 0.0))));
}

#[test]
fn a_wear_bar_shrinks_and_reddens() {
    let slot = rect(100.0, 0.0, 48.0, 48.0);
    let [left, used] = wear_bar(&stack("pick 1 32767", &[]), &items(), slot).unwrap();
    assert_eq!(left, (rect(103.0, 42.0, 21.0, 3.0), [255, 201, 0, 255]));
    assert_eq!(used, (rect(124.0, 42.0, 21.0, 3.0), [0, 0, 0, 255]));
    assert_eq!(bar_color(&stack("pick 1 1", &[])), Some([10, 255, 0, 255]));
    assert_eq!(bar_color(&stack("pick", &[])), None);
    assert_eq!(bar_color(&stack("dirt 1 500", &[])), None);
}

#[test]
fn an_item_or_a_stack_may_colour_its_bar() {
    for (wear, blue) in [(1, 200), (32768, 100), (65000, 0)] {
        let wand = stack(&format!("wand 1 {wear}"), &[]);
        assert_eq!(bar_color(&wand), Some([0, 0, blue, 255]));
    }
    let json = r##"{"blend":"constant","color_stops":{"0":"#f00","0.9":"#0f0"}}"##;
    let own = |json| bar_color(&stack("wand 1 32768", &[("wear_color", json)]));
    assert_eq!(own(json), Some([255, 0, 0, 255]));
    assert_eq!(own("{broken"), Some([0, 0, 100, 255]));
}
