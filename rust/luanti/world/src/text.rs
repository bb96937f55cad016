//! The server's text: its translations, and the escapes that mark colours and arguments.

use std::collections::HashMap;
use std::sync::Arc;

use crate::PluralRule;

const ESCAPE: char = '\u{1b}';
/// Translations inside arguments inside translations. Deeper ones stay untranslated.
const MAX_DEPTH: usize = 16;
/// How much longer translating may make a text, in bytes. A translation can repeat its
/// arguments, so nesting could multiply them without end.
const MAX_GROWTH: usize = 1 << 18;

/// The server's translations into the player's language. Without any, text stays as written.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Translations {
    /// Both by domain and source text.
    singular: HashMap<(String, String), String>,
    plural: HashMap<(String, String), (Arc<PluralRule>, Vec<String>)>,
}

impl Translations {
    /// Adds a translation, unless it is empty or the text has one. `@1` to `@9` are arguments.
    pub fn add(&mut self, domain: &str, source: &str, translated: &str) {
        if !translated.is_empty() {
            let entry = self.singular.entry((domain.into(), source.into()));
            entry.or_insert_with(|| translated.to_owned());
        }
    }

    /// Adds the forms of a text that depends on a number, unless it has some.
    pub fn add_plural(
        &mut self,
        domain: &str,
        source: &str,
        rule: &Arc<PluralRule>,
        forms: &[String],
    ) {
        let entry = self.plural.entry((domain.into(), source.into()));
        entry.or_insert_with(|| (Arc::clone(rule), forms.to_vec()));
    }

    /// The text in the player's language, with its colour escapes, such as `\x1b(c@#f00)`, kept.
    pub fn translate(&self, text: &str) -> String {
        let mut run = Run {
            table: self,
            tokens: Tokens(text),
            // Each level of nesting copies what is inside it.
            budget: MAX_GROWTH + text.len() * MAX_DEPTH,
        };
        let mut translated = String::new();
        while !run.tokens.0.is_empty() {
            translated += &run.text(0);
        }
        translated
    }

    /// The text in the player's language, without any escapes.
    pub fn plain(&self, text: &str) -> String {
        self.spans(text).into_iter().map(|span| span.text).collect()
    }

    /// The text in the player's language, cut where its colour changes.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        let mut color = None;
        let mut spans = Vec::new();
        for token in Tokens(&self.translate(text)) {
            match token {
                Token::Text(text) => spans.push(Span {
                    text: text.to_owned(),
                    color: color.map(str::to_owned),
                }),
                Token::Escape { code, .. } => {
                    let named = code.strip_prefix("c@");
                    color = named.filter(|name| name.len() <= 32).or(color);
                }
            }
        }
        spans
    }

    fn find(&self, key: &(String, String), number: Option<u64>) -> Option<&String> {
        let Some(number) = number else {
            return self.singular.get(key);
        };
        let (rule, forms) = self.plural.get(key)?;
        forms.get(rule.form(number)).filter(|form| !form.is_empty())
    }
}

/// Some text in one colour.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// Without escapes.
    pub text: String,
    /// A colour string, such as `#ff0000` or `red`. `None` until the text sets one.
    pub color: Option<String>,
}

enum Token<'a> {
    Text(&'a str),
    Escape { code: &'a str, whole: &'a str },
}

/// An escape is followed by one character, or by a code in brackets.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let all = self.0;
        let Some(after) = all.strip_prefix(ESCAPE) else {
            let text;
            (text, self.0) = all.split_at(all.find(ESCAPE).unwrap_or(all.len()));
            return (!text.is_empty()).then_some(Token::Text(text));
        };
        let code;
        (code, self.0) = match after.strip_prefix('(') {
            Some(inside) => {
                let mut quoted = false;
                let is_end = |next: char| {
                    let is_end = next == ')' && !quoted;
                    quoted = next == '\\' && !quoted;
                    is_end
                };
                inside.split_once(is_end).unwrap_or((inside, ""))
            }
            None => after.split_at(after.chars().next().map_or(0, char::len_utf8)),
        };
        let whole = &all[..all.len() - self.0.len()];
        Some(Token::Escape { code, whole })
    }
}

/// `T` opens a translation, `F` one of its arguments, and `E` closes either.
struct Run<'a> {
    table: &'a Translations,
    tokens: Tokens<'a>,
    budget: usize,
}

impl Run<'_> {
    /// Reads up to the end of the text or of an argument.
    fn text(&mut self, depth: usize) -> String {
        let mut text = String::new();
        let mut too_deep = 0_usize;
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Text(part) => text += part,
                Token::Escape { code, whole } => match code.split('@').next() {
                    Some("E") if too_deep == 0 => break,
                    Some("E") => too_deep -= 1,
                    Some("T") if depth < MAX_DEPTH => text += &self.translation(code, depth + 1),
                    Some("T" | "F") => too_deep += 1,
                    _ => text += whole,
                },
            }
        }
        text
    }

    /// Reads the rest of a translation that began with `T@domain@number`.
    fn translation(&mut self, code: &str, depth: usize) -> String {
        let (mut source, mut arguments) = (String::new(), Vec::new());
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Text(part) => source += &part.replace('@', "@@"),
                Token::Escape { code: "E", .. } => break,
                Token::Escape { code: "F", .. } => {
                    arguments.push(self.text(depth));
                    if arguments.len() <= 9 {
                        source += &format!("@{}", arguments.len());
                    }
                }
                Token::Escape { .. } => {}
            }
        }
        let mut parts = code.split('@').skip(1);
        let key = (parts.next().unwrap_or_default().to_owned(), source);
        let number = parts.next().and_then(|number| number.parse().ok());
        let template = self.table.find(&key, number).unwrap_or(&key.1);
        self.fill(template, &arguments)
    }

    fn fill(&mut self, template: &str, arguments: &[String]) -> String {
        let mut filled = String::new();
        let mut chars = template.chars();
        let mut buffer = [0; 4];
        while let Some(next) = chars.next() {
            let part: &str = match (next == '@').then(|| chars.next()).flatten() {
                None | Some('@') => next.encode_utf8(&mut buffer),
                Some(digit) => digit
                    .to_digit(10)
                    .and_then(|number| arguments.get((number as usize).checked_sub(1)?))
                    .map_or("", String::as_str),
            };
            let Some(left) = self.budget.checked_sub(part.len().max(1)) else {
                break;
            };
            self.budget = left;
            filled += part;
        }
        filled
    }
}
