//! The label over an object.

use glam::Vec3;
use overseer_media::parse_color;
use overseer_world::{Object, Rgba, Span, Translations};

/// Longer labels are cut short.
const MAX_CHARS: usize = 1024;
const MAX_RUNS: usize = 64;
const MAX_FONT_SIZE: u32 = 256;
const FONT_SIZE: u32 = 16;
const SHRINKING_FONT_SIZE: u32 = 51;
/// A label that shrinks with distance has its full size up to here, and half of it 4 nodes on.
const FULL_SIZE_DISTANCE: f32 = 3.0;
const HALVING_DISTANCE: f32 = 4.0;

/// An object's label.
#[derive(Debug, Clone, PartialEq)]
pub struct Nametag {
    /// Each line, as stretches of plain text and their colours.
    pub lines: Vec<Vec<(String, Rgba)>>,
    /// Behind the text.
    pub background: Rgba,
    /// In pixels.
    pub font_size: u32,
    /// From the object to the label's middle.
    pub offset: Vec3,
    /// Whether text past the limits was left out.
    pub is_cut: bool,
    shrinks: bool,
}

impl Nametag {
    /// `None` when it has none, or a hidden one.
    pub fn of(object: &Object, translations: &Translations) -> Option<Self> {
        let properties = &object.properties;
        let colour @ [red, green, blue, alpha] = properties.nametag_color;
        let text = match properties.nametag.as_str() {
            _ if alpha == 0 => return None,
            "" if object.is_player => &object.name,
            "" => return None,
            text => text,
        };
        let is_light =
            0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue) > 186.0;
        let contrast = if is_light {
            [50; 4]
        } else {
            [255, 255, 255, 50]
        };
        let shrinks = properties.nametag_scales;
        let usual_size = if shrinks {
            SHRINKING_FONT_SIZE
        } else {
            FONT_SIZE
        };
        let font_size = properties.nametag_font_size.unwrap_or(usual_size);
        let (lines, is_cut) = coloured_lines(&translations.spans(text), colour);
        (font_size > 1).then(|| Self {
            lines,
            background: properties.nametag_background.unwrap_or(contrast),
            font_size: font_size.min(MAX_FONT_SIZE),
            offset: Vec3::Y * (properties.selection_box.max.y + 0.3),
            is_cut,
            shrinks,
        })
    }

    /// One line in one colour, with nothing behind it.
    pub fn plain(text: &str, colour: Rgba, font_size: u32) -> Self {
        Self {
            lines: vec![vec![(text.into(), colour)]],
            background: [0; 4],
            font_size,
            offset: Vec3::ZERO,
            is_cut: false,
            shrinks: false,
        }
    }

    /// The factor on its size at this distance in front of a camera.
    pub fn scale(&self, distance: f32) -> f32 {
        let past = (distance - FULL_SIZE_DISTANCE).max(0.0);
        match self.shrinks {
            true => HALVING_DISTANCE / (past + HALVING_DISTANCE),
            false => 1.0,
        }
    }
}

fn coloured_lines(spans: &[Span], plain: Rgba) -> (Vec<Vec<(String, Rgba)>>, bool) {
    let mut chars = spans.iter().flat_map(|span| {
        let chosen = span.color.as_deref().and_then(parse_color);
        let colour = chosen.map_or(plain, |chosen| chosen.0);
        span.text.chars().map(move |next| (next, colour))
    });
    let (mut lines, mut line, mut runs) = (Vec::new(), Vec::<(String, Rgba)>::new(), 0);
    let mut is_cut = false;
    for (next, colour) in chars.by_ref().take(MAX_CHARS) {
        match line.last_mut() {
            _ if next == '\n' => lines.push(std::mem::take(&mut line)),
            Some((run, same)) if *same == colour => run.push(next),
            _ if runs == MAX_RUNS => {
                is_cut = true;
                break;
            }
            _ => {
                line.push((next.into(), colour));
                runs += 1;
            }
        }
    }
    lines.push(line);
    (lines, is_cut || chars.next().is_some())
}
