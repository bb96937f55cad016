//! The time of day.

const SECONDS_A_DAY: f32 = 86_400.0;
const NIGHT_LIGHT: f32 = 0.175;
/// Daylight at each quarter of an hour of dawn. Dusk mirrors it.
const DAWN_LIGHT: [f32; 7] = [NIGHT_LIGHT, 0.25, 0.35, 0.5, 0.675, 0.875, 1.0];
const DAWN_HOUR: f32 = 4.625;

/// The time of day, which runs on between the server's updates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    /// From 0 to 1; noon is 0.5.
    pub time: f32,
    /// Game seconds per real second.
    pub speed: f32,
    /// The daylight that the server has fixed for this player, if any.
    pub daylight_override: Option<f32>,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            time: 0.5,
            speed: 0.0,
            daylight_override: None,
        }
    }
}

impl Clock {
    /// Lets real seconds pass.
    pub fn step(&mut self, seconds: f32) {
        self.time = (self.time + seconds * self.speed / SECONDS_A_DAY).rem_euclid(1.0);
    }

    /// The day/night ratio: how much of a node's day light shows, from 0.175 to 1.
    pub fn daylight(&self) -> f32 {
        self.daylight_override.unwrap_or_else(|| {
            let hour = self.time.min(1.0 - self.time) * 24.0;
            let quarters = ((hour - DAWN_HOUR) * 4.0).clamp(0.0, 6.0);
            let index = (quarters as usize).min(5);
            let (from, to) = (DAWN_LIGHT[index], DAWN_LIGHT[index + 1]);
            from + (to - from) * (quarters - index as f32)
        })
    }
}
