//! The eight fonts. Servers lay their forms out for the widths of Arimo and Cousine.
//! As in the stock client, each glyph's width is rounded to whole pixels.

use std::collections::HashMap;

use godot::classes::text_server::{Hinting, SubpixelPositioning};
use godot::classes::{Font, FontFile, SystemFont, ThemeDb};
use godot::prelude::*;
use overseer_hud::text::FontFace;

use super::Sources;

/// In each list, all but the last have the same widths.
const SANS: [&str; 6] = [
    "Arimo",
    "Liberation Sans",
    "Arial",
    "Helvetica",
    "Nimbus Sans",
    "sans-serif",
];
const MONO: [&str; 5] = [
    "Cousine",
    "Liberation Mono",
    "Courier New",
    "DejaVu Sans Mono",
    "monospace",
];
const ENDINGS: [&str; 2] = [".woff", ".ttf"];

#[derive(Default)]
pub struct Fonts {
    pub revision: u64,
    by_face: HashMap<FontFace, Gd<Font>>,
}

impl Fonts {
    pub fn get(&mut self, face: FontFace, sources: &Sources) -> Gd<Font> {
        let load = || {
            let mut font = sent(face, sources).unwrap_or_else(|| installed(face));
            let own = ThemeDb::singleton().get_fallback_font();
            font.set_fallbacks(&own.into_iter().collect());
            font
        };
        self.by_face.entry(face).or_insert_with(load).clone()
    }

    /// Starts afresh if one of these files is a font.
    pub fn refresh(&mut self, files: &[String]) {
        let is_font = |file: &String| ENDINGS.iter().any(|ending| file.ends_with(ending));
        if files.iter().any(is_font) {
            self.by_face.clear();
            self.revision += 1;
        }
    }
}

fn sent(face: FontFace, sources: &Sources) -> Option<Gd<Font>> {
    let (name, bytes) = ENDINGS.iter().find_map(|ending| {
        let name = face.file_stem() + ending;
        let bytes = sources.library.file(&name)?;
        Some((name, bytes))
    })?;
    let mut font = FontFile::new_gd();
    font.set_data(&PackedByteArray::from(&*bytes));
    font.set_subpixel_positioning(SubpixelPositioning::DISABLED);
    font.set_keep_rounding_remainders(false);
    if font.get_face_count() == 0 {
        sources
            .problems
            .add(format!("font {name:?}: it cannot be read"));
        return None;
    }
    Some(font.upcast())
}

fn installed(face: FontFace) -> Gd<Font> {
    let names: &[&str] = if face.mono { &MONO } else { &SANS };
    let mut font = SystemFont::new_gd();
    font.set_font_names(&names.iter().map(|name| GString::from(*name)).collect());
    font.set_font_weight(if face.bold { 700 } else { 400 });
    font.set_font_italic(face.italic);
    font.set_hinting(Hinting::LIGHT);
    font.set_subpixel_positioning(SubpixelPositioning::DISABLED);
    font.set_keep_rounding_remainders(false);
    font.upcast()
}
