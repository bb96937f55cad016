//! Tells taps, drags and pinches apart.

/// How far a finger may slip, in pixels, and still tap.
const SLIP: f32 = 12.0;

/// A place on the screen, in pixels.
pub type Point = [f32; 2];

/// What the fingers on the map mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// One finger touched and lifted here.
    Tap(Point),
    /// One finger has moved.
    Drag {
        /// Where it touched, the first time that it moves.
        start: Option<Point>,
        /// Where it is.
        at: Point,
        /// How far it has come since the last gesture.
        by: Point,
    },
    /// The dragging finger lifted.
    Drop,
    /// Two fingers have moved.
    Pinch {
        /// How far the point between them has come.
        by: Point,
        /// The distance between them, divided by what it was.
        spread: f32,
    },
}

/// The first two fingers on the map. Nothing is marked until a finger lifts or moves, since it may
/// be the first of a pinch.
#[derive(Debug, Default)]
pub struct GestureDetector {
    down: Vec<(i32, Point)>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Resting,
    Dragging,
    /// Until every finger has lifted.
    Pinching,
}

impl GestureDetector {
    /// A finger touched.
    pub fn press(&mut self, finger: i32, at: Point) {
        self.down.retain(|&(other, _)| other != finger);
        self.phase = if self.down.is_empty() {
            Phase::Resting
        } else {
            Phase::Pinching
        };
        if self.down.len() < 2 {
            self.down.push((finger, at));
        }
    }

    /// A finger moved.
    pub fn slide(&mut self, finger: i32, at: Point) -> Option<Gesture> {
        let index = self.down.iter().position(|&(other, _)| other == finger)?;
        let was = self.down[index].1;
        if self.phase == Phase::Resting && distance(was, at) <= SLIP {
            return None;
        }
        self.down[index].1 = at;
        let by = [at[0] - was[0], at[1] - was[1]];
        if self.phase == Phase::Pinching {
            let &(_, other) = self.down.get(1 - index)?;
            return Some(Gesture::Pinch {
                by: by.map(|pixels| pixels / 2.0),
                spread: distance(at, other).max(SLIP) / distance(was, other).max(SLIP),
            });
        }
        let start = (self.phase == Phase::Resting).then_some(was);
        self.phase = Phase::Dragging;
        Some(Gesture::Drag { start, at, by })
    }

    /// A finger lifted.
    pub fn lift(&mut self, finger: i32) -> Option<Gesture> {
        let index = self.down.iter().position(|&(other, _)| other == finger)?;
        let (_, at) = self.down.remove(index);
        match self.phase {
            Phase::Resting => Some(Gesture::Tap(at)),
            Phase::Dragging => Some(Gesture::Drop),
            Phase::Pinching => None,
        }
    }
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
