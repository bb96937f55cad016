use overseer_presence::datagram::{self, Channel};
use overseer_presence::notice::Notice;

use super::*;

fn welcome(client: &mut Client, fortress: u32, owner: u16, token: u64) {
    client.handle_loss(ZoneStatus::Connecting(String::new()));
    client.handle_notice(Notice::Welcome {
        fortress,
        owner,
        token,
    });
}

/// Each as its number, id and owner.
fn sent(client: &mut Client, now: Duration) -> Vec<(u32, i32, u16)> {
    let datagrams = client.poll_datagrams(now);
    let records = datagrams
        .iter()
        .flat_map(|datagram| datagram::read(Channel::Player, datagram));
    records
        .map(|record| (record.payload[1], record.id, record.head().owner))
        .collect()
}

/// It has one jellyfish, and has asked for another and to hand the first over.
fn busy() -> Client {
    let mut client = Client::default();
    welcome(&mut client, 1, 1, 7);
    client.handle_datagram(
        TICK,
        &datagram::write(Channel::Interest, &[jellyfish(0, 3.0, 0)]),
    );
    client
        .send(Request::Spawn(DVec3::ONE).record(ID + 1, 1))
        .expect("sent");
    client
        .send(Request::Direct(Intent::HandOver(2)).record(ID, 1))
        .expect("sent");
    client
}

#[test]
fn a_request_is_repeated_under_its_number_until_it_is_answered_once() {
    let mut client = busy();
    assert_eq!(sent(&mut client, TICK), [(1, ID + 1, 1), (2, ID, 1)]);
    assert_eq!(sent(&mut client, TICK * 2), []);
    for _connection in 0..2 {
        welcome(&mut client, 1, 1, 7);
        client.handle_notice(Notice::Answer {
            number: 1,
            refusal: None,
        });
    }
    assert_eq!(sent(&mut client, TICK * 4), [(2, ID, 1)]);
    assert_eq!(
        client.poll_answer(),
        Some(Answer {
            id: ID + 1,
            refusal: None
        })
    );
    assert_eq!(client.poll_answer(), None);
}

#[test]
fn a_zone_that_has_forgotten_us_gets_our_jellyfish_and_no_stale_intent() {
    let mut client = busy();
    welcome(&mut client, 1, 2, 8);
    assert_eq!(sent(&mut client, TICK), [(1, ID + 1, 2), (2, ID, 2)]);
    assert!(
        client
            .poll_answer()
            .unwrap()
            .refusal
            .unwrap()
            .contains("restarted")
    );
}

#[test]
fn a_jellyfish_that_was_released_and_dismissed_unheard_stays_dismissed() {
    let mut client = busy();
    client
        .send(Request::Direct(Intent::Dismiss).record(ID + 1, 1))
        .unwrap();
    welcome(&mut client, 1, 2, 8);
    assert_eq!(
        sent(&mut client, TICK),
        [(1, ID + 1, 2), (2, ID + 1, 2), (3, ID, 2)]
    );
    (1..=3).for_each(|number| {
        client.handle_notice(Notice::Answer {
            number,
            refusal: None,
        })
    });
    let answered =
        Vec::from_iter(std::iter::from_fn(|| client.poll_answer()).map(|answer| answer.id));
    assert_eq!(answered, [ID, ID + 1, ID + 1]);
}

#[test]
fn another_fortress_is_told_nothing_of_the_last() {
    let mut client = busy();
    welcome(&mut client, 2, 1, 8);
    assert_eq!(sent(&mut client, TICK), []);
}

#[test]
fn with_no_zone_nothing_is_queued() {
    let refusal = Client::default().send(Request::Spawn(DVec3::ONE).record(ID, 1));
    assert!(refusal.unwrap_err().contains("no connection"));
}
