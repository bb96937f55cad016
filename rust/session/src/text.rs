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

#[cfg(test)]
mod tests {
    use super::plain_text;

    #[test]
    fn escapes_go_and_arguments_stay() {
        for (text, plain) in [
            ("\x1b(c@#f00)red\x1b(c@#fff) (kept) @1", "red (kept) @1"),
            (
                "\x1b(T@mod)Hi \x1bF\x1b(T@other)Urist\x1bE\x1bE, é\x1bE",
                "Hi Urist, é",
            ),
            ("a\x1b(x\\)y)b", "ab"),
            ("cut\x1b(c@", "cut"),
            ("cut\x1b", "cut"),
        ] {
            assert_eq!(plain_text(text), plain);
        }
    }
}
