//! Luanti's text escapes.

const ESCAPE: char = '\u{1b}';

/// The text as an English reader sees it, without colour and translation escapes.
///
/// The server has already put each argument in its place, between two escapes, so leaving the
/// escapes out is all that filling them in takes.
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        if next != ESCAPE {
            plain.push(next);
        } else if chars.next() == Some('(') {
            while let Some(inside) = chars.next().filter(|inside| *inside != ')') {
                if inside == '\\' {
                    chars.next();
                }
            }
        }
    }
    plain
}
