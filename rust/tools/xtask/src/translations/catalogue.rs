//! Messages, and gettext's format for them.

use super::pseudo;

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub text: String,
    pub plural: Option<String>,
}

impl Message {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            plural: None,
        }
    }
}

/// Each message once, in the order found, with the files that have it.
#[derive(Default)]
pub struct Catalogue(Vec<(Message, Vec<String>)>);

impl Catalogue {
    pub fn add(&mut self, message: Message, path: &str) {
        let same = (self.0.iter_mut()).find(|(other, _)| other.text == message.text);
        match same {
            None => self.0.push((message, vec![path.into()])),
            Some((other, paths)) => {
                other.plural = other.plural.take().or(message.plural);
                if paths.iter().all(|known| known != path) {
                    paths.push(path.into());
                }
            }
        }
    }

    /// Its references have no line numbers, so that only a change of messages outdates it.
    pub fn template(&self) -> String {
        let mut text = header("");
        for (message, paths) in &self.0 {
            text += &format!("\n#: {}\n", paths.join(" "));
            text += &entry(message, |_| String::new());
        }
        text
    }

    pub fn pseudo_locale(&self) -> String {
        let mut text = header(&format!(
            "\"Language: {}\\n\"\n\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n",
            pseudo::LANGUAGE
        ));
        for (message, _) in &self.0 {
            text += &format!("\n{}", entry(message, pseudo::translate));
        }
        text
    }
}

fn header(fields: &str) -> String {
    format!(
        "# `cargo xtask translations` writes this file.\nmsgid \"\"\nmsgstr \"\"\n\
         \"Project-Id-Version: Overseer\\n\"\n\
         \"Content-Type: text/plain; charset=UTF-8\\n\"\n{fields}"
    )
}

fn entry(message: &Message, translate: fn(&str) -> String) -> String {
    let line = |key: &str, text: &str| {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        format!("{key} \"{}\"\n", escaped.replace('\n', "\\n"))
    };
    let (id, first) = (line("msgid", &message.text), translate(&message.text));
    match &message.plural {
        None => id + &line("msgstr", &first),
        Some(plural) => {
            id + &line("msgid_plural", plural)
                + &line("msgstr[0]", &first)
                + &line("msgstr[1]", &translate(plural))
        }
    }
}
