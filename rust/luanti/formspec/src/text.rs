//! Lines of coloured text.

use std::rc::Rc;

use overseer_world::Rgba;

use crate::{Host, syntax};

/// The engine's, before any scaling.
pub const FONT_SIZE: f32 = 16.0;
/// Each size costs the host a sheet of glyphs.
const MAX_FONT_SIZE: f32 = 256.0;
pub const WHITE: Rgba = [255; 4];

/// A face and a size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Font {
    pub mono: bool,
    pub bold: bool,
    pub italic: bool,
    /// In pixels.
    pub size: u16,
}

impl Font {
    pub(crate) fn plain(scale: f32) -> Self {
        Self::default().sized(FONT_SIZE * scale)
    }

    pub(crate) fn sized(self, pixels: f32) -> Self {
        let size = pixels.round().clamp(1.0, MAX_FONT_SIZE) as u16;
        Self { size, ..self }
    }
}

/// Text without escapes or line breaks.
#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub text: Rc<str>,
    /// `None` for the element's own.
    pub color: Option<Rgba>,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Line(pub Vec<Run>);

impl Line {
    pub fn plain(text: &str) -> Self {
        let text = text.replace(['\n', '\r'], " ").into();
        Self(vec![Run { text, color: None }])
    }

    pub fn width(&self, font: Font, host: &dyn Host) -> f32 {
        let widths = self.0.iter().map(|run| host.text_width(&run.text, font));
        widths.sum::<f32>().ceil()
    }
}

/// Translates, follows colour escapes and cuts at line breaks. Empty text has no lines.
pub fn lines(text: &str, host: &dyn Host) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for span in host.translations().spans(text) {
        let color = span.color.and_then(|name| syntax::color(&name).ok());
        for (index, part) in span.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            let text: Rc<str> = part.trim_end_matches('\r').into();
            line.0
                .extend((!text.is_empty()).then_some(Run { text, color }));
        }
    }
    lines.extend((!line.0.is_empty()).then_some(line));
    lines
}

/// The colour of the text's last background escape.
pub fn background(text: &str) -> Option<Rgba> {
    let (_, after) = text.rsplit_once("\x1b(b@")?;
    syntax::color(after.split_once(')')?.0).ok()
}
