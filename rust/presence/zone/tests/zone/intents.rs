use super::*;

fn has_arrived(entity: &Entity) -> bool {
    entity.head.has(flags::ARRIVED)
}

#[test]
fn a_short_way_is_a_drift_and_a_long_one_darts_with_rests() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    for (id, far, expected) in [
        (ID, 8.0, &["drift"][..]),
        (ID + 1, 55.0, &["rest", "dart", "rest", "dart"]),
    ] {
        spawn(&ana, id, DVec3::ZERO);
        assert_eq!(direct(&ana, id, Intent::GoTo(DVec3::Z * far)), "");
        let mut steps = Vec::new();
        let end = until("it arrives", || {
            let entity = watch(&ben, id, "it shows", |_| true);
            steps.extend(Some(status(&entity).doing()).filter(|it| !it.is_empty()));
            Some(entity).filter(has_arrived)
        });
        steps.dedup();
        // A busy machine may miss a step, but can see no other, and none out of turn.
        let mut planned = expected.iter();
        assert!(
            !steps.is_empty() && steps.iter().all(|step| planned.any(|it| it == step)),
            "{steps:?}"
        );
        assert_eq!(end.position, DVec3::Z * far);
    }
}

#[test]
fn a_patrol_goes_round_until_it_is_stopped() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    spawn(&ana, ID, DVec3::ZERO);
    let places = [DVec3::X * 2.0, DVec3::Y * 2.0, DVec3::Z * 2.0];
    assert_eq!(direct(&ana, ID, Intent::Patrol(places.into())), "");
    for place in places.iter().cycle().take(4) {
        watch(&ben, ID, "it comes by", |it| it.position == *place);
    }
    assert_eq!(direct(&ana, ID, Intent::Stop), "");
    let stopped = watch(&ben, ID, "it stops", |it| status(it).intent == 0);
    assert_eq!(
        (stopped.velocity, status(&stopped).doing()),
        (DVec3::ZERO, String::new())
    );
}

#[test]
fn a_follower_keeps_by_its_operator_and_is_stuck_when_they_leave() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    spawn(&ana, ID, DVec3::ZERO);
    assert!(direct(&ana, ID, Intent::Follow(99)).contains("not here"));
    assert_eq!(direct(&ana, ID, Intent::Follow(owner(&ben))), "");
    for place in [DVec3::X * 10.0, dvec3(10.0, 3.0, -8.0)] {
        stand(&ben, place);
        watch(&ana, ID, "it is by ben", |it| {
            it.position.distance(place) < 1.5
        });
    }
    drop(ben);
    watch(&ana, ID, "it is stuck", |it| it.head.has(flags::STUCK));
}

#[test]
fn gathering_brings_all_of_ones_own_and_leaves_room_between_them() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    (0..5).for_each(|index| spawn(&ana, ID + index, DVec3::X * f64::from(index)));
    spawn(&ben, ID + 5, DVec3::ZERO);
    let place = dvec3(3.0, 1.0, 6.0);
    assert_eq!(direct(&ana, ID, Intent::Gather(place)), "");
    let ends = Vec::from_iter(
        (0..5).map(|index| watch(&ben, ID + index, "it arrives", has_arrived).position),
    );
    for (index, end) in ends.iter().enumerate() {
        assert!(
            end.distance(place) < 2.0
                && ends[..index].iter().all(|other| other.distance(*end) > 1.0)
        );
    }
    assert_eq!(
        watch(&ben, ID + 5, "ben's shows", |_| true).position,
        DVec3::ZERO
    );
}

#[test]
fn a_hand_over_is_planned_again_once_when_its_operator_moves() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    spawn(&ana, ID, DVec3::Z * 500.0);
    assert!(direct(&ana, ID, Intent::HandOver(owner(&ana))).contains("already"));
    assert_eq!(direct(&ana, ID, Intent::HandOver(owner(&ben))), "");
    let on_its_way = watch(&ben, ID, "it sets out", |it| {
        status(it).doing() == "approach"
    });
    let place = on_its_way.position + DVec3::X * 6.0;
    stand(&ben, place);
    let given = watch(&ben, ID, "it arrives", has_arrived);
    assert_eq!((given.head.owner, status(&given).replans), (owner(&ben), 1));
    assert!(given.position.distance(place) < 1.5);
    assert!(direct(&ana, ID, Intent::Dismiss).contains("not yours"));
    assert_eq!(direct(&ben, ID, Intent::Dismiss), "");
}

#[test]
fn a_hand_over_outlasts_an_operator_who_moves_at_the_last_moment() {
    let world = world();
    let _zone = start(&world);
    let [ana, ben] = pair(&world);
    spawn(&ana, ID, DVec3::X * 10.0);
    assert_eq!(direct(&ana, ID, Intent::HandOver(owner(&ben))), "");
    // It is beside him already, so its first step is the giving.
    stand(&ben, DVec3::X * 15.0);
    let ended = watch(&ben, ID, "it ends", |it| {
        it.head.has(flags::ARRIVED | flags::STUCK)
    });
    assert_eq!(ended.head.owner, owner(&ben));
}
