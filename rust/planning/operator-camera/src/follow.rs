//! Keeping up with someone, without telling where they are while nobody sees them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::share;

const RATE: f32 = 4.0;
/// Longer than a jump lasts, so that one does not change the level.
const SETTLING_SECONDS: f32 = 0.7;
/// How long a live layer may lack the target before it counts as gone.
const PATIENCE_SECONDS: f32 = 4.0;
/// Someone who goes out of sight by stairs is looked for this many levels up or down.
const SEARCHED_LEVELS: i32 = 2;

/// What is known of the target in one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    /// Its x and z.
    pub place: Vec2,
    /// The level of its feet.
    pub level: i32,
    /// Whether the layer on show has it in sight. `None` while that layer is not live.
    pub is_seen: Option<bool>,
}

/// The pursuit of one target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Follow {
    last_seen: Sighting,
    unseen_seconds: f32,
    /// For how long the target has been off the shown level.
    astray_seconds: f32,
}

impl Follow {
    /// Begins with a target that is in sight.
    pub fn new(target: Sighting) -> Self {
        Self {
            last_seen: target,
            unseen_seconds: 0.0,
            astray_seconds: SETTLING_SECONDS,
        }
    }

    /// The focus (x, level, z) after some seconds, or `None` once the target has vanished.
    pub fn step(&mut self, focus: Vec3, target: Sighting, seconds: f32) -> Option<Vec3> {
        match target.is_seen {
            Some(true) => (self.last_seen, self.unseen_seconds) = (target, 0.0),
            // One slow frame must not use up the wait.
            Some(false) => self.unseen_seconds += seconds.min(0.25),
            None => {}
        }
        let is_near = target.level.abs_diff(self.last_seen.level) <= SEARCHED_LEVELS as u32;
        let wanted = if is_near {
            target.level as f32
        } else {
            focus.y
        };
        self.astray_seconds = if wanted == focus.y {
            0.0
        } else {
            self.astray_seconds + seconds
        };
        let level = if self.astray_seconds >= SETTLING_SECONDS {
            wanted
        } else {
            focus.y
        };
        let place = focus.xz().lerp(self.last_seen.place, share(RATE, seconds));
        (self.unseen_seconds < PATIENCE_SECONDS).then_some(Vec3::new(place.x, level, place.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32, level: i32, is_seen: Option<bool>) -> Sighting {
        Sighting {
            place: Vec2::new(x, 0.0),
            level,
            is_seen,
        }
    }

    /// Follows from the origin, through sightings that each last some tenths of a second.
    fn after(sightings: &[(Sighting, usize)]) -> Option<Vec3> {
        let start = at(0.0, 0, Some(true));
        let mut follow = Follow::new(start);
        let frames = sightings
            .iter()
            .flat_map(|&(target, tenths)| std::iter::repeat_n(target, tenths));
        [start]
            .into_iter()
            .chain(frames)
            .try_fold(Vec3::ZERO, |focus, target| follow.step(focus, target, 0.1))
    }

    #[test]
    fn it_closes_four_times_the_frame_of_the_gap() {
        assert_eq!(after(&[(at(10.0, 0, Some(true)), 1)]), Some(Vec3::X * 4.0));
    }

    #[test]
    fn it_takes_the_stairs_but_sits_out_a_jump() {
        let above = at(0.0, 1, Some(false));
        assert_eq!(after(&[(above, 6)]), Some(Vec3::ZERO));
        assert_eq!(after(&[(above, 8)]), Some(Vec3::Y));
        assert_eq!(after(&[(at(0.0, -5, Some(true)), 8)]), Some(Vec3::Y * -5.0));
    }

    #[test]
    fn it_does_not_go_where_the_target_is_unseen_and_soon_gives_up() {
        let hidden = at(30.0, -9, Some(false));
        assert_eq!(after(&[(hidden, 39)]), Some(Vec3::ZERO));
        assert_eq!(after(&[(hidden, 41)]), None);
    }

    #[test]
    fn it_waits_for_a_slow_server() {
        assert_eq!(after(&[(at(30.0, 0, None), 200)]), Some(Vec3::ZERO));
    }
}
