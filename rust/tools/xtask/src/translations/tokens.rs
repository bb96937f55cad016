//! Splits source code just finely enough to find its calls and their strings.

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Lua,
    GdScript,
    Rust,
}

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A string's value.
    Text(String),
    Comment(&'a str),
    /// Any other character but a blank. The end of a line is one.
    Mark(char),
}

pub fn split(mut source: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let (token, length) = read(source, first, language);
        tokens.extend(token);
        source = &source[length..];
    }
    tokens
}

/// The token at the start, if it is of use, and its length.
fn read(source: &str, first: char, language: Language) -> (Option<Token<'_>>, usize) {
    let (comment, verbatim): (_, &[_]) = match language {
        Language::Lua => ("--", &[("--[[", "]]"), ("[[", "]]")]),
        Language::GdScript => ("#", &[("\"\"\"", "\"\"\"")]),
        Language::Rust => (
            "//",
            &[("r#\"", "\"#"), ("r\"", "\""), ("'\"", "'"), ("'\\\"", "'")],
        ),
    };
    let until = |is_end: fn(char) -> bool| source.find(is_end).unwrap_or(source.len());
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    if let Some((open, close)) = verbatim.iter().find(|(open, _)| source.starts_with(open)) {
        let end = source[open.len()..].find(close);
        let length = end.map_or(source.len(), |at| open.len() + at + close.len());
        (None, length)
    } else if source.starts_with(comment) {
        let length = until(|c| c == '\n');
        (Some(Token::Comment(&source[..length])), length)
    } else if first == '"' || (first == '\'' && language != Language::Rust) {
        let (text, length) = read_string(source, first);
        (Some(Token::Text(text)), length)
    } else if is_word(first) {
        let length = source.find(|c| !is_word(c)).unwrap_or(source.len());
        (Some(Token::Word(&source[..length])), length)
    } else {
        let is_kept = first == '\n' || !first.is_whitespace();
        (is_kept.then_some(Token::Mark(first)), first.len_utf8())
    }
}

/// The value of the quoted string at the start, and its length in the source.
pub fn read_string(source: &str, quote: char) -> (String, usize) {
    let mut text = String::new();
    let mut letters = source.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            _ if letter == quote => return (text, at + 1),
            '\\' => match letters.next() {
                Some((_, 'n')) => text.push('\n'),
                Some((_, '\n')) => while letters.next_if(|(_, c)| c.is_whitespace()).is_some() {},
                other => text.extend(other.map(|(_, escaped)| escaped)),
            },
            _ => text.push(letter),
        }
    }
    (text, source.len())
}
