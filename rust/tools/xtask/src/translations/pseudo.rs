//! A made-up language that shows which text is translated, and whether longer text would fit.
//!
//! Godot's own pseudolocalisation would pass over plurals, spoil placeholders such as `%.1f`, and
//! change text that the template lacks. A catalogue does none of these.

/// The codes from `qaa` to `qtz` are kept for private use.
pub const LANGUAGE: &str = "qps";

const PLAIN: &str = "aceinosuyACEINOSUY";
const ACCENTED: &str = "áçéíñóšúýÁÇÉÍÑÓŠÚÝ";
/// One vowel in so many is doubled, which makes a text about as long as its German.
const DOUBLED: usize = 2;

/// Accents and lengthens a message, and puts it in « and ». Its placeholders stay as they are.
pub fn translate(message: &str) -> String {
    let (mut text, mut rest, mut vowels) = (String::from("«"), message, 0);
    while let Some(letter) = rest.chars().next() {
        let (piece, after) = rest.split_at(placeholder_length(rest).max(letter.len_utf8()));
        rest = after;
        let accented = (PLAIN.chars().zip(ACCENTED.chars())).find(|(plain, _)| *plain == letter);
        let Some((_, accented)) = accented else {
            text += piece;
            continue;
        };
        text.push(accented);
        if "aeiou".contains(letter) {
            vowels += 1;
            if vowels % DOUBLED == 0 {
                text.push(accented);
            }
        }
    }
    text + "»"
}

/// That of `%d`, `%.1f`, `{name}` or a chat command at the start of a text, or else zero.
fn placeholder_length(text: &str) -> usize {
    let run = |is_part: fn(char) -> bool| text[1..].find(|c| !is_part(c)).map(|at| at + 1);
    match text.as_bytes() {
        [b'%', ..] => run(|c| c.is_ascii_digit() || c == '.')
            .filter(|&at| text[at..].starts_with(['s', 'd', 'f', '%']))
            .map_or(0, |at| at + 1),
        [b'{', ..] => text.find('}').map_or(0, |at| at + 1),
        [b'/', ..] => run(|c| c.is_ascii_lowercase()).unwrap_or(text.len()),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_change_and_placeholders_do_not() {
        assert_eq!(
            translate("Use /plan on %s, %.1f%% of @1 {an_action} 5% ×"),
            "«Úšé /plan óóñ %s, %.1f%% óf @1 {an_action} 5% ×»"
        );
    }
}
