use overseer_channel::{CloseReason, Event, Fault, GRANT_NAME, Output, Stats};
use serde_json::json;

use crate::rig::*;

fn send(text: &str) -> Output {
    Output::Send {
        channel: CHANNEL.into(),
        text: text.into(),
    }
}

#[test]
fn a_grant_joins_and_repeats_ready_until_hello() {
    let ready = || send(r#"{"v":1,"t":"ready","prefetch":true}"#);
    let mut rig = Rig::granted();
    assert_eq!(rig.outputs(), [Output::Join(CHANNEL.into()), ready()]);
    rig.wait(499);
    assert_eq!(rig.outputs(), []);
    rig.wait(1);
    assert_eq!(rig.outputs(), [ready()]);

    rig.receive(&hello());
    let view = r#"{"v":1,"t":"view","seq":1,"y":0,"rect":{"x0":-31,"x1":31,"z0":-31,"z1":31}}"#;
    assert_eq!(rig.outputs(), [send(view)]);
    assert_eq!(rig.view().camera().centre(), (0.2, 0.1));
    rig.wait(2999);
    assert_eq!(rig.outputs(), []);
    rig.wait(1);
    assert_eq!(rig.outputs(), [send(r#"{"v":1,"t":"ping"}"#)]);
}

#[test]
fn only_the_exact_grant_is_joined() {
    let (long, prefix) = (format!("{CHANNEL}0"), CHANNEL.replace(":o:", ":x:"));
    let wide = format!("dorfcraft:o:{}", "é".repeat(32));
    for text in ["", &CHANNEL[..43], &long, &prefix, &wide] {
        let mut rig = Rig::default();
        rig.grant(text);
        rig.grant(text);
        assert_eq!(
            (rig.outputs(), rig.faults()),
            (vec![], vec![Fault::Grant]),
            "{text}"
        );
    }
    let mut rig = Rig::default();
    rig.client
        .handle_hud(rig.now, [("dorfcraft:overseer2", CHANNEL)]);
    assert_eq!(rig.outputs(), []);
}

#[test]
fn a_second_grant_does_not_displace_the_first() {
    let mut rig = Rig::open();
    rig.client.handle_hud(
        rig.now,
        [(GRANT_NAME, OTHER_CHANNEL), (GRANT_NAME, CHANNEL)],
    );
    assert_eq!((rig.outputs(), rig.events()), (vec![], vec![]));
}

#[test]
fn each_closing_has_its_reason_and_leaves_the_channel() {
    type Closing = (fn(&mut Rig), CloseReason, bool);
    let closings: [Closing; 4] = [
        (|rig| rig.client.escape(), CloseReason::Left, true),
        (Rig::revoke, CloseReason::GrantRemoved, false),
        (
            |rig| rig.receive(&json!({"v": 1, "t": "bye"})),
            CloseReason::Bye,
            false,
        ),
        (|rig| rig.wait(12_000), CloseReason::TimedOut, true),
    ];
    for (close, reason, says_leave) in closings {
        for mut rig in [Rig::granted(), Rig::open()] {
            rig.outputs();
            rig.events();
            close(&mut rig);
            let farewell = says_leave.then(|| send(r#"{"v":1,"t":"leave"}"#));
            let expected: Vec<_> = farewell
                .into_iter()
                .chain([Output::Leave(CHANNEL.into())])
                .collect();
            assert_eq!(rig.outputs(), expected);
            assert_eq!(rig.events(), [Event::Closed(reason)]);
            assert!(rig.client.view().is_none());
        }
    }
}

#[test]
fn a_finished_grant_is_ignored_until_it_goes_or_changes() {
    let mut rig = Rig::open();
    rig.client.leave();
    rig.grant(CHANNEL);
    assert_eq!(rig.client.channel(), None);
    rig.revoke();
    rig.grant(CHANNEL);
    assert_eq!(rig.client.channel(), Some(CHANNEL));

    rig.receive(&json!({"v": 1, "t": "bye"}));
    rig.grant(CHANNEL);
    assert_eq!(rig.client.channel(), None);
    rig.grant(OTHER_CHANNEL);
    assert_eq!(rig.client.channel(), Some(OTHER_CHANNEL));
}

#[test]
fn a_changed_grant_opens_a_new_view_and_forgets_what_was_queued() {
    let mut rig = Rig::open();
    let queued = rig
        .client
        .handle_message(rig.now, CHANNEL, "", hello().to_string())
        .unwrap();
    rig.grant(OTHER_CHANNEL);
    rig.client
        .handle_decoded(rig.now, rig.decoder.decode(queued));
    assert_eq!(
        rig.events(),
        [Event::Closed(CloseReason::GrantRemoved), Event::Granted]
    );
    assert_eq!(
        rig.outputs()[..2],
        [
            Output::Leave(CHANNEL.into()),
            Output::Join(OTHER_CHANNEL.into())
        ]
    );
}

#[test]
fn numbers_keep_rising_across_openings() {
    let mut rig = Rig::showing(&layer());
    for round in 1..=2 {
        rig.editor().select_tool("dig").unwrap();
        rig.editor().pick(0, 0).unwrap();
        rig.editor().pick(0, 0).unwrap();
        rig.view_mut().submit().unwrap();
        assert_eq!(rig.sent_of("order")[0]["req"], format!("camera:{round}"));
        rig.revoke();
        rig.grant(CHANNEL);
        rig.receive(&hello());
        assert_eq!(rig.sent_of("view")[0]["seq"], round + 1);
    }
}

#[test]
fn only_the_first_valid_hello_counts() {
    let mut rig = Rig::granted();
    let bad = [
        with(hello(), json!({"tools": null})),
        with(hello(), json!({"capabilities": null})),
        with(hello(), json!({"y": 0.5})),
        set(hello(), "/claim/min/x", json!(501)),
        set(hello(), "/claim/max/x", json!(31_001)),
        without(hello(), &["body"]),
    ];
    bad.iter().for_each(|hello| rig.receive(hello));
    assert!(rig.client.view().is_none());
    assert_eq!(rig.faults().len(), bad.len());

    rig.receive(&with(hello(), json!({"y": 3.0})));
    rig.receive(&with(hello(), json!({"y": 7})));
    assert_eq!(rig.view().camera().level(), 3);
}

#[test]
fn only_a_complete_version_1_message_delays_giving_up() {
    let lone_part = parts(1, b"{}", 1).remove(0);
    for (message, alive) in [
        (json!({"v": 1.0, "t": "pong"}), true),
        (json!({"v": 1, "t": "from the future"}), true),
        (json!({"v": 2, "t": "pong"}), false),
        (json!([1, "pong"]), false),
        (lone_part, false),
    ] {
        let mut rig = Rig::open();
        rig.wait(11_999);
        rig.receive(&message);
        assert!(rig.client.view().is_some());
        rig.wait(1);
        assert_eq!(rig.client.view().is_some(), alive, "{message}");
    }
}

#[test]
fn later_features_are_not_faults() {
    let mut rig = Rig::open();
    rig.receive(&json!({"v": 1, "t": "overview", "y": "tall", "seq": [], "materials": 3}));
    rig.receive(&json!({"v": 2, "t": "bye"}));
    let stats = rig.client.stats();
    assert_eq!(
        *stats,
        Stats {
            bytes: stats.bytes,
            ..Stats::default()
        }
    );
    assert_eq!(rig.events(), []);
}

#[test]
fn players_and_other_channels_change_nothing() {
    let mut rig = Rig::showing(&layer());
    rig.events();
    let before = format!("{:?}", rig.view());
    rig.now += std::time::Duration::from_secs(5);
    let forged = [
        json!({"v": 1, "t": "layer", "seq": 1, "rev": 9, "y": 0, "empty": true}),
        json!({"v": 1, "t": "pong", "capabilities": {"tools": []}}),
        json!({"v": 1, "t": "bye"}),
    ];
    // More than the queue holds, so that a flood is seen to take no place in it.
    for message in forged.iter().cycle().take(99) {
        assert!(
            rig.client
                .handle_message(rig.now, CHANNEL, "eve", message.to_string())
                .is_none()
        );
        rig.deliver(OTHER_CHANNEL, "", message.to_string().as_bytes());
    }
    assert_eq!(format!("{:?}", rig.view()), before);
    assert_eq!((rig.events(), rig.faults()), (vec![], vec![]));
    assert_eq!(rig.client.stats().from_players, 99);
    rig.wait(7000);
    assert_eq!(rig.events(), [Event::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_message_may_have_60000_bytes() {
    let mut rig = Rig::open();
    let padded = |length| format!("{:length$}", r#"{"v":1,"t":"bye"}"#);
    rig.deliver(CHANNEL, "", padded(60_001).as_bytes());
    assert_eq!(
        (rig.faults(), rig.events()),
        (vec![Fault::TooLong(60_001)], vec![])
    );
    rig.deliver(CHANNEL, "", padded(60_000).as_bytes());
    assert_eq!(rig.events(), [Event::Closed(CloseReason::Bye)]);
}

#[test]
fn sixty_four_messages_may_wait() {
    let mut rig = Rig::open();
    let mut admit = || rig.client.handle_message(rig.now, CHANNEL, "", "{}");
    let mut waiting: Vec<_> = (0..65).filter_map(|_| admit()).collect();
    assert_eq!(waiting.len(), 64);
    waiting.pop();
    assert!(admit().is_some());
    assert_eq!(rig.faults(), [Fault::QueueFull]);
}

#[test]
fn the_record_of_faults_is_bounded() {
    let mut rig = Rig::open();
    for _ in 0..40 {
        rig.receive(&with(layer(), json!({"cells": "x".repeat(5000)})));
    }
    assert_eq!((rig.client.stats().faults, rig.faults().len()), (40, 16));
    assert!(rig.faults()[0].to_string().len() < 300);
}
