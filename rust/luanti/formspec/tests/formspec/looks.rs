//! What is drawn.

use glam::{Vec2, Vec3};
use overseer_formspec::{DrawCommand, Font, Key, ModelPreview, MouseButton, Pose};
use overseer_media::{Model, Rgba, RgbaImage, Surface};

use crate::fixture::{Fixture, HEAD, World, click, source};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn ink(fixture: &Fixture, wanted: &str) -> (Font, [u8; 4]) {
    let found = fixture.marks().into_iter().find_map(|mark| match mark {
        DrawCommand::Text(_, text, font, color) if text.trim() == wanted => Some((font, color)),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("{wanted} is not among {:?}", fixture.texts()))
}

fn fills(fixture: &Fixture) -> Vec<([f32; 4], [u8; 4])> {
    let fill = |mark| match mark {
        DrawCommand::Fill(rect, colors) => Some((fixture.measure(rect), colors[0])),
        _ => None,
    };
    fixture.marks().into_iter().filter_map(fill).collect()
}

#[test]
fn styles_go_from_everything_to_the_name_and_can_be_reset() {
    let fixture = Fixture::new(
        "button[0,0;2,1;a;early]style[c;textcolor=;font_size=*2]style_type[button;textcolor=red;font=mono,bold]
        style_type[*;textcolor=blue;font_size=+4]button_exit[0,1;2,1;b;typed]button[0,2;2,1;c;named]label[0,4;other]",
    );
    let face = |size| Font {
        mono: true,
        bold: true,
        italic: false,
        size,
    };
    assert_eq!(
        ink(&fixture, "early"),
        (
            Font {
                size: 16,
                ..Font::default()
            },
            WHITE
        )
    );
    assert_eq!(ink(&fixture, "typed"), (face(20), RED));
    assert_eq!(ink(&fixture, "named"), (face(32), WHITE));
    assert_eq!(ink(&fixture, "other").1, [0, 0, 255, 255]);
}

#[test]
fn a_button_follows_its_states() {
    let mut fixture = Fixture::new(
        "style[b;bgimg=rest.png;bgimg_hovered=over.png]style[b:focused;bgimg=focus.png]style[b:hovered+pressed;bgimg=down.png]
        image_button[0,0;2,1;face.png;b;;false;false;pushed.png]button[5,5;1,1;last;]",
    );
    assert_eq!(fixture.textures(), ["rest.png", "face.png"]);
    let middle = fixture.rect("b", None).centre();
    fixture.point(middle);
    assert_eq!(fixture.textures(), ["over.png", "face.png"]);
    fixture.press(middle, click(MouseButton::Left));
    assert_eq!(fixture.textures(), ["down.png", "pushed.png"]);
    fixture.point(Vec2::ZERO);
    assert_eq!(fixture.textures(), ["focus.png", "face.png"]);
}

#[test]
fn a_middle_slices_a_picture_and_pads_a_button() {
    let fixture = Fixture::new(
        "style[b;bgimg=a.png;bgimg_middle=4,2;padding=1;content_offset=3,0]image_button[0,0;2,1;face.png;b;]",
    );
    assert_eq!(fixture.pictures()[1].1, [8.0, 3.0, 110.0, 54.0]);
    let sliced = fixture.marks().into_iter().find_map(|mark| match mark {
        DrawCommand::Picture(rect, picture) => Some(picture.slices(Vec2::new(32.0, 16.0), rect)),
        _ => None,
    });
    let sizes = Vec::from_iter(
        sliced
            .iter()
            .flatten()
            .map(|(from, to)| [from.size(), to.size()].map(|size| size.to_array())),
    );
    assert_eq!(
        (sizes.len(), sizes[4], sizes[8]),
        (9, [[24.0, 12.0], [112.0, 56.0]], [[4.0, 2.0], [4.0, 2.0]])
    );
}

#[test]
fn boxes_and_backdrops_take_their_colours() {
    let whole = [-500.0, -200.0, 1600.0, 1000.0];
    assert_eq!(fills(&Fixture::new("bgcolor[;true;red]")), [(whole, RED)]);
    assert_eq!(fills(&Fixture::new("bgcolor[blue;both;red]")).len(), 2);
    let boxes = |body: &str| fills(&Fixture::new(&format!("bgcolor[;neither]{body}")));
    assert_eq!(
        boxes("box[1,1;1,1;red]box[1,1;1,1;#f00f]")
            .iter()
            .map(|fill| fill.1[3])
            .collect::<Vec<_>>(),
        [0x8c, 255]
    );
    assert_eq!(
        boxes("style_type[box;colors=white;bordercolors=red;borderwidths=2,0,-3,0]box[1,1;1,1;]"),
        [
            ([60.0, 60.0, 60.0, 57.0], WHITE),
            ([60.0, 58.0, 60.0, 2.0], RED),
            ([60.0, 117.0, 60.0, 3.0], RED)
        ]
    );
}

#[test]
fn old_versions_are_drawn_by_kind() {
    let body = "size[5,5]image[0,0;1,1;image.png]image_button[0,0;1,1;button.png;b;]background[0,0;1,1;back.png]";
    assert_eq!(
        Fixture::whole(body).textures(),
        ["back.png", "button.png", "image.png"]
    );
    assert_eq!(
        Fixture::whole(&format!("formspec_version[3]{body}")).textures(),
        ["back.png", "image.png", "button.png"]
    );
}

#[test]
fn text_is_translated_and_coloured_but_sent_as_given() {
    let mut world = World::new();
    world.translations.add("mod", "Wand", "Stab");
    let wand = "\x1b(T@mod)Wand\x1bE";
    let text = format!(
        "{HEAD}label[0,1;\x1b(c@red){wand}]dropdown[0,2;3,1;d;{wand}!;1]field[0,4;3,1;f;;{wand}]textlist[0,6;3,3;l;#FF0000x,##y]"
    );
    let mut fixture = Fixture::of(source(&text), world);
    assert_eq!(
        ["Stab", "Stab!", "x", "y"].map(|text| ink(&fixture, text).1),
        [RED, WHITE, RED, WHITE]
    );
    assert!(
        fixture
            .marks()
            .iter()
            .any(|mark| matches!(mark, DrawCommand::Editor(_, editor) if &*editor.text == "Stab"))
    );
    assert_eq!(
        fixture.key(Key::Up),
        format!("d={wand}! f={wand} key_up=true")
    );
}

#[test]
fn a_tables_columns_line_up() {
    let fixture = Fixture::new(
        "tablecolumns[color,span=1;text,align=right;image,1=a.png;indent;text,align=inline;text]
        table[0,0;9,2;t;red,a,1,0,b,c,,long,0,2,dd,e]",
    );
    assert_eq!(
        fixture.texts(),
        [
            "a@28, 2",
            "b@76, 2",
            "c@88, 2",
            "long@4, 26",
            "dd@100, 26",
            "e@120, 26"
        ]
    );
    assert_eq!(
        fixture.pictures(),
        [("a.png".to_owned(), [40.0, 4.0, 32.0, 16.0])]
    );
    assert_eq!([ink(&fixture, "a").1, ink(&fixture, "b").1], [RED, WHITE]);
}

#[test]
fn hypertext_follows_its_tags() {
    let page =
        |markup: &str| Fixture::new(&format!("hypertext[0,0;2,5;h;<global margin=0>{markup}]"));
    assert_eq!(
        page("<center>a</center>\n<right>b</right>c\nd").texts()[..3],
        ["a@56, 0", "b@112, 30", "c@0, 60"]
    );
    assert_eq!(
        page("<justify>aaaaaa bbbbbb cccccc</justify>").texts(),
        ["aaaaaa@0, 0", " @48, 0", "bbbbbb@72, 0", "cccccc@0, 20"]
    );
    assert_eq!(page("<global valign=bottom>a").texts(), ["a@0, 280"]);
    assert_eq!(page("<no> \\\\<b> <").texts(), ["<no> <b> <@0, 0"]);
    let floated = page("<img name=a.png float=left height=8>one two three four five");
    assert_eq!(floated.pictures()[0].1, [0.0, 0.0, 16.0, 8.0]);
    assert_eq!(floated.texts(), ["one two@26, 0", "three four five@0, 20"]);

    let mut styled = page(
        "<tag name=t color=red size=8><t>a<b>b</t>c</b><big><i>d</i></big><action name=x>e</action>",
    );
    let described = |text| {
        (
            ink(&styled, text).0.size,
            ink(&styled, text).0.bold,
            ink(&styled, text).1 == RED,
        )
    };
    assert_eq!(
        ["a", "b", "c", "d", "e"].map(described),
        [
            (8, false, true),
            (8, true, true),
            (16, true, false),
            (24, false, false),
            (16, false, false)
        ]
    );
    styled.point(styled.rect("h", Some(0)).centre());
    assert_eq!(ink(&styled, "e").1, RED);
}

#[test]
fn a_controls_tooltip_waits_and_then_covers_an_areas() {
    let mut fixture = Fixture::new(
        "tooltip[0,0;5,5;area]item_image_button[0,0;1,1;dirt;item;]button[2,0;1,1;b;]tooltip[b;own;red;white]",
    );
    let mut rest_on = |name: &str, seconds| {
        fixture.point(fixture.rect(name, None).centre());
        fixture.wait(seconds);
        fixture.form.tooltip(&fixture.world).unwrap_or_default()
    };
    assert_eq!(
        [rest_on("b", 0.1), rest_on("b", 0.5), rest_on("item", 0.5)],
        ["area", "own", "Some dirt"]
    );
}

#[test]
fn a_form_is_painted_only_when_it_changes() {
    let mut fixture = Fixture::new("animated_image[0,0;1,1;;a.png;4;1000]");
    let mut is_painted_after = |seconds| {
        fixture.wait(seconds);
        fixture.form.paint(&fixture.world).is_some()
    };
    assert_eq!(
        [0.5, 0.25, 0.5, 0.25].map(&mut is_painted_after),
        [true, false, true, false]
    );
}

#[test]
fn a_model_is_seen_from_behind_until_it_is_turned() {
    let square = |slot, z| Surface {
        slot,
        positions: [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| Vec3::new(x, y, z))
            .into(),
        uvs: vec![Vec2::ZERO; 4],
        indices: vec![0, 1, 2, 0, 2, 3],
        ..Surface::default()
    };
    let model = Model {
        surfaces: vec![square(0, 1.0), square(1, -1.0)],
        joints: Vec::new(),
        animations: Vec::new(),
        units_per_node: 1.0,
        approximations: Vec::new(),
    };
    let skins = [RED, WHITE].map(|color| RgbaImage::from_pixel(1, 1, Rgba(color)));
    let seen = |portrait: &ModelPreview, pose: Pose| {
        let picture = portrait.draw(&model, &skins, pose, Vec2::new(40.0, 20.0));
        [picture[(20, 10)].0, picture[(5, 10)].0]
    };
    let mut fixture = Fixture::new("model[0,0;5,5;m;a.obj;a.png,b.png]");
    let look = |fixture: &Fixture| {
        fixture.marks().into_iter().find_map(|mark| match mark {
            DrawCommand::Model(_, portrait, pose) => Some(seen(&portrait, pose)),
            _ => None,
        })
    };
    assert_eq!(look(&fixture), Some([WHITE, [0; 4]]));
    let middle = fixture.rect("m", None).centre();
    fixture.press(middle, click(MouseButton::Left));
    fixture.point(middle + Vec2::X * 180.0);
    assert_eq!(look(&fixture), Some([RED, [0; 4]]));
}
