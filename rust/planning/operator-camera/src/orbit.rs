//! Twist, swing and zoom.

use std::f32::consts::TAU;

use glam::Vec2;
use overseer_translation::msgid;

use crate::share;

const MIN_ZOOM: f32 = 10.0;
const MAX_ZOOM: f32 = 60.0;
const ZOOM_A_NOTCH: f32 = 5.0;
const TURN_RATE: f32 = 8.0;
/// Zooms a second.
const PAN_SPEED: f32 = 0.5;
/// Far less than a pixel. Without it the camera would never be quite still.
const AT_REST: f32 = 1e-5;

/// Where the camera stands, seen from the point that it looks at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orbit {
    /// Where the twist comes to rest, in quarters from 0 to 3.
    quarter: i32,
    twist: f32,
    zoom: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            quarter: 0,
            twist: 0.0,
            zoom: 40.0,
        }
    }
}

impl Orbit {
    /// How far below the horizon the camera looks.
    pub const SWING: f32 = 0.153;

    /// From 0 up to 1. At 0 the camera faces north, and at 0.25 west.
    pub fn twist(&self) -> f32 {
        self.twist
    }

    /// The camera's distance in nodes, and the height of what it shows.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The way that the camera faces once it has turned.
    pub fn heading(&self) -> &'static str {
        [
            msgid!("north"),
            msgid!("west"),
            msgid!("south"),
            msgid!("east"),
        ][self.quarter as usize]
    }

    /// Adds quarters to the twist that it comes to rest on.
    pub fn turn(&mut self, quarters: i32) {
        self.quarter = (self.quarter + quarters % 4).rem_euclid(4);
    }

    /// Comes nearer by some notches of a wheel, or draws back when they are negative.
    pub fn zoom_in(&mut self, notches: f32) {
        if notches.is_finite() {
            self.zoom = (self.zoom - ZOOM_A_NOTCH * notches).clamp(MIN_ZOOM, MAX_ZOOM);
        }
    }

    /// Turns on, the short way round.
    pub fn step(&mut self, seconds: f32) {
        let goal = self.quarter as f32 / 4.0;
        let gap = (goal - self.twist + 0.5).rem_euclid(1.0) - 0.5;
        let left = gap * (1.0 - share(TURN_RATE, seconds));
        self.twist = if left.abs() < AT_REST {
            goal
        } else {
            (goal - left).rem_euclid(1.0)
        };
    }

    /// How far along x and z a push takes the rig in some seconds. In `push`, x is to the right of
    /// the picture and y is towards its top. Panning never changes the height.
    pub fn pan(&self, push: Vec2, seconds: f32) -> Vec2 {
        Vec2::from_angle(self.twist * TAU).rotate(push.clamp_length_max(1.0))
            * PAN_SPEED
            * self.zoom
            * seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned(quarters: i32) -> Orbit {
        let mut orbit = Orbit::default();
        orbit.turn(quarters);
        orbit.step(1.0);
        orbit
    }

    #[test]
    fn a_turn_closes_eight_times_the_frame_of_its_gap_the_short_way_round() {
        for (quarters, first, last) in [(1, 0.04, 0.25), (-1, 0.96, 0.75), (3, 0.96, 0.75)] {
            let mut orbit = Orbit::default();
            orbit.turn(quarters);
            orbit.step(0.02);
            assert!((orbit.twist() - first).abs() < 1e-6, "{orbit:?}");
            (0..100).for_each(|_| orbit.step(0.02));
            assert_eq!(orbit.twist(), last);
        }
        let mut orbit = turned(3);
        orbit.turn(1);
        orbit.step(0.0625);
        assert_eq!(orbit.twist(), 0.875);
    }

    #[test]
    fn zoom_goes_by_fives_from_ten_to_sixty() {
        let mut orbit = Orbit::default();
        let zooms = [1.0, -2.0, -9.0, 99.0, f32::NAN].map(|notches| {
            orbit.zoom_in(notches);
            orbit.zoom()
        });
        assert_eq!(zooms, [35.0, 45.0, 60.0, 10.0, 10.0]);
    }

    #[test]
    fn forward_is_the_heading_at_half_the_zoom_a_second() {
        let ways = [
            ("north", Vec2::Y),
            ("west", Vec2::NEG_X),
            ("south", Vec2::NEG_Y),
            ("east", Vec2::X),
        ];
        for (quarters, (heading, way)) in (0..).zip(ways) {
            let orbit = turned(quarters);
            assert_eq!(orbit.heading(), heading);
            assert!(orbit.pan(Vec2::Y, 1.0).abs_diff_eq(way * 20.0, 1e-4));
            assert!(
                orbit
                    .pan(Vec2::X, 1.0)
                    .abs_diff_eq(way.perp() * -20.0, 1e-4)
            );
        }
    }
}
