//! Sound, on made-up speakers.

mod clips;
mod footsteps;
mod voices;

use glam::Vec3;
use overseer_sound::*;
use overseer_world::*;

/// At the origin, facing north.
const EARS: Listener = Listener {
    position: Vec3::ZERO,
    ahead: Vec3::Z,
    right: Vec3::X,
};

#[test]
fn a_placed_sound_falls_off_with_distance_and_is_never_louder_than_its_file() {
    let gain = |gain, z| EARS.hear(gain, Some(Vec3::Z * z)).gain;
    assert_eq!([3.0, 6.0, 12.0].map(|z| gain(1.0, z)), [1.0, 0.5, 0.25]);
    assert_eq!([0.0, 1.0, 1.5].map(|z| gain(0.25, z)), [0.75, 0.75, 0.5]);
    assert_eq!((gain(1.0, 1.0), gain(4.0, 24.0)), (1.0, 0.5));
    assert_eq!(EARS.hear(4.0, None).gain, 1.0);
}

#[test]
fn a_sound_comes_from_its_side_of_the_body() {
    let body = Body {
        yaw: 90.0,
        ..Body::default()
    };
    for (offset, expected) in [
        ([0.0, 0.0, 5.0], [1.0, 0.0]),
        ([0.0, 0.0, -5.0], [-1.0, 0.0]),
        ([-5.0, 0.0, 0.0], [0.0, 1.0]),
        ([5.0, 0.0, 0.0], [0.0, -1.0]),
        ([-0.001, -9.0, 0.01], [0.0, 1.0]),
    ] {
        let level = Listener::of(&body).hear(1.0, Some(body.eye() + Vec3::from(offset)));
        assert!(
            level.direction.abs_diff_eq(expected.into(), 0.01),
            "{offset:?}: {level:?}"
        );
    }
}

#[test]
fn the_shelf_forgets_what_was_used_longest_ago() {
    let mut cache = SoundCache::new(10);
    cache.put("a", 1, 4);
    cache.put("b", 2, 4);
    cache.put("b", 3, 4);
    cache.get("a");
    cache.put("c", 4, 4);
    let kept = ["a", "b", "c"].map(|name| cache.get(name).copied());
    assert_eq!(kept, [Some(1), None, Some(4)]);
}
