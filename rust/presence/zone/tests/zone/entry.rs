use overseer_zone::{Service, Settings, read_domain};

use super::*;

#[test]
fn without_a_good_ticket_or_the_right_certificate_nobody_gets_in() {
    let world = world();
    let _zone = start(&world);
    let good = offer(&world, 1, "ana", 280);
    let with = |ticket: String| ZoneOffer {
        ticket,
        ..good.clone()
    };
    for bad in [
        offer(&world, 1, "ana", -1),
        with(String::new()),
        with(good.ticket.replace("ana", "ben")),
    ] {
        turned_away(&knock(bad), "refused our ticket");
    }
    turned_away(
        &knock(ZoneOffer {
            certificate: [7; 32],
            ..good.clone()
        }),
        "certificate",
    );
    turned_away(
        &knock(ZoneOffer {
            address: "127.0.0.1".into(),
            ..good.clone()
        }),
        "nearer to you",
    );
    join(good, DVec3::ZERO);
}

#[test]
fn a_connection_lasts_only_while_its_ticket_is_renewed() {
    let world = world();
    let _zone = start(&world);
    let ana = join(offer(&world, 1, "ana", 8), DVec3::ZERO);
    ana.offer(Some(offer(&world, 1, "ana", 280)));
    let ben = join(offer(&world, 1, "ben", 9), DVec3::ZERO);
    watch(&ana, ids::operator(owner(&ben)), "ben comes", |_| true);
    until("ben goes", || {
        assert_eq!(*ana.client().standing(), ZoneStatus::Joined);
        seen(&ana).is_empty().then_some(())
    });
    turned_away(&ben, "ticket");
}

#[test]
fn after_a_restart_clients_come_back_with_their_jellyfish() {
    let world = world();
    let zone = start(&world);
    let [ana, ben] = pair(&world);
    spawn(&ben, ID, DVec3::Y);
    watch(&ben, ID, "it shows", |_| true);
    zone.stop().unwrap();
    assert!(!world.path().join("overseer_zone/zone.json").exists());
    until("ana is cut off", || seen(&ana).is_empty().then_some(()));

    let _zone = start(&world);
    ben.offer(Some(offer(&world, 1, "ben", 280)));
    watch(&ben, ID, "it is back", |_| true);
    ana.offer(Some(offer(&world, 1, "ana", 280)));
    let jellyfish = watch(&ana, ID, "ana sees it", |_| true);
    assert_eq!(jellyfish.position, DVec3::Y);
    assert_eq!(ana.client().names()[&jellyfish.head.owner], "ben");
}

#[test]
fn a_zone_that_cannot_start_says_why() {
    let (world, other) = (world(), world());
    let zone = start(&world);
    let refusal = |settings| format!("{:#}", Service::start(settings).err().unwrap());
    assert!(refusal(settings(&world)).contains("another zone is running"));
    assert!(
        refusal(Settings {
            listen: zone.address(),
            ..settings(&other)
        })
        .contains("cannot listen on")
    );
    assert!(
        refusal(Settings {
            world: other.path().join("x"),
            ..settings(&other)
        })
        .contains("not a Luanti world")
    );
    let lacking = read_domain(r#"{"version": 1, "actions": {}}"#).unwrap_err();
    assert!(lacking.to_string().contains("no action or method go_to"));
    join(offer(&world, 1, "ana", 280), DVec3::ZERO);
}
