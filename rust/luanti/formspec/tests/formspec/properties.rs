//! What holds for any text and any input. Each case has its seed.

use fastrand::Rng;
use glam::Vec2;
use overseer_formspec::MouseButton::{Left, Middle, Right, WheelDown, WheelUp};
use overseer_formspec::{Click, DrawCommand, Effect, Key, Window};
use overseer_world::{InventoryAction, Location};

use crate::fixture::{Fixture, HEAD, source};
use crate::slots;

const ELEMENTS: [&str; 36] = [
    "container[1,1]button[0,0;2,1;a;A]container_end[]",
    "scroll_container[1,1;5,5;s;vertical;0.1;1]field[0,7;2,1;g;G;]list[context;main;0,0;2,2]scroll_container_end[]",
    "scrollbaroptions[min=-5;max=50;thumbsize=9;arrows=show]scrollbar[7,1;1,5;vertical;s;3]",
    "list[current_player;main;0,0;8,4;0]listring[current_player;main]",
    "list[current_player;craftpreview;3,5;1,1;]list[current_player;craft;5,5;2,2;]listring[]",
    "listcolors[red;#0f0;#00f8;black;white]",
    "tooltip[a;one\ntwo;red;white]",
    "tooltip[0,0;9,9;\x1b(b@red)area]",
    "image[1,1;2,2;a.png;2,2,-2,-2]",
    "image[1,1;a.png]",
    "animated_image[1,1;2,2;film;a.png;4;100;2;3]",
    "model[1,1;4,4;m;a.obj;a.png,b.png;10,20;true;true;0,30;15]",
    "item_image[1,1;1,1;dirt 5]",
    "bgcolor[red;both;blue]",
    "background9[1,1;2,2;a.png;true;4]",
    "pwdfield[1,1;3,1;p;Word]",
    "field[1,2;3,1;f;Name;${x}]field_close_on_enter[f;false]",
    "field[plain;Name;text]",
    "textarea[1,1;3,1;;;some long words that wrap and wrap and wrap and wrap and scroll]",
    "label[1,1;\x1b(c@red)é\x1b(T@d)x\x1bE\ny]",
    "vertlabel[1,1;añb]",
    "hypertext[0,0;4,2;h;<global margin=5 halign=justify><img name=a.png float=right width=40>a b <item name=dirt><big><action name='x'>é y</action></big>\nz]",
    "button_url_exit[5,5;2,1;u;U;https://a.org]",
    "image_button[1,5;2,2;a.png;i;I;true;false;b.png]",
    "item_image_button[3,3;1,1;dirt;d;D]",
    "textlist[0,0;4,1;l;#ff0000a,##b,c,d,e;2;true]",
    "real_coordinates[true]tabheader[0,1;3,1;tabs;one,two,three,four;2;true;false]",
    "style_type[box;colors=red,blue;borderwidths=-2,3]box[1,1;2,2;]",
    "dropdown[1,1;3;pick;a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w;2;true]",
    "checkbox[1,1;c;Tick;true]",
    "tableoptions[opendepth=1;border=false]tablecolumns[tree;color,span=1;image,0=a.png;text,align=center,tooltip=t]table[0,0;9,1;t;0,red,0,a,1,,,b,2,,,c,0,,,d;3]",
    "style[a,i:hovered+focused;bgimg=a.png;bgimg_middle=4;padding=2,2;font=mono;font_size=*2;sound=s]",
    "style_type[list;size=0.5,2;spacing=0]",
    "set_focus[l;true]",
    "allow_close[false]",
    "real_coordinates[false]",
];
const SPLINTERS: [&str; 24] = [
    "[",
    "]",
    ";",
    ",",
    "\\",
    "<",
    ">",
    "=",
    "'",
    "\x1b",
    "\x1b(",
    "\n",
    "\0",
    "é",
    "🦀",
    "-",
    "0",
    "99",
    "1e38",
    "-1e38",
    "1e-38",
    "nan",
    "2147483647",
    "-2147483648",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn sound_form(rng: &mut Rng) -> String {
    let head = pick(
        rng,
        &[
            HEAD,
            "size[8,9]position[0.4,0.6]anchor[0.5,0.5]padding[0.1,0.1]",
            "",
        ],
    );
    head.to_owned() + &String::from_iter((0..rng.usize(1..8)).map(|_| pick(rng, &ELEMENTS)))
}

fn damaged_form(rng: &mut Rng) -> String {
    let mut text = sound_form(rng);
    for _ in 0..rng.usize(..12) {
        let mut start = text.floor_char_boundary(rng.usize(..=text.len()));
        if rng.bool() {
            start += text[start..]
                .find(|next: char| next.is_ascii_digit())
                .unwrap_or(0);
        }
        let end = text.floor_char_boundary(start + rng.usize(..3));
        text.replace_range(start..end, pick(rng, &SPLINTERS));
    }
    text
}

fn any_click(rng: &mut Rng) -> Click {
    Click {
        button: pick(rng, &[Left, Left, Left, Right, Middle, WheelUp, WheelDown]),
        shift: rng.u8(..5) == 0,
        is_double: rng.u8(..5) == 0,
    }
}

fn fumble(fixture: &mut Fixture, rng: &mut Rng) {
    let (frame, click) = (fixture.form.frame(), any_click(rng));
    let at = frame.min + frame.size() * Vec2::new(rng.f32(), rng.f32()).powf(2.0);
    let keys = [
        Key::Enter,
        Key::Escape,
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::End,
        Key::PageUp,
        Key::Letter('b'),
        Key::Next(true),
        Key::Next(false),
        Key::NextTab(false),
        Key::Towards(Vec2::Y),
        Key::Towards(Vec2::NEG_X),
        Key::Click(click),
    ];
    match rng.u8(..16) {
        0..3 => fixture.press(at, click),
        3..6 => fixture.release(click.button),
        6..8 => fixture.point(at),
        8..13 => _ = fixture.key(pick(rng, &keys)),
        13 => fixture.wait(rng.f32()),
        14 => fixture.form.fit(
            Window {
                size: Vec2::new(rng.f32(), rng.f32()) * 2000.0 + 1.0,
                scale: 0.5 + rng.f32() * 3.0,
            },
            &fixture.world,
        ),
        _ => fixture.form.replace(
            source(&damaged_form(rng)),
            fixture.form.window(),
            &fixture.world,
        ),
    }
}

#[test]
fn a_sound_form_has_no_problems() {
    for seed in 0..300 {
        let text = sound_form(&mut Rng::with_seed(seed));
        assert_eq!(Fixture::whole(&text).form.problems(), [""; 0], "{text}");
    }
}

#[test]
fn any_form_under_any_input_draws_only_finite_things() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut fixture = Fixture::whole(&damaged_form(&mut rng));
        fixture.world.send(
            Location::Player,
            &[
                ("main", "dirt 9,sand 99,,dirt 1"),
                ("craft", ","),
                ("craftpreview", "sand 1"),
            ],
        );
        for _ in 0..3 {
            (0..10).for_each(|_| fumble(&mut fixture, &mut rng));
            for mark in fixture.marks() {
                let points = match &mark {
                    DrawCommand::Fill(rect, _)
                    | DrawCommand::Picture(rect, _)
                    | DrawCommand::Stack(rect, _)
                    | DrawCommand::Model(rect, ..)
                    | DrawCommand::Editor(rect, _) => vec![rect.min, rect.max],
                    DrawCommand::Angle(points, ..) => points.to_vec(),
                    DrawCommand::Text(at, ..) => vec![*at],
                };
                assert!(
                    points.iter().all(|point| point.is_finite()),
                    "seed {seed}: {mark:?}"
                );
            }
        }
    }
}

#[test]
fn damage_never_reaches_the_elements_before_it() {
    for seed in 0..500 {
        let fixture = Fixture::whole(&format!(
            "{HEAD}button[1,2;3,4;first;]{}",
            damaged_form(&mut Rng::with_seed(seed))
        ));
        assert_eq!(
            fixture.place("first"),
            [60.0, 120.0, 180.0, 240.0],
            "seed {seed}"
        );
    }
}

#[test]
fn escaped_text_comes_back_as_it_was() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let text = String::from_iter((0..rng.usize(..20)).map(|_| pick(&mut rng, &SPLINTERS)));
        let escape = |next| ["[];,\\$".contains(next).then_some('\\'), Some(next)];
        let escaped = String::from_iter(text.chars().flat_map(escape).flatten());
        let mut fixture = Fixture::new(&format!(
            "field[0,0;1,1;f;;{escaped}]dropdown[0,1;1,1;d;x,{escaped};2]"
        ));
        assert_eq!(
            fixture.key(Key::Up),
            format!("d={text} f={text} key_up=true"),
            "seed {seed}"
        );
    }
}

#[test]
fn no_stroke_makes_or_loses_an_item_or_asks_for_none() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (mut fixture, mut dropped) =
            (slots::open("dirt 60,sand 7,,dirt 80", "sand 99,,dirt 4"), 0);
        let main = (0..4).map(|index| fixture.slot("main", index));
        let spots = Vec::from_iter(
            main.chain((0..3).map(|index| fixture.slot("box", index)))
                .chain([Vec2::ONE]),
        );
        for _ in 0..60 {
            let (at, click) = (pick(&mut rng, &spots), any_click(&mut rng));
            match rng.u8(..4) {
                0 => fixture.press(at, click),
                1 => fixture.form.point(at, click.shift, &fixture.world),
                _ => fixture.release(click.button),
            }
            for effect in fixture.form.take_effects() {
                match effect {
                    Effect::Inventory(InventoryAction::Drop {
                        count: count @ 1.., ..
                    }) => dropped += count,
                    Effect::Inventory(
                        InventoryAction::Move { count: 1.., .. }
                        | InventoryAction::MoveSomewhere { count: 1.., .. },
                    ) => {}
                    // A click outside with an empty hand.
                    Effect::Fields(_) | Effect::Close => {}
                    other => panic!("seed {seed}: {other:?}"),
                }
            }
            let shown = [fixture.shown(), fixture.list("box"), fixture.list("craft")].join(",");
            let total: u16 = shown
                .split([' ', ','])
                .filter_map(|word| word.parse::<u16>().ok())
                .sum();
            assert_eq!(total + dropped, 250, "seed {seed}: {shown}");
        }
    }
}
