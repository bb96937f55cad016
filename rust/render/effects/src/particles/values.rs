//! Picking from ranges, and running tweens.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use overseer_world::{RandomRange, Tween, TweenStyle};

/// A value that a tween can move.
pub(super) trait Lerp: Copy + PartialEq {
    fn mix(self, other: Self, part: f32) -> Self;
}

impl Lerp for f32 {
    fn mix(self, other: Self, part: f32) -> Self {
        self + (other - self) * part
    }
}

impl Lerp for Vec2 {
    fn mix(self, other: Self, part: f32) -> Self {
        self.lerp(other, part)
    }
}

impl Lerp for Vec3 {
    fn mix(self, other: Self, part: f32) -> Self {
        self.lerp(other, part)
    }
}

impl<T: Lerp> Lerp for RandomRange<T> {
    fn mix(self, other: Self, part: f32) -> Self {
        Self {
            min: self.min.mix(other.min, part),
            max: self.max.mix(other.max, part),
            bias: self.bias.mix(other.bias, part),
        }
    }
}

/// A tween's value at an age. Luanti runs tweens over a tenth of a second more than the life.
pub(super) fn at<T: Lerp>(tween: &Tween<T>, age: f32, life: f32, random: &mut Rng) -> T {
    if tween.start == tween.end {
        return tween.start;
    }
    let progress = age / (life + 0.1);
    let mut part = 0.0;
    if progress > tween.beginning {
        let rounds = (progress - tween.beginning) / (1.0 - tween.beginning);
        part = (rounds * f32::from(tween.repetitions)).fract();
    }
    let pulse = 1.0 - (2.0 * part - 1.0).abs();
    let part = match tween.style {
        TweenStyle::Forward => part,
        TweenStyle::Reverse => 1.0 - part,
        TweenStyle::Pulse => pulse,
        TweenStyle::Flicker => pulse * (0.7 + 0.3 * random.f32()),
    };
    tween.start.mix(tween.end, part)
}

pub(super) fn number(spread: RandomRange<f32>, random: &mut Rng) -> f32 {
    spread.min.mix(spread.max, biased(spread.bias, random))
}

/// Each axis is picked by itself.
pub(super) fn vector(spread: RandomRange<Vec3>, random: &mut Rng) -> Vec3 {
    if spread.min == spread.max {
        return spread.min;
    }
    let parts = Vec3::from_array([(); 3].map(|()| biased(spread.bias, random)));
    spread.min + (spread.max - spread.min) * parts
}

fn biased(bias: f32, random: &mut Rng) -> f32 {
    let part = random.f32().powf(bias.abs() + 1.0);
    if bias < 0.0 { 1.0 - part } else { part }
}
