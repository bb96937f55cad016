//! The server's text, as lines of coloured runs.

use overseer_media::parse_color;
use overseer_world::{Rgba, Translations};

/// The size of Luanti's text, in pixels.
pub const FONT_SIZE: i32 = 16;
/// Larger text is drawn at this size.
pub const MAX_FONT_SIZE: i32 = 256;
/// The most characters shown of one text. It is several screens full.
pub const MAX_CHARS: usize = 8192;
/// The most runs and lines, together, shown of one text.
pub const MAX_RUNS: usize = 1024;

/// One of the eight fonts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct FontFace {
    pub mono: bool,
    pub bold: bool,
    pub italic: bool,
}

/// Text of one colour, without escapes.
pub type Run = (String, Rgba);

/// A text, cut at its line breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lines {
    /// At least one. An empty line has no runs.
    pub lines: Vec<Vec<Run>>,
    /// Whether text past the limits was left out.
    pub is_cut: bool,
}

impl FontFace {
    /// What a server calls its file for this font, without the extension.
    pub fn file_stem(self) -> String {
        let traits = [
            (self.mono, "mono"),
            (self.bold, "bold"),
            (self.italic, "italic"),
        ];
        let names: Vec<_> = traits.iter().filter(|has| has.0).map(|has| has.1).collect();
        match names.is_empty() {
            true => "regular".into(),
            false => names.join("_"),
        }
    }
}

/// Cuts a line into parts whose widths add up to its own. Shaping every cell of a table would take
/// too long, so those are single letters, unless some letter joins or changes its neighbours.
pub fn measured_parts(text: &str) -> impl Iterator<Item = &str> {
    let stands_alone = |letter| {
        matches!(letter,
            // Latin, Greek and Cyrillic.
            '\0'..='\u{2ff}' | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}' | '\u{1e00}'..='\u{1fff}'
            // Punctuation.
            | '\u{2010}'..='\u{2027}' | '\u{3000}'..='\u{3029}' | '\u{ff01}'..='\u{ff60}'
            // Kana, Han and Hangul.
            | '\u{3041}'..='\u{3096}' | '\u{30a0}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}'
        )
    };
    let shown = text
        .char_indices()
        .nth(MAX_CHARS)
        .map_or(text, |(end, _)| &text[..end]);
    let is_simple = shown.chars().all(stands_alone);
    shown.split_inclusive(move |_| is_simple)
}

/// Translates a text and follows its colour escapes. It begins in `color`.
pub fn runs(text: &str, color: Rgba, translations: &Translations) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for span in translations.spans(text) {
        let chosen = span.color.as_deref().and_then(parse_color);
        let color = chosen.map_or(color, |chosen| chosen.0);
        match runs.last_mut() {
            Some((run, same)) if *same == color => *run += &span.text,
            _ => runs.push((span.text, color)),
        }
    }
    runs
}

impl Lines {
    /// Breaks runs at each `\n`.
    pub fn of(runs: &[Run]) -> Self {
        let mut chars = runs
            .iter()
            .flat_map(|(text, color)| text.chars().map(|next| (next, *color)))
            .filter(|(next, _)| *next != '\r');
        let (mut lines, mut line, mut pieces) = (Vec::new(), Vec::<Run>::new(), 0);
        let mut is_cut = false;
        for (next, color) in chars.by_ref().take(MAX_CHARS) {
            match line.last_mut() {
                Some((run, same)) if *same == color && next != '\n' => {
                    run.push(next);
                    continue;
                }
                _ if pieces == MAX_RUNS => {
                    is_cut = true;
                    break;
                }
                _ if next == '\n' => lines.push(std::mem::take(&mut line)),
                _ => line.push((next.into(), color)),
            }
            pieces += 1;
        }
        lines.push(line);
        Self {
            lines,
            is_cut: is_cut || chars.next().is_some(),
        }
    }
}
