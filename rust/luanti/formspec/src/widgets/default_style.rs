//! The colours and frames of controls that no style has changed. Games choose theirs to suit these.

use glam::Vec2;
use overseer_world::Rgba;

use crate::Rect;
use crate::draw_list::Canvas;

pub const BLACK: Rgba = [0, 0, 0, 255];
pub const CLEAR: Rgba = [0; 4];
pub const WELL: Rgba = [30, 30, 30, 255];
pub const EDITABLE: Rgba = [128, 128, 128, 255];
pub const EDITING: Rgba = [96, 134, 49, 255];
pub const SELECTED: Rgba = [70, 120, 50, 255];
pub const TRACK: Rgba = [230, 230, 230, 101];
pub const HOVER_GAIN: f32 = 1.25;
pub const PRESS_GAIN: f32 = 0.85;
const FACE: Rgba = [64, 64, 64, 255];
/// How much of a button's `bgcolor` shows in its pane.
const TINT_SHARE: f32 = 0.35;

pub fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8
    })
}

pub fn brighten([red, green, blue, alpha]: Rgba, gain: f32) -> Rgba {
    let scaled = |channel| (f32::from(channel) * gain) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// A button's pane.
pub fn raised(canvas: &mut Canvas, rect: Rect, tint: Option<Rgba>, gain: f32) {
    let tone = |base| brighten(tint.map_or(base, |tint| mix(base, tint, TINT_SHARE)), gain);
    let face = rect.adjusted(Vec2::ONE, Vec2::splat(-2.0));
    canvas.fill(face, tone(FACE));
    canvas.border(rect, face, [WELL, BLACK, BLACK, WELL].map(tone));
}

/// The frame of a field or a table.
pub fn sunken(canvas: &mut Canvas, rect: Rect, color: Rgba) {
    canvas.fill(rect, color);
    canvas.border(rect, rect.grown(-1.0), [BLACK, WELL, WELL, BLACK]);
}
