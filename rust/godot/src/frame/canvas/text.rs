//! Coloured text, shaped once and drawn often.

use godot::classes::{Font, TextLine};
use godot::prelude::*;
use overseer_hud::text::{FONT_SIZE, FontFace, Lines, MAX_FONT_SIZE, Run};

/// Arimo's measures, in font sizes. Every font is set on these lines, so layouts do not shift.
const ASCENT: f32 = 0.905;
const DESCENT: f32 = 0.212;
const SHADOW_ALPHA: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub face: FontFace,
    /// In pixels.
    pub size: i32,
    /// Until an escape sets another.
    pub color: Color,
    pub shadow: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            face: FontFace::default(),
            size: FONT_SIZE,
            color: Color::WHITE,
            shadow: true,
        }
    }
}

/// From one line of text to the next.
pub fn line_height(font_size: i32) -> f32 {
    ascent(font_size) + (font_size as f32 * DESCENT).ceil()
}

fn ascent(font_size: i32) -> f32 {
    (font_size as f32 * ASCENT).ceil()
}

#[derive(Clone)]
pub struct Text {
    rows: Vec<Row>,
    font_size: i32,
    shadow: bool,
}

#[derive(Clone, Default)]
struct Row {
    /// Each with where it begins.
    pieces: Vec<(Gd<TextLine>, Color, f32)>,
    width: f32,
}

impl Text {
    pub(super) fn new(lines: &Lines, font: &Gd<Font>, style: &TextStyle) -> Self {
        let font_size = style.size.clamp(1, MAX_FONT_SIZE);
        let row = |line: &Vec<Run>| Row::new(line, font, font_size);
        Self {
            rows: lines.lines.iter().map(row).collect(),
            font_size,
            shadow: style.shadow,
        }
    }

    pub fn size(&self) -> Vector2 {
        let width = self.rows.iter().map(|row| row.width).fold(0.0, f32::max);
        Vector2::new(width, self.rows.len() as f32 * line_height(self.font_size))
    }

    /// `align` places each line within the widest: 0 at its left, and 1 at its right.
    pub fn draw(&self, canvas: Rid, top_left: Vector2, align: f32) {
        let (width, height) = (self.size().x, line_height(self.font_size));
        for (index, row) in self.rows.iter().enumerate() {
            let baseline = index as f32 * height + ascent(self.font_size);
            let start = top_left + Vector2::new((width - row.width) * align, baseline);
            for (piece, color, x) in &row.pieces {
                let corner = start.round() + Vector2::new(*x, -piece.get_line_ascent());
                if self.shadow {
                    let shade = Color::from_rgba(0.0, 0.0, 0.0, color.a * SHADOW_ALPHA);
                    piece
                        .draw_ex(canvas, corner + Vector2::ONE)
                        .color(shade)
                        .done();
                }
                piece.draw_ex(canvas, corner).color(*color).done();
            }
        }
    }
}

impl Row {
    fn new(runs: &[Run], font: &Gd<Font>, font_size: i32) -> Self {
        let mut row = Self::default();
        for (text, rgba) in runs {
            let mut piece = TextLine::new_gd();
            piece.add_string(text, font, font_size);
            let width = piece.get_line_width().round();
            row.pieces.push((piece, super::color(*rgba), row.width));
            row.width += width;
        }
        row
    }
}
