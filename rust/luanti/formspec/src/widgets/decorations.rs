//! Elements that are only looked at.

use std::rc::Rc;

use glam::Vec2;
use overseer_world::Rgba;

use crate::draw_list::Canvas;
use crate::text::Line;
use crate::{DrawCommand, Font, ModelPreview, Pose, Rect, TextureFrame};

/// Degrees a second.
const SPIN: f64 = -30.0;
const MAX_PITCH: f32 = 60.0;

/// A picture whose frames may advance.
pub struct AnimatedImage {
    /// With its first frame.
    pub picture: TextureFrame,
    /// 0 holds it still.
    pub frame_seconds: f64,
}

impl AnimatedImage {
    pub fn still(picture: TextureFrame) -> Self {
        Self {
            picture,
            frame_seconds: 0.0,
        }
    }

    pub fn frame(&self, seconds: f64) -> u32 {
        let passed = match self.frame_seconds > 0.0 {
            true => (seconds / self.frame_seconds) as u64,
            false => 0,
        };
        ((u64::from(self.picture.frame) + passed) % u64::from(self.picture.frames)) as u32
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, seconds: f64) {
        let mut picture = self.picture.clone();
        picture.frame = self.frame(seconds);
        canvas.picture(rect, picture);
    }
}

/// A `box`. Its arrays go clockwise from the top or the top left.
#[derive(Default)]
pub struct Panel {
    pub colors: [Rgba; 4],
    pub border_colors: [Rgba; 4],
    /// Outwards, or inwards when negative.
    pub border_widths: [f32; 4],
}

impl Panel {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let grown = |[top, right, bottom, left]: [f32; 4]| {
            rect.adjusted(-Vec2::new(left, top), Vec2::new(right, bottom))
        };
        let inner = grown(self.border_widths.map(|width| width.min(0.0)));
        let outer = grown(self.border_widths.map(|width| width.max(0.0)));
        canvas.shade(inner, self.colors);
        canvas.border(outer, inner, self.border_colors);
    }
}

pub struct Label {
    pub lines: Vec<Line>,
    /// From the middle of one line to that of the next.
    pub pitch: f32,
    /// The height of a line's own rectangle, in which it is centred.
    pub room: f32,
    pub align: f32,
    pub font: Font,
    pub color: Rgba,
}

impl Label {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        for (row, line) in self.lines.chunks(1).enumerate() {
            let band = rect.band(1, (self.pitch * row as f32).floor(), self.room);
            canvas.lines(band, line, self.align, self.font, self.color);
        }
    }
}

/// A `model`.
pub struct ModelView {
    pub portrait: Rc<ModelPreview>,
    pub background: Rgba,
    /// Pitch and yaw, in degrees.
    pub angles: Vec2,
    pub spins: bool,
    pub follows_pointer: bool,
    pub frames_a_second: f32,
}

impl ModelView {
    pub fn moves(&self) -> bool {
        self.spins || self.frames_a_second != 0.0
    }

    pub fn drag(&mut self, by: Vec2) {
        self.angles = Vec2::new(self.pitch() - by.y, self.angles.y + by.x);
    }

    fn pitch(&self) -> f32 {
        self.angles.x.clamp(-MAX_PITCH, MAX_PITCH)
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, seconds: f64) {
        let spun = if self.spins {
            seconds * SPIN % 360.0
        } else {
            0.0
        };
        let pose = Pose {
            pitch: self.pitch(),
            yaw: self.angles.y + spun as f32,
            frames_played: seconds * f64::from(self.frames_a_second),
        };
        canvas.fill(rect, self.background);
        canvas.add(
            rect,
            DrawCommand::Model(rect, Rc::clone(&self.portrait), pose),
        );
    }
}
