use overseer_presence::datagram::{self, Channel};
use overseer_presence::notice::{self, Notice};
use tokio::io::BufReader;
use wtransport::endpoint::ConnectOptions;
use wtransport::{ClientConfig, Endpoint};

use super::*;

#[test]
fn forged_owners_and_wild_positions_are_refused_and_change_nothing() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    let (hers, his) = (owner(&ana), owner(&ben));
    spawn(&ana, ID, DVec3::Y);
    let Payload::Operator(pose) = seen(&ben)[0].body else {
        panic!("ana is an operator")
    };
    let dismiss = Request::Direct(Intent::Dismiss);
    for (record, refusal) in [
        (dismiss.record(ID, hers), "not yours"),
        (dismiss.record(ID, his), "not yours"),
        (
            Request::Spawn(DVec3::ZERO).record(ID + 1, hers),
            "not yours",
        ),
        (Request::Spawn(DVec3::ZERO).record(ID, his), "taken"),
        (
            Request::Spawn(DVec3::ZERO).record(ids::operator(hers), his),
            "at least",
        ),
        (
            Request::Spawn(DVec3::NAN).record(ID + 1, his),
            "not in the world",
        ),
        (
            Presence {
                head: DVec3::ONE,
                ..pose
            }
            .record(hers),
            "only yourself",
        ),
        (
            Record {
                id: ids::operator(hers),
                ..pose.record(his)
            },
            "only yourself",
        ),
        (
            Presence {
                head: DVec3::NAN,
                ..pose
            }
            .record(his),
            "not in the world",
        ),
        (
            Presence {
                pointer: Some(DVec3::INFINITY),
                ..pose
            }
            .record(his),
            "not in the world",
        ),
        (Record::default(), "that class"),
    ] {
        ben.client().send(record).unwrap();
        let said = answer(&ben);
        assert!(said.contains(refusal), "{said} for {record:?}");
    }
    spawn(&ben, ID + 2, DVec3::Z);
    watch(&ana, ID + 2, "a sound request still works", |_| true);
    let found = Vec::from_iter(seen(&ana).iter().map(|it| (it.head.owner, it.position)));
    assert_eq!(
        found,
        [(his, DVec3::X * 10.0), (hers, DVec3::Y), (his, DVec3::Z)]
    );
}

#[tokio::test]
async fn short_records_are_refused_and_a_flood_is_cut_off_while_others_go_on() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    let offer = offer(&world, 1, "cy", 280);
    let config = ClientConfig::builder().with_bind_address(LOOPBACK);
    let endpoint = Endpoint::client(
        config
            .with_server_certificate_hashes([offer.certificate.into()])
            .build(),
    )
    .unwrap();
    let request = ConnectOptions::builder(format!("https://127.0.0.1:{}/wt", offer.port));
    let connection = endpoint
        .connect(request.add_header(transport::TICKET_HEADER, offer.ticket))
        .await
        .unwrap();
    let (_output, input) = connection.accept_bi().await.unwrap();
    let mut input = BufReader::new(input);
    let Notice::Welcome { owner: cy, .. } = notice::read(&mut input).await.unwrap() else {
        panic!("a welcome")
    };

    // With no number, as the design's own example sends it.
    let whole = datagram::write(Channel::Player, &[Request::Spawn(DVec3::Y).record(ID, cy)]);
    connection
        .send_datagram([&[0x07, 0x40, 99], &whole[3..102]].concat())
        .unwrap();
    let refusal = loop {
        if let Notice::Answer { refusal, .. } = notice::read(&mut input).await.unwrap() {
            break refusal.unwrap();
        }
    };
    assert!(refusal.contains("100 bytes"), "{refusal}");

    spawn(&ana, ID + 1, DVec3::ZERO);
    assert_eq!(direct(&ana, ID + 1, Intent::GoTo(DVec3::X * 4.0)), "");
    for sent in 0.. {
        assert!(sent < 1_000_000, "the flood is not cut off");
        assert!(
            [&ana, &ben]
                .iter()
                .all(|it| *it.client().standing() == ZoneStatus::Joined)
        );
        if connection.send_datagram(&whole).is_err() {
            break;
        }
        tokio::task::yield_now().await;
    }
    watch(&ben, ID + 1, "ana's arrives", |it| {
        it.head.has(flags::ARRIVED)
    });
    assert_eq!(
        Vec::from_iter(seen(&ben).iter().map(|it| it.id)),
        [ids::operator(owner(&ana)), ID, ID + 1]
    );
}

#[test]
fn an_operator_has_only_so_many_and_cannot_be_handed_more() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    (0..257).for_each(|index| send(&ana, ID + index, Request::Spawn(DVec3::Z * 50.0)));
    (0..256).for_each(|_| assert_eq!(answer(&ana), ""));
    assert!(answer(&ana).contains("256 jellyfish"));
    spawn(&ben, ID - 1, DVec3::X);
    assert_eq!(direct(&ben, ID - 1, Intent::HandOver(owner(&ana))), "");
    assert_eq!(
        watch(&ben, ID - 1, "it is stuck", |it| it.head.has(flags::STUCK))
            .head
            .owner,
        owner(&ben)
    );

    // Ana's nearest 64 leave most out, and they still come, and go.
    until("all are seen", || (seen(&ana).len() == 258).then_some(()));
    assert_eq!(direct(&ana, ID + 200, Intent::Dismiss), "");
    until("one has gone", || (seen(&ana).len() == 257).then_some(()));
}
