//! Finds the messages of Lua, GDScript and Rust files.

use anyhow::{Result, bail, ensure};

use super::Message;
use super::tokens::{self, Language, Token};

/// A GDScript constant cannot call `tr`. Under this comment, its strings that have a capital or a
/// space are messages.
const WORDS_MARKER: &str = "# TRANSLATE";
/// Under this one, so is every string that is not a key.
const ALL_MARKER: &str = "# TRANSLATE_ALL";

pub fn messages(source: &str, language: Language) -> Result<Vec<Message>> {
    use Token::{Comment, Mark, Word};
    let tokens = tokens::split(source, language);
    let mut found = Vec::new();
    for at in 0..tokens.len() {
        let is_definition = at > 0 && tokens[at - 1] == Mark('.');
        match (language, &tokens[at..]) {
            (Language::Lua, [Word(name @ ("S" | "P")), Mark('('), rest @ ..]) if !is_definition => {
                found.push(lua_message(&arguments(rest), *name == "P")?);
            }
            (Language::GdScript, [Word("tr" | "translate"), Mark('('), rest @ ..])
            | (Language::Rust, [Word("tr" | "msgid"), Mark('!'), Mark('('), rest @ ..]) => {
                found.extend(literals(&arguments(rest)[0]).into_iter().map(Message::new));
            }
            (Language::GdScript, [Word("tr_n" | "translate_plural"), Mark('('), rest @ ..]) => {
                found.push(plural_message(&arguments(rest))?);
            }
            (Language::GdScript, [Comment(marker @ (WORDS_MARKER | ALL_MARKER)), rest @ ..]) => {
                found.extend(marked_constant(rest, *marker == ALL_MARKER));
            }
            _ => {}
        }
    }
    found.retain(|message| !message.text.is_empty());
    Ok(found)
}

fn change_of_depth(token: &Token) -> i32 {
    match token {
        Token::Mark('(' | '[' | '{') => 1,
        Token::Mark(')' | ']' | '}') => -1,
        _ => 0,
    }
}

/// The tokens of each argument of the call that has just opened, less those in inner brackets.
fn arguments<'a>(tokens: &'a [Token<'a>]) -> Vec<Vec<&'a Token<'a>>> {
    let (mut all, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    for token in tokens {
        depth += change_of_depth(token);
        match token {
            _ if depth < 0 => break,
            Token::Mark(',') if depth == 0 => all.push(std::mem::take(&mut current)),
            Token::Mark('\n') | Token::Comment(_) => {}
            _ if depth == 0 => current.push(token),
            _ => {}
        }
    }
    all.push(current);
    all
}

/// The strings that an argument may come to. Those with `+` or `..` between them are one.
fn literals(tokens: &[&Token]) -> Vec<String> {
    let (mut texts, mut previous) = (Vec::<String>::new(), None);
    for &token in tokens {
        match (previous, token, texts.last_mut()) {
            (Some(&Token::Mark('+' | '.')), Token::Text(text), Some(last)) => *last += text,
            (Some(&Token::Mark('=')), ..) => {}
            (_, Token::Text(text), _) => texts.push(text.clone()),
            _ => {}
        }
        previous = Some(token);
    }
    texts
}

fn one_literal(argument: Option<&Vec<&Token>>) -> Result<String> {
    match &literals(argument.map_or(&[], Vec::as_slice))[..] {
        [text] => Ok(text.clone()),
        _ => bail!("a message must be one literal string, not {argument:?}"),
    }
}

fn plural_message(arguments: &[Vec<&Token>]) -> Result<Message> {
    Ok(Message {
        text: one_literal(arguments.first())?,
        plural: Some(one_literal(arguments.get(1))?),
    })
}

/// A call that lacks an argument would stop the server, perhaps only on a rare path.
fn lua_message(arguments: &[Vec<&Token>], is_plural: bool) -> Result<Message> {
    let message = match is_plural {
        true => plural_message(arguments)?,
        false => Message::new(one_literal(arguments.first())?),
    };
    let given = arguments.len() - 1 - usize::from(is_plural);
    let wanted: String = (1..=given).map(|number| number.to_string()).collect();
    for text in std::iter::once(&message.text).chain(&message.plural) {
        let bare = text.replace("@@", "");
        let after_signs = bare.split('@').skip(1);
        let slots: String = after_signs.filter_map(|part| part.chars().next()).collect();
        ensure!(
            slots == wanted,
            "{text:?} must have @1 and so on, in order, for each of its {given} arguments"
        );
    }
    Ok(message)
}

fn marked_constant(tokens: &[Token], takes_all: bool) -> Vec<Message> {
    let start = tokens.iter().position(|token| *token == Token::Mark('='));
    let (mut value, mut depth) = (Vec::new(), 0);
    for token in &tokens[start.map_or(tokens.len(), |at| at + 1)..] {
        depth += change_of_depth(token);
        match token {
            Token::Mark('\n') if depth == 0 => break,
            Token::Mark('\n') => {}
            Token::Mark(':') if takes_all => drop(value.pop()),
            _ => value.push(token),
        }
    }
    let is_message = |text: &String| {
        // The names of actions stand in braces.
        let outside = text.split('{').map(|part| part.rsplit('}').next());
        let letters: String = outside.flatten().collect();
        let has_words = letters.contains(|c: char| c.is_uppercase() || c == ' ');
        letters.contains(char::is_lowercase) && (takes_all || has_words)
    };
    let texts = literals(&value).into_iter().filter(is_message);
    texts.map(Message::new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str, language: Language) -> Vec<String> {
        let messages = messages(source, language).unwrap().into_iter();
        let line = |message: Message| match message.plural {
            Some(plural) => format!("{}|{plural}", message.text),
            None => message.text,
        };
        messages.map(line).collect()
    }

    #[test]
    fn lua_messages_may_be_joined_and_nested() {
        let source = r#"-- S("no")
            S("A \"b\" "
                .. "@1", f(x, P("@1 c", "@1 cs", n))) other('S("no")')"#;
        assert_eq!(found(source, Language::Lua), ["A \"b\" @1", "@1 c|@1 cs"]);
    }

    #[test]
    fn a_lua_message_must_be_a_literal_with_its_arguments() {
        for source in ["S(text)", r#"S("@1 @2", a)"#, r#"S("@2 @1", a, b)"#] {
            assert!(messages(source, Language::Lua).is_err(), "{source}");
        }
    }

    #[test]
    fn gdscript_has_calls_and_marked_constants() {
        let source = r#"
# TRANSLATE
const A: Dictionary[String, String] = {
    "id": ["One " + "two", "an_id"], "{a} / {b}": "Three"
}
const B = "Unmarked"
# TRANSLATE_ALL
const C = {"key": "four"}
var d = tr("Five" if a == "id" else "six") + tr(A["id"]) + tr_n("%d g", "%d gs", n)"#;
        assert_eq!(
            found(source, Language::GdScript),
            ["One two", "Three", "four", "Five", "six", "%d g|%d gs"]
        );
    }

    #[test]
    fn rust_has_macros() {
        let source = "f('\"', x: &'a str); tr!(\"One \\\n   {0}\", \"no\"); msgid!(\"Two\")";
        assert_eq!(found(source, Language::Rust), ["One {0}", "Two"]);
    }
}
