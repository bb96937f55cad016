//! The channel of the marks around the body.

use overseer_channel::{NEARBY_OFFER_NAME, NearbyClient, NearbyMarks, Output, TileError};

use crate::tiles::{message, record};

const CHANNEL: &str = "overseer:n:0123456789abcdef0123456789abcdef";

fn offered() -> NearbyClient {
    let mut client = NearbyClient::default();
    client.handle_hud([("other", "text"), (NEARBY_OFFER_NAME, CHANNEL)]);
    client
}

fn watch(on: bool) -> Output {
    Output::Send {
        channel: CHANNEL.into(),
        text: format!(r#"{{"v":1,"t":"watch","on":{on}}}"#),
    }
}

#[test]
fn the_server_is_asked_only_while_a_feed_is_held() {
    let mut client = NearbyClient::default();
    client.handle_hud([(NEARBY_OFFER_NAME, "another channel")]);
    assert!(client.watch().is_none());

    let mut client = offered();
    assert_eq!(client.poll_outputs(), []);
    let first = client.watch().unwrap();
    let joining = [Output::Join(CHANNEL.into()), watch(true)];
    assert_eq!(client.poll_outputs(), joining);
    assert_eq!(client.poll_outputs(), []);

    let second = client.watch().unwrap();
    assert!(first.has_ended() && !second.has_ended());
    assert_eq!(client.poll_outputs(), [watch(true)]);
    drop(second);
    let leaving = [watch(false), Output::Leave(CHANNEL.into())];
    assert_eq!(client.poll_outputs(), leaving);

    let third = client.watch().unwrap();
    assert_eq!(client.poll_outputs(), joining);
    client.handle_hud([]);
    assert!(third.has_ended());
    assert_eq!(client.poll_outputs(), leaving);
}

#[test]
fn only_the_servers_messages_are_kept_and_only_so_many() {
    let mut client = offered();
    let feed = client.watch().unwrap();
    client.handle_message("ben", "a player's".into());
    client.handle_message("", " ".repeat(60_001));
    assert_eq!(feed.take(), [""; 0]);
    (0..600).for_each(|_| client.handle_message("", "{}".into()));
    assert_eq!(feed.take().len(), 512);
}

#[test]
fn a_broken_stream_has_no_marks_until_it_starts_again() {
    let marks = record(b'M', [0, 1, 0], br#"[{"kind":"dig","cells":[18]}]"#);
    let mut nearby = NearbyMarks::default();
    let mut read = |n| {
        let result = nearby.read(&message(n, &marks).to_string());
        (result, nearby.records().len())
    };
    assert_eq!(read(7), (Ok(()), 0), "the end of an earlier feed");
    assert_eq!(read(1), (Ok(()), 1));
    assert_eq!(read(3), (Err(TileError::OutOfTurn(3)), 0));
    assert_eq!(read(4), (Ok(()), 0));
    assert_eq!(read(1), (Ok(()), 1));
}
