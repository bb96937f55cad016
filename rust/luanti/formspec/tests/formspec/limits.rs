//! Forms that are wrong, or too large.

use std::collections::HashMap;

use glam::Vec2;
use overseer_formspec::{ModelPreview, Source};

use crate::fixture::{Fixture, HEAD, World, source};

const GOOD: &str = "button[0,0;1,1;good;]";

#[test]
fn a_wrong_element_is_named_and_the_rest_shows() {
    for (wrong, why) in [
        ("wheel[1]", "no such element"),
        ("button[1,1;2,1;a]", "takes 4 arguments, not 3"),
        ("image[1,1;2;a.png]", "\"2\" is not two numbers"),
        ("image[1,1;2,2;a.png;1,2,3]", "1, 2 or 4"),
        ("bgcolor[mud]", "\"mud\" is not a colour"),
        ("style[a:asleep;border=false]", "no state \"asleep\""),
        ("style[a;glow=1]", "no property \"glow\""),
        ("list[pocket;main;0,0;1,1]", "no inventory \"pocket\""),
        ("list[context;main;0,0;-1,1]", "negative"),
        ("listring[]", "two lists"),
        ("tablecolumns[chart]", "no column type"),
        ("button_url[1,1;1,1;a;;file:///]", "http or https"),
        ("container_end[]", "innermost"),
        ("container[0,0]", "never closed"),
    ] {
        let fixture = Fixture::whole(&format!("{HEAD}{wrong}{GOOD}"));
        let problems = fixture.form.problems();
        assert!(
            problems.len() == 1 && problems[0].contains(why),
            "{wrong}: {problems:?}"
        );
        assert_eq!(fixture.place("good"), [0.0, 0.0, 60.0, 60.0]);
    }
}

#[test]
fn sloppiness_that_the_engine_allows_is_no_problem() {
    let fixture = Fixture::new(
        "stray]\n button [ 1.5x,+1;2.,1e0;it;]size[1,1]no_prepend[]style[it;border=false;]label[0,0;open",
    );
    assert_eq!(fixture.place("it"), [90.0, 60.0, 120.0, 60.0]);
    let newer = Fixture::whole("formspec_version[99]size[5,5]button[0,0;1,1;it;;more]");
    assert_eq!(
        (newer.form.problems().len(), newer.place("it")[2]),
        (0, 60.0)
    );
}

#[test]
fn each_limit_is_reported_and_keeps_what_came_before() {
    let long = "x".repeat(100_000);
    for (excess, why) in [
        (
            format!("label[0,0;{}]", "x".repeat(1 << 20)),
            "first 1048576 bytes",
        ),
        ("box[0,0;1,1;red]".repeat(10_000), "10000 elements"),
        ("container[0,0]".repeat(65), "64 deep"),
        ("field[0,0;1,1;f;;]".repeat(257), "256 fields"),
        ("model[0,0;1,1;m;a.obj;]".repeat(65), "64 models"),
        ("list[context;a;0,0;1e9,1e9]".repeat(5), "131072 slots"),
        (
            format!("textlist[0,0;1,1;l;{}]", ",".repeat(100_000)),
            "100000 entries",
        ),
        (
            format!("dropdown[0,0;1;d;{};1]", ",".repeat(60_000)).repeat(2),
            "100000 entries",
        ),
        (
            format!("style[{};border=false]", "a,".repeat(20_000)),
            "20000 selectors",
        ),
        (
            format!("label[0,0;{}]", "\n".repeat(200_000)),
            "bytes of text",
        ),
        (
            format!("vertlabel[0,0;{}]", "x".repeat(200_000)),
            "bytes of text",
        ),
        (
            format!("style[b;bgimg={long}]") + &"button[0,0;1,1;b;]".repeat(200),
            "repeated names",
        ),
        (
            format!(
                "tablecolumns[image,1={long}]table[0,0;1,1;t;{}]",
                "1,".repeat(200)
            ),
            "repeated names",
        ),
        (format!("tablecolumns[{}]", ";".repeat(256)), "256 columns"),
        (
            format!("tabheader[0,0;t;{};1]", ",".repeat(256)),
            "256 tabs",
        ),
        (
            format!("hypertext[0,0;1,1;h;{}]", "<b>".repeat(257)),
            "256 tags",
        ),
        (
            format!(
                "hypertext[0,0;1,1;h;{}]",
                "<img name=a float=left>".repeat(257)
            ),
            "256 pictures",
        ),
        (
            "field[0,0;1,1;f;;${big}]".repeat(5),
            "2097152 bytes of text",
        ),
    ] {
        let variables = Some(HashMap::from([("big".to_owned(), "x".repeat(1 << 20))]));
        let fixture = Fixture::of(
            Source {
                variables,
                ..source(&format!("{HEAD}{GOOD}{excess}"))
            },
            World::new(),
        );
        assert!(
            fixture
                .form
                .problems()
                .iter()
                .any(|line| line.contains(why)),
            "{why}: {:?}",
            fixture.form.problems()
        );
        assert_eq!(fixture.place("good"), [0.0, 0.0, 60.0, 60.0]);
    }
}

#[test]
fn reports_are_few_and_short() {
    let fixture = Fixture::whole(&format!("{0}[{0}]", "é".repeat(500)).repeat(100));
    assert_eq!(fixture.form.problems().len(), 32);
    assert!(fixture.form.problems().iter().all(|line| line.len() < 200));
}

#[test]
fn large_models_share_their_pixels() {
    let sizes = |side, count| ModelPreview::sizes(std::iter::repeat_n(Vec2::splat(side), count));
    assert_eq!(sizes(300.0, 4), [Vec2::splat(300.0); 4]);
    assert_eq!(sizes(4096.0, 64), [Vec2::splat(128.0); 64]);
}
