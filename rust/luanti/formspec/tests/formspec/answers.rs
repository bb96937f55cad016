//! What is sent for each thing that a player does.

use std::collections::HashMap;

use glam::Vec2;
use overseer_formspec::{Click, Key, MouseButton, Source, Window};

use crate::fixture::{Fixture, HEAD, WINDOW, World, click, source};

const TREE: &str = "tablecolumns[tree;text]table[0,0;5,5;t;0,root,1,child,2,leaf,0,other]";

#[test]
fn every_event_carries_the_fields_dropdowns_bars_and_frames() {
    let mut fixture = Fixture::new(
        "field[0,0;2,1;text;;a\\;b]dropdown[0,1;2,1;pick;x,y;2]dropdown[0,5;2,1;nth;x,y;2;true]checkbox[4,1;tick;;true]
        scrollbar[4,2;3,1;horizontal;bar;7]animated_image[4,4;1,1;film;a.png;4;100;2]textlist[4,5;2,2;rows;a;1]button[8,8;1,1;go;Go]",
    );
    fixture.wait(0.25);
    assert_eq!(
        fixture.click("go", None),
        "bar=VAL:7 film=4 go=Go nth=2 pick=y text=a;b"
    );
    assert_eq!(
        fixture.click("tick", None),
        "bar=VAL:7 film=4 nth=2 pick=y text=a;b tick=false"
    );
    assert_eq!(fixture.click("pick", None), "");
    assert_eq!(
        fixture.click("pick", Some(0)),
        "bar=VAL:7 film=4 pick=x text=a;b",
        "no other dropdown"
    );
    assert_eq!(fixture.key(Key::Escape), "quit=true; Close");
}

#[test]
fn a_button_acts_only_if_it_is_let_go_over() {
    let mut fixture = Fixture::new("button[0,0;2,1;under;]box[0,0;1,1;red]image[1,0;1,1;a.png]");
    let corner = fixture.form.frame().min;
    fixture.click_at(corner + 30.0, click(MouseButton::Left));
    assert_eq!(fixture.sent(), "", "a box covers it");
    fixture.press(corner + Vec2::new(90.0, 30.0), click(MouseButton::Left));
    fixture.point(corner + 300.0);
    fixture.release(MouseButton::Left);
    assert_eq!(fixture.sent(), "");
    fixture.click_at(corner + Vec2::new(90.0, 30.0), click(MouseButton::Left));
    assert_eq!(fixture.sent(), "under=", "an image does not");
}

#[test]
fn the_ways_of_closing() {
    let field = "field[0,0;2,1;f;;x]";
    assert_eq!(
        Fixture::new(field).key(Key::Enter),
        "f=x key_enter=true key_enter_field=f quit=true; Close"
    );
    assert_eq!(Fixture::new(field).key(Key::Down), "f=x key_down=true");
    assert_eq!(
        Fixture::new(&format!("{field}field_close_on_enter[f;false]")).key(Key::Enter),
        "f=x key_enter=true key_enter_field=f"
    );
    assert_eq!(Fixture::new("textarea[0,0;2,1;f;;]").key(Key::Enter), "");
    assert_eq!(
        Fixture::new("").key(Key::Enter),
        "key_enter=true quit=true; Close"
    );
    assert_eq!(
        Fixture::whole("field[f;;x]").click("", None),
        "f=x quit=true; Close",
        "Proceed"
    );

    let mut stubborn = Fixture::new(&format!(
        "allow_close[false]{field}image_button_exit[3,3;1,1;a.png;out;]"
    ));
    assert_eq!(stubborn.key(Key::Escape), "f=x try_quit=true");
    assert_eq!(stubborn.click("out", None), "f=x out= quit=true; Close");
}

#[test]
fn only_web_links_are_offered_and_they_cannot_hide_their_host() {
    let press =
        |url: &str| Fixture::whole(&format!("{HEAD}button_url[0,0;2,1;b;;{url}]")).click("b", None);
    assert_eq!(
        press("https://a.org/x y"),
        "open https://a.org/x%20y at a.org; b="
    );
    assert_eq!(
        press("http://a.org@\u{430}.org"),
        "open http://a.org@%D0%B0.org at %D0%B0.org; b="
    );
    for refused in ["file:///etc/passwd", "javascript:1", "https:///path", ""] {
        assert_eq!(press(refused), "b=");
    }
    let mut page = Fixture::new(
        "hypertext[0,0;5,5;h;<action name=a url='https://a.org'>a</action> <action name=\"b c\" url=ftp://b>b</action>]",
    );
    assert_eq!(
        page.click("h", Some(0)),
        "open https://a.org at a.org; h=action:a"
    );
    assert_eq!(page.click("h", Some(1)), "h=action:b c");
}

#[test]
fn tabs_change_by_click_and_by_key_and_scroll_when_many() {
    let mut fixture = Fixture::new(
        "style[t;sound=tick]tabheader[0,0;3,1;t;first,second,third,fourth;1;false;true]",
    );
    assert_eq!(fixture.click("t", Some(0)), "");
    assert_eq!(fixture.click("t", Some(1)), "play tick; t=2");
    assert_eq!(fixture.form.element_rect("t", Some(3)), None);
    fixture.key(Key::NextTab(false));
    assert_eq!(fixture.key(Key::NextTab(false)), "play tick; t=4");
    assert!(fixture.form.element_rect("t", Some(3)).is_some());
}

#[test]
fn a_scrollbar_is_dragged_and_stepped() {
    let mut fixture = Fixture::new(
        "scrollbaroptions[min=10;max=110;smallstep=3;largestep=20]scrollbar[0,0;8,1;horizontal;s;10]",
    );
    let at = |x: f32| Vec2::new(500.0 + x, 230.0);
    fixture.click_at(at(470.0), click(MouseButton::Left));
    assert_eq!(fixture.sent(), "s=CHG:13");
    assert_eq!(fixture.key(Key::PageDown), "s=CHG:33");
    fixture.press(at(240.0), click(MouseButton::Left));
    assert_eq!(fixture.sent(), "s=CHG:60");
    fixture.resend("scrollbaroptions[min=10;max=110]scrollbar[0,0;8,1;horizontal;s;33]");
    fixture.point(at(243.0));
    fixture.point(at(900.0));
    assert_eq!(
        fixture.sent(),
        "s=CHG:61; s=CHG:110",
        "the drag outlasts a new version"
    );
}

#[test]
fn tables_report_rows_columns_and_double_clicks() {
    let mut fixture = Fixture::new(
        "tablecolumns[text,width=10;text,width=20]table[0,0;5,2;t;ant,1,bee,2,cat,3]textlist[0,5;5,2;l;a,b]",
    );
    assert_eq!(fixture.click("t", Some(1)), "t=CHG:2:2");
    assert_eq!(fixture.key(Key::Letter('C')), "t=CHG:3:0");
    assert_eq!(fixture.key(Key::Down), "");
    assert_eq!(fixture.key(Key::Enter), "t=DCL:3:0");
    fixture.click_at(
        fixture.rect("l", Some(1)).centre(),
        Click {
            is_double: true,
            ..click(MouseButton::Left)
        },
    );
    assert_eq!(fixture.sent(), "l=DCL:2");
}

#[test]
fn a_tree_opens_and_stays_open_in_a_new_version() {
    let shown = |fixture: &Fixture| {
        Vec::from_iter((0..4).filter(|row| fixture.form.element_rect("t", Some(*row)).is_some()))
    };
    let mut fixture = Fixture::new(TREE);
    assert_eq!(shown(&fixture), [0, 3]);
    fixture.click_at(
        fixture.rect("t", Some(0)).min + 8.0,
        click(MouseButton::Left),
    );
    assert_eq!(
        (fixture.sent(), shown(&fixture)),
        (String::new(), vec![0, 1, 3])
    );
    fixture.click("t", Some(1));
    fixture.key(Key::Right);
    fixture.resend(&format!("{TREE}label[6,6;new]"));
    assert_eq!(fixture.key(Key::Right), "t=CHG:3:0");
    assert_eq!(fixture.key(Key::Left), "t=CHG:2:0");
    assert_eq!(
        shown(&Fixture::new(&format!("tableoptions[opendepth=1]{TREE}"))),
        [0, 1, 3]
    );
    assert_eq!(
        shown(&Fixture::new(&TREE.replace("other]", "other;3]"))),
        [0, 1, 2, 3]
    );
}

#[test]
fn the_focus_begins_by_rank_and_only_force_moves_it_later() {
    let body = "button[0,0;1,1;a;]button[2,0;1,1;b;]";
    assert_eq!(Fixture::new(body).focus(), "b");
    assert_eq!(
        Fixture::new(&format!(
            "{body}field[0,2;1,1;full;;x]field[2,2;1,1;empty;;]"
        ))
        .focus(),
        "empty"
    );
    let mut fixture = Fixture::new(&format!("set_focus[a]{body}"));
    assert_eq!(fixture.key(Key::Enter), "a=");
    fixture.key(Key::Next(true));
    fixture.resend(&format!("set_focus[a]label[5,5;new]{body}"));
    assert_eq!(fixture.focus(), "b");
    fixture.resend(&format!("set_focus[a;true]{body}"));
    assert_eq!(fixture.focus(), "a");
}

#[test]
fn a_controller_moves_across_the_screen() {
    let mut fixture =
        Fixture::new("dropdown[0,3;2,1;d;x,y;1]button[0,0;2,1;west;]button[5,0;2,1;east;]");
    let mut go = |direction| {
        fixture.key(Key::Towards(direction));
        fixture.focus().to_owned()
    };
    assert_eq!(
        [Vec2::NEG_X, Vec2::NEG_X, Vec2::NEG_X, Vec2::Y].map(&mut go),
        ["east", "west", "west", "d"]
    );
    let accept = Key::Click(click(MouseButton::Left));
    assert_eq!(
        [accept, Key::Towards(Vec2::Y), accept].map(|key| fixture.key(key)),
        ["", "", "d=y"]
    );
    fixture.key(Key::Towards(Vec2::NEG_Y));
    assert_eq!(fixture.key(accept), "d=y west=");
}

#[test]
fn typing_outlasts_a_refresh_but_not_an_answer() {
    let body = |default: &str, n: u8| {
        format!("field[0,0;3,1;f;;{default}]button[5,5;1,1;go;]label[0,5;{n}]")
    };
    let mut fixture = Fixture::new(&body("", 1));
    fixture.write("typed");
    fixture.resend(&body("", 2));
    assert_eq!(fixture.key(Key::Up), "f=typed key_up=true");
    fixture.resend(&body("", 3));
    assert_eq!(fixture.key(Key::Up), "f= key_up=true");
    fixture.resend(&body("", 4));
    fixture.write("typed");
    fixture.resend(&body("given", 5));
    assert_eq!(fixture.key(Key::Up), "f=given key_up=true");
}

#[test]
fn resizing_loses_nothing() {
    let mut fixture = Fixture::new(
        "field[0,0;3,1;f;;]checkbox[0,2;c;]dropdown[0,3;2,1;d;x,y;1]scrollbar[0,8;8,1;horizontal;s;0]",
    );
    fixture.write("typed");
    for (name, part) in [("c", None), ("d", None), ("d", Some(1)), ("s", None)] {
        fixture.click(name, part);
    }
    fixture.form.fit(
        Window {
            scale: 0.5,
            ..WINDOW
        },
        &fixture.world,
    );
    assert_eq!(fixture.click("c", None), "c=false d=y f=typed s=VAL:500");
}

#[test]
fn a_nodes_field_is_filled_from_its_metadata() {
    let variables = Some(HashMap::from([("text".to_owned(), "a\\b]".to_owned())]));
    let text = "field[a;;${text}]field[b;;${none}]field[c;;x${text}]";
    let mut fixture = Fixture::of(
        Source {
            variables,
            ..source(text)
        },
        World::new(),
    );
    assert_eq!(fixture.key(Key::Up), "a=a\\b] b= c=x${text} key_up=true");
    assert_eq!(
        Fixture::whole("field[a;;${text}]").key(Key::Up),
        "a=${text} key_up=true"
    );
}

#[test]
fn a_click_outside_closes_it() {
    let mut fixture = Fixture::new("tabheader[0,0;tabs;One;1]");
    let (left, beside_tabs) = (
        click(MouseButton::Left),
        fixture.rect("tabs", None).centre(),
    );
    fixture.click_at(beside_tabs, left);
    fixture.click_at(Vec2::ONE, click(MouseButton::Right));
    fixture.press(Vec2::ONE, left);
    fixture.point(Vec2::splat(100.0));
    fixture.release(MouseButton::Left);
    assert_eq!(fixture.sent(), "", "a near miss, another button and a drag");
    fixture.click_at(Vec2::ONE, left);
    assert_eq!(fixture.sent(), "quit=true; Close");
}

#[test]
fn a_scrollbar_is_let_go_even_while_another_button_is_down() {
    let mut fixture = Fixture::new("scrollbar[0,0;8,1;horizontal;bar;500]");
    let middle = fixture.rect("bar", None).centre();
    fixture.press(middle, click(MouseButton::Left));
    fixture.press(middle, click(MouseButton::Right));
    fixture.release(MouseButton::Left);
    fixture.release(MouseButton::Right);
    fixture.point(middle + Vec2::X * 100.0);
    assert_eq!(fixture.sent(), "");
}

#[test]
fn an_answer_counts_though_the_button_is_still_down() {
    let body = "tabheader[0,0;tabs;One,Two;1]textlist[0,0;4,4;rows;a,b,c;1]";
    for (name, event) in [("tabs", "tabs=2"), ("rows", "rows=CHG:2")] {
        let mut fixture = Fixture::new(body);
        fixture.press(
            fixture.rect(name, Some(1)).centre(),
            click(MouseButton::Left),
        );
        assert_eq!(fixture.sent(), event);
        fixture.resend(&format!("{body}label[5,5;No]"));
        fixture.release(MouseButton::Left);
        let again = if name == "tabs" {
            fixture.click(name, Some(1))
        } else {
            fixture.key(Key::Down)
        };
        assert_eq!(again, event, "it was back at the first");
    }
}
