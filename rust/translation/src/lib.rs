//! Lets crates that do not know Godot give players messages in their language.
//!
//! The extension hands Godot's translator to the main thread. Any other thread, and any program
//! without one, gets each message as it was written. So an error that crosses threads should stay
//! a value until it is shown.

use std::cell::Cell;
use std::fmt::Display;

/// Gives a message in the player's language.
pub type Translator = fn(&str) -> String;

thread_local! {
    static TRANSLATOR: Cell<Translator> = const { Cell::new(str::to_owned) };
}

/// Sets the translator of this thread.
pub fn set_translator(translator: Translator) {
    TRANSLATOR.set(translator);
}

/// Translates a message that [`msgid!`] has put in the template.
pub fn translate(message: &str) -> String {
    TRANSLATOR.get()(message)
}

/// Puts the arguments in the places of `{0}` to `{9}`. Any other brace stays as it is, since a
/// translation is outside input.
pub fn fill(message: &str, arguments: &[&dyn Display]) -> String {
    let mut parts = message.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let argument = match part.as_bytes() {
            [digit @ b'0'..=b'9', b'}', ..] => arguments.get(usize::from(digit - b'0')),
            _ => None,
        };
        filled += &match argument {
            Some(argument) => format!("{argument}{}", &part[2..]),
            None => format!("{{{part}"),
        };
    }
    filled
}

/// A message in the player's language, with arguments for `{0}`, `{1}` and so on.
#[macro_export]
macro_rules! tr {
    ($message:literal $(, $argument:expr)* $(,)?) => {
        $crate::fill(&$crate::translate($message), &[$(&$argument),*])
    };
}

/// Puts a message in the template, for [`translate`] to be given later.
#[macro_export]
macro_rules! msgid {
    ($message:literal) => {
        $message
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_may_reorder_arguments_and_never_reads_them() {
        set_translator(|_| "{1} ← {0} {2} {x} {é {".into());
        assert_eq!(tr!("{0} to {1}", "{1}", 7), "7 ← {1} {2} {x} {é {");
    }

    #[test]
    fn another_thread_gets_the_message_as_written() {
        set_translator(str::to_uppercase);
        assert_eq!(tr!("Level {0}", "b"), "LEVEL b");
        let other = std::thread::spawn(|| tr!("Level {0}", "b"));
        assert_eq!(other.join().unwrap(), "Level b");
    }
}
