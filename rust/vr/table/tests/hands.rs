//! Presses, steps and throws.

use fastrand::Rng;
use glam::{IVec2, Vec2, Vec3};
use overseer_vr_table::{
    ControllerState, Ground, Hand, RoomPose, StickDirection, TeleportArc, nearest_floor,
};

/// The steps of a stick that is held at each value for some frames.
fn steps(values: &[(Vec2, usize)], seconds: f32) -> Vec<StickDirection> {
    let mut hand = Hand::default();
    (values.iter())
        .flat_map(|&(stick, frames)| std::iter::repeat_n(stick, frames))
        .filter_map(|stick| {
            let reading = ControllerState {
                stick,
                ..ControllerState::default()
            };
            hand.read(reading, seconds);
            hand.stick.step()
        })
        .collect()
}

#[test]
fn a_stick_steps_once_and_then_repeats_along_but_not_across() {
    assert_eq!(steps(&[(Vec2::Y, 40)], 0.01), [StickDirection::Forward]);
    assert_eq!(
        steps(&[(Vec2::NEG_Y, 100)], 0.01),
        [StickDirection::Back; 4]
    );
    assert_eq!(steps(&[(Vec2::X, 500)], 0.01), [StickDirection::Right]);
    assert_eq!(steps(&[(Vec2::NEG_Y, 4)], 1.0), [StickDirection::Back]);
}

#[test]
fn a_stick_ignores_drift_and_keeps_its_direction_until_let_go() {
    assert_eq!(steps(&[(Vec2::splat(0.4), 100), (Vec2::NAN, 9)], 0.01), []);
    let rolled = [
        (Vec2::NEG_X, 1),
        (Vec2::Y, 99),
        (Vec2::ZERO, 1),
        (Vec2::Y, 1),
    ];
    assert_eq!(
        steps(&rolled, 0.01),
        [StickDirection::Left, StickDirection::Forward]
    );
}

#[test]
fn a_trembling_finger_presses_once() {
    let mut hand = Hand::default();
    let presses = [0.5, 0.7, 0.6, 0.7, 0.45, 0.9, 0.3, 0.7].map(|trigger| {
        let reading = ControllerState {
            trigger,
            ..ControllerState::default()
        };
        hand.read(reading, 0.01);
        u8::from(hand.trigger.is_pressed())
    });
    assert_eq!(presses, [0, 1, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn a_hand_that_was_lost_does_not_jerk_the_map() {
    let mut hand = Hand::default();
    let places = [0.0, 1.0, f32::NAN, 9.0, 10.0].map(|x| RoomPose {
        position: Vec3::X * x,
        ..RoomPose::default()
    });
    let pulls = places.map(|place| {
        let reading = ControllerState {
            aim: Some(place),
            grip: 1.0,
            ..ControllerState::default()
        };
        hand.read(reading, 0.01);
        hand.pull().map(|(from, to)| to.x - from.x)
    });
    assert_eq!(pulls, [None, Some(1.0), None, None, Some(1.0)]);
}

/// Floor, with a pool at x = 3, a ledge from x = -4 down, and nothing past z = 5.
fn yard(cell: IVec2) -> Option<Ground> {
    (cell.y <= 5).then_some(Ground {
        top: if cell.x <= -4 { 0.5 } else { -0.5 },
        is_floor: cell.x != 3,
    })
}

#[test]
fn a_throw_lands_only_in_the_middle_of_a_floor_beneath_its_end() {
    let (rng, mut landed) = (&mut Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let direction = (Vec3::from_array([(); 3].map(|()| rng.f32())) - 0.5).normalize();
        let throw = TeleportArc::new(Vec3::Y * 0.7, direction, yard);
        let Some(spot) = throw.landing else { continue };
        let ground = yard(IVec2::new(spot.x as i32, spot.z as i32)).expect("it is drawn");
        assert!(ground.is_floor && spot == spot.round().with_y(ground.top));
        let end = throw.points[throw.points.len() - 1];
        assert!((end - spot).abs().max_element() <= 0.5);
        landed += 1;
    }
    assert!((1000..1900).contains(&landed), "{landed}");
}

#[test]
fn a_throw_stops_at_a_wall_but_can_be_lobbed_onto_it() {
    let landing =
        |lift| TeleportArc::new(Vec3::Y * 0.4, Vec3::new(-1.0, lift, 0.0).normalize(), yard);
    assert_eq!(landing(0.0).landing, None);
    assert_eq!(landing(0.5).landing.map(|spot| spot.y), Some(0.5));
}

#[test]
fn the_nearest_floor_is_beside_the_pool_and_not_far_away() {
    let nearest = |x, z| nearest_floor(Vec3::new(x, 9.0, z), yard);
    assert_eq!(nearest(3.2, 1.0), Some(Vec3::new(4.0, -0.5, 1.0)));
    assert_eq!(nearest(-6.0, 20.0), Some(Vec3::new(-6.0, 0.5, 5.0)));
    assert_eq!(nearest(0.0, 30.0), None);
}
