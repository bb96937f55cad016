//! A controller's raw values, made into presses and steps.

use glam::{Vec2, Vec3};

use crate::pose::RoomPose;

/// The gap between these keeps a trembling finger from pressing twice.
const PRESSED: f32 = 0.65;
const RELEASED: f32 = 0.4;
/// In seconds.
const FIRST_REPEAT: f32 = 0.45;
const LATER_REPEATS: f32 = 0.18;

/// What a controller reports in one frame.
#[derive(Debug, Clone, Copy, Default)]
pub struct ControllerState {
    /// `None` while it is not tracked.
    pub aim: Option<RoomPose>,
    /// From 0 to 1, as is the grip.
    pub trigger: f32,
    /// See `trigger`.
    pub grip: f32,
    /// Right and forward.
    pub stick: Vec2,
    /// A or X.
    pub lower: bool,
    /// B or Y.
    pub upper: bool,
    /// The menu button.
    pub menu: bool,
}

/// A button, in this frame and the last.
#[derive(Debug, Clone, Copy, Default)]
pub struct ButtonState {
    is_down: bool,
    was_down: bool,
}

impl ButtonState {
    fn set(&mut self, value: f32) {
        self.was_down = self.is_down;
        self.is_down = value > if self.is_down { RELEASED } else { PRESSED };
    }

    /// Whether it is held.
    pub fn is_down(self) -> bool {
        self.is_down
    }

    /// Whether it went down in this frame.
    pub fn is_pressed(self) -> bool {
        self.is_down && !self.was_down
    }
}

/// A way to push a stick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StickDirection {
    /// Away from the operator.
    Forward,
    /// Towards them.
    Back,
    /// To their left.
    Left,
    /// To their right.
    Right,
}

/// A stick that steps. It keeps its direction until it is let go, however the thumb rolls.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stick {
    held: Option<StickDirection>,
    step: Option<StickDirection>,
    until_repeat: f32,
}

impl Stick {
    fn set(&mut self, value: Vec2, seconds: f32) {
        self.step = None;
        match self.held {
            Some(_) if value.length() <= RELEASED => self.held = None,
            // Turning over and over would be sickening.
            Some(StickDirection::Left | StickDirection::Right) => {}
            Some(_) => {
                // One slow frame must not turn a short push into two.
                self.until_repeat -= seconds.min(LATER_REPEATS / 2.0);
                if self.until_repeat <= 0.0 {
                    (self.step, self.until_repeat) = (self.held, LATER_REPEATS);
                }
            }
            None if value.length() > PRESSED => {
                self.held = Some(match value.y.abs() >= value.x.abs() {
                    true if value.y > 0.0 => StickDirection::Forward,
                    true => StickDirection::Back,
                    false if value.x > 0.0 => StickDirection::Right,
                    false => StickDirection::Left,
                });
                (self.step, self.until_repeat) = (self.held, FIRST_REPEAT);
            }
            None => {}
        }
    }

    /// The way that it is held.
    pub fn held(self) -> Option<StickDirection> {
        self.held
    }

    /// The step that it makes in this frame. Forward and back repeat.
    pub fn step(self) -> Option<StickDirection> {
        self.step
    }
}

/// One controller.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hand {
    /// `None` while it is not tracked.
    pub aim: Option<RoomPose>,
    /// Under the first finger.
    pub trigger: ButtonState,
    /// Under the others.
    pub grip: ButtonState,
    /// A or X.
    pub lower: ButtonState,
    /// B or Y.
    pub upper: ButtonState,
    /// The menu button.
    pub menu: ButtonState,
    /// Or a trackpad.
    pub stick: Stick,
    aim_before: Option<RoomPose>,
}

impl Hand {
    /// Takes in a frame. A pose that is not a number counts as lost.
    pub fn read(&mut self, reading: ControllerState, seconds: f32) {
        let is_sound = |aim: &RoomPose| aim.position.is_finite() && aim.rotation.is_finite();
        self.aim_before = std::mem::replace(&mut self.aim, reading.aim.filter(is_sound));
        self.trigger.set(reading.trigger);
        self.grip.set(reading.grip);
        self.lower.set(reading.lower.into());
        self.upper.set(reading.upper.into());
        self.menu.set(reading.menu.into());
        self.stick.set(reading.stick, seconds);
    }

    /// From where to where it has moved while gripping. A hand that was lost has not moved.
    pub fn pull(&self) -> Option<(Vec3, Vec3)> {
        let (from, to) = (self.aim_before?.position, self.aim?.position);
        (self.grip.is_down && self.grip.was_down).then_some((from, to))
    }
}
