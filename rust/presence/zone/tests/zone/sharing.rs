use std::sync::atomic::Ordering;

use super::*;

#[test]
fn a_fortress_sees_only_its_own() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    let cy = join(offer(&world, 2, "cy", 280), DVec3::ZERO);
    spawn(&ana, ID, DVec3::X);
    spawn(&cy, ID, DVec3::Y);
    assert!(direct(&cy, ID, Intent::Follow(owner(&ben))).contains("not here"));
    assert_eq!(watch(&ben, ID, "ana's shows", |_| true).position, DVec3::X);
    assert_eq!(watch(&cy, ID, "cy's shows", |_| true).position, DVec3::Y);
    assert_eq!((seen(&ben).len(), seen(&cy).len()), (2, 1));
    assert_eq!(Vec::from_iter(cy.client().names().values()), ["cy"]);
}

#[test]
fn requests_take_effect_once_and_in_order_under_loss_and_a_lost_connection() {
    let world = world();
    let _zone = start(&world);
    let offers = ["ana", "ben"].map(|name| {
        let mut offer = offer(&world, 1, name, 280);
        (relay::interpose(&mut offer, 0.2), offer)
    });
    let [ana, ben] = [0, 1].map(|index| join(offers[index].1.clone(), DVec3::ZERO));
    // Taken twice or out of order, a spawn would find its id taken, and a dismissal nothing.
    for id in ID..ID + 20 {
        send(&ana, id, Request::Spawn(DVec3::ZERO));
        send(&ana, id, Request::Direct(Intent::GoTo(DVec3::X * 2.0)));
        if id % 2 == 1 {
            send(&ana, id, Request::Direct(Intent::Dismiss));
        }
    }
    (0..10).for_each(|_| assert_eq!(answer(&ana), ""));
    let mut elsewhere = offer(&world, 1, "ana", 280);
    let carried = relay::interpose(&mut elsewhere, 0.2);
    ana.offer(Some(elsewhere));
    (10..50).for_each(|_| assert_eq!(answer(&ana), ""));

    let expected = Vec::from_iter((ID..ID + 20).step_by(2).map(|id| (id, DVec3::X * 2.0)));
    until("ben sees the ten arrive", || {
        let jellyfish = seen(&ben)
            .into_iter()
            .filter(|it| it.head.class == class::JELLYFISH);
        jellyfish
            .map(|it| (it.id, it.position))
            .eq(expected.iter().copied())
            .then_some(())
    });
    assert!(ana.client().poll_answer().is_none() && carried.load(Ordering::Relaxed) > 0);
}
