use rand::prelude::*;

use super::*;

const WRAP: u64 = 1 << 24;

fn x(replica: &Replica, now: Duration) -> Option<f64> {
    replica.entity(now, ID).map(|entity| entity.position.x)
}

#[test]
fn motion_is_smooth_under_loss_and_reordering_and_across_the_wrap() {
    let mut random = StdRng::seed_from_u64(4);
    let mut arrivals = Vec::new();
    for step in 0..200 {
        let late = Duration::from_millis(random.random_range(0..90) * u64::from(step > 0));
        if step == 0 || random.random_bool(0.8) {
            arrivals.push((
                TICK * step + late,
                jellyfish(WRAP - 100 + u64::from(step), f64::from(step) * 0.2, 0),
            ));
        }
    }
    arrivals.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    let mut replica = Replica::default();
    for frame in 0..990 {
        let now = Duration::from_millis(frame * 10);
        while let Some((at, record)) = arrivals.pop_if(|(at, _)| *at <= now) {
            replica.handle_record(at, &record);
        }
        let expected = (now.as_secs_f64() - 0.15).max(0.0) * 4.0;
        let shown = x(&replica, now).unwrap();
        assert!((shown - expected).abs() < 0.1, "{shown} at {now:?}");
    }
}

#[test]
fn an_older_or_equal_clock_is_dropped_even_across_the_wrap() {
    for newest in [500, WRAP] {
        let mut replica = Replica::default();
        replica.handle_record(TICK, &jellyfish(newest, 100.0, 0));
        replica.handle_record(TICK, &jellyfish(newest - 1, 5.0, 0));
        replica.handle_record(TICK, &jellyfish(newest, 6.0, 0));
        assert_eq!(x(&replica, TICK * 9), Some(100.0));
        replica.handle_record(TICK * 2, &jellyfish(newest + 1, 0.0, flags::GONE));
        replica.handle_record(TICK * 2, &jellyfish(newest, 7.0, 0));
        assert_eq!(x(&replica, TICK * 9), None);
    }
}

#[test]
fn a_silent_jellyfish_goes_on_to_its_waypoint_and_then_expires() {
    let mut replica = Replica::default();
    replica.handle_record(Duration::ZERO, &jellyfish(0, 90.0, 0));
    assert!((x(&replica, Duration::from_millis(1150)).unwrap() - 94.0).abs() < 0.01);
    assert_eq!(x(&replica, JELLYFISH_EXPIRY - TICK), Some(100.0));
    assert_eq!(replica.entities(JELLYFISH_EXPIRY).count(), 0);
}

#[test]
fn any_bytes_give_finite_entities_and_only_so_many() {
    let (mut random, mut replica) = (StdRng::seed_from_u64(2), Replica::default());
    for _ in 0..20_000 {
        let mut bytes = Vec::new();
        Record {
            id: random.random_range(0..6000),
            ..jellyfish(random.random(), 1.0, 0)
        }
        .write(&mut bytes);
        bytes[47] = random.random_range(0..4) | 1;
        for _ in 0..3 {
            bytes[random.random_range(4..100)] = random.random();
        }
        replica.handle_record(TICK, &Record::read(&bytes.try_into().unwrap()));
    }
    assert!((3000..=4096).contains(&replica.entities(TICK * 2).count()));
    assert!(
        replica
            .entities(TICK * 2)
            .all(|entity| is_in_world(entity.position))
    );
}
