//! Officers' pages.

use overseer_channel::{Blocked, Event, Urgency};
use serde_json::{Value, json};

use crate::rig::{Rig, hello, with};

fn page(id: &str, level: &str) -> Value {
    json!({"id": id, "level": level, "state": "new", "from": "Sheriff", "text": "An intruder"})
}

fn news(what: &str, page: Value) -> Value {
    json!({"v": 1, "t": "page", "what": what, "page": page})
}

fn opening_with(pages: Value) -> Rig {
    Rig::open_with(&with(hello(), json!({"pages": pages})))
}

fn alarm(rig: &mut Rig) -> Option<String> {
    rig.fortress().alarm().map(|page| page.id.clone())
}

#[test]
fn the_hello_brings_pages_and_skips_what_is_malformed() {
    let mut rig =
        opening_with(json!([null, ["p1"], {"id": 2}, page("p3", "dire"), {"id": "p4", "pos": 1}]));
    let read: Vec<_> = (rig.fortress().pages().iter())
        .map(|page| (page.id.as_str(), page.level, page.is_new))
        .collect();
    assert_eq!(
        read,
        [("p3", Urgency::Note, true), ("p4", Urgency::Note, false)]
    );
}

#[test]
fn at_most_64_are_held_and_those_can_still_change() {
    let mut rig = opening_with((0..70).map(|n| page(&format!("p{n}"), "note")).collect());
    rig.receive(&news("raised", page("late", "danger")));
    assert_eq!((rig.fortress().pages().len(), rig.events()), (64, vec![]));
    rig.receive(&news("again", page("p5", "danger")));
    assert_eq!(
        (alarm(&mut rig), rig.events()),
        (Some("p5".into()), vec![Event::PagesChanged])
    );
    rig.receive(&news("done", json!({"id": "p5"})));
    assert_eq!((rig.fortress().pages().len(), alarm(&mut rig)), (63, None));
}

#[test]
fn a_page_before_the_hello_is_ignored() {
    let mut rig = Rig::granted();
    rig.receive(&news("raised", page("p1", "danger")));
    rig.receive(&hello());
    assert_eq!(rig.fortress().pages(), []);
}

#[test]
fn the_alarm_is_the_greatest_unseen_id_as_text_and_seeing_is_sent_once() {
    let mut rig = opening_with(json!([
        page("p9", "danger"),
        page("p10", "danger"),
        page("q", "urgent")
    ]));
    for id in ["p9", "p10"] {
        assert_eq!(alarm(&mut rig).as_deref(), Some(id));
        let id = format!("page:{id}");
        for expected in [vec![json!({"v": 1, "t": "seen", "id": id})], vec![]] {
            rig.fortress().see(&id).unwrap();
            assert_eq!(rig.sent_of("seen"), expected);
        }
    }
    assert_eq!(
        (alarm(&mut rig), rig.view_mut().requests_mut().is_waiting()),
        (None, false)
    );
    assert_eq!(rig.fortress().see("page:p1"), Err(Blocked::NoSuchPage));
}

#[test]
fn a_page_that_is_only_listed_can_be_seen() {
    let mut rig = Rig::open();
    let entry = json!({"id": "page:p1", "kind": "page", "state": "New", "by": "Miner", "total": 3, "done": 0});
    rig.receive(&json!({"v": 1, "t": "plans", "plans": [entry]}));
    rig.fortress().see("page:p1").unwrap();
    assert_eq!(rig.sent_of("seen").len(), 1);
}

#[test]
fn a_page_that_is_raised_again_is_the_newest() {
    let mut rig = opening_with(json!([page("p1", "danger"), page("p2", "danger")]));
    rig.receive(&news("again", page("p1", "danger")));
    assert_eq!(alarm(&mut rig).as_deref(), Some("p1"));
    assert_eq!(rig.events(), [Event::PagesChanged]);
}
