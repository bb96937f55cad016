use overseer_channel::{Blocked, ListId};
use serde_json::{Value, json};

use crate::rig::*;

fn with_speeds(speeds: &Value) -> Rig {
    let capabilities = json!({"capabilities": {"features": ["clock"]}});
    let mut rig = Rig::open_with(&with(hello(), capabilities));
    let clock = json!({"v": 1, "t": "clock", "day": 3, "minute": 1450, "speed": 1});
    rig.receive(&with(clock, json!({ "speeds": speeds })));
    rig
}

fn raise(rig: &mut Rig, id: &str, level: &str, count: u32) -> Vec<Value> {
    let page = json!({"id": id, "level": level, "state": "new", "text": "Look", "count": count});
    rig.receive(&json!({"v": 1, "t": "page", "what": "raised", "page": page}));
    rig.sent_of("clock")
}

#[test]
fn the_clock_is_asked_for_only_where_it_is_offered() {
    for (mut rig, count) in [(Rig::open(), 0), (with_speeds(&Value::Null), 1)] {
        rig.watch(ListId::Clock, true);
        assert_eq!(rig.sent_of("clock").len(), count);
    }
}

#[test]
fn only_an_offered_speed_is_sent() {
    let mut rig = with_speeds(&json!([4, 0, 1, 1, 9, 10]));
    let clock = rig.fortress().clock().unwrap();
    assert_eq!((clock.minute, &clock.speeds[..]), (10, &[0, 1, 4][..]));
    assert_eq!(rig.fortress().set_speed(2), Err(Blocked::NotOffered));
    rig.fortress().set_speed(4).unwrap();
    assert_eq!(
        rig.sent_of("clock"),
        [json!({"v": 1, "t": "clock", "speed": 4})]
    );
}

#[test]
fn only_a_new_danger_asks_for_a_pause() {
    let mut rig = with_speeds(&json!([0, 1]));
    assert!(raise(&mut rig, "p1", "danger", 1).is_empty());
    rig.fortress().pause_on_danger(true);
    assert!(raise(&mut rig, "p2", "urgent", 1).is_empty());
    assert_eq!(raise(&mut rig, "p3", "danger", 1)[0]["speed"], 0);
    assert!(raise(&mut rig, "p3", "danger", 2).is_empty());

    let mut rig = with_speeds(&Value::Null);
    rig.fortress().pause_on_danger(true);
    assert!(raise(&mut rig, "p1", "danger", 1).is_empty());
}
