//! The markers of a modeline, such as `start(2;3)`, and those after a section's name in a `#meta` one.

use overseer_translation::tr;

use crate::Turn;

/// The markers at the start of a text, each with what is in its brackets, and the text after them.
pub fn split<'a>(
    mut text: &'a str,
    names: &[&'static str],
) -> (Vec<(&'static str, &'a str)>, &'a str) {
    let mut markers = Vec::<(&str, &str)>::new();
    while let Some((name, inner, rest)) = next_marker(text) {
        let known = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        // A second one of a name begins the comment.
        match known.filter(|known| markers.iter().all(|(seen, _)| seen != *known)) {
            Some(known) => markers.push((known, inner)),
            None => break,
        }
        text = rest;
    }
    (markers, text.trim())
}

/// Brackets within a marker must balance.
fn next_marker(text: &str) -> Option<(&str, &str, &str)> {
    let (name, body) = text.split_once('(')?;
    let mut depth = 1;
    let end = body.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    Some((name.trim(), body[..end].trim(), &body[end + 1..]))
}

/// What a marker's brackets hold, which semicolons, commas or spaces may separate.
pub fn words(inner: &str) -> impl Iterator<Item = &str> {
    let words = inner.split([';', ',', '\t', ' ']);
    words.filter(|word| !word.is_empty())
}

/// How a `#meta` section has another laid.
pub struct Modifiers {
    pub turn: Turn,
    /// East and north, after the turn.
    pub shift: (i32, i32),
    pub times: u32,
    pub goes_up: bool,
}

impl Modifiers {
    /// The error says what was not understood.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut modifiers = Self {
            turn: Turn::default(),
            shift: (0, 0),
            times: 1,
            goes_up: false,
        };
        let (markers, rest) = split(text, &["repeat", "shift", "transform"]);
        if !rest.is_empty() {
            return Err(tr!(
                "{0} is not repeat(), shift() or transform()",
                format!("{rest:.40}")
            ));
        }
        for (name, inner) in markers {
            let inner = inner.to_ascii_lowercase();
            let (read, example) = match name {
                "repeat" => (modifiers.read_repeat(&inner), "down 3"),
                "shift" => (modifiers.read_shift(&inner), "4 -2"),
                _ => (modifiers.read_transform(&inner), "cw flipv"),
            };
            read.ok_or(tr!(
                "{0}({1}) is not like {2}({3})",
                name,
                format!("{inner:.40}"),
                name,
                example
            ))?;
        }
        Ok(modifiers)
    }

    fn read_repeat(&mut self, inner: &str) -> Option<()> {
        let ways = [("up", true), ("<", true), ("down", false), (">", false)];
        let (count, goes_up) = (ways.iter())
            .find_map(|(word, goes_up)| Some((inner.strip_prefix(word)?, *goes_up)))?;
        self.goes_up = goes_up;
        self.times = words(count)
            .next()
            .map_or(Some(1), |count| count.parse().ok())?;
        Some(())
    }

    fn read_shift(&mut self, inner: &str) -> Option<()> {
        let mut numbers = words(inner).map(|word| word.parse::<i16>().ok().map(i32::from));
        self.shift = (numbers.next()??, -numbers.next().unwrap_or(Some(0))?);
        Some(())
    }

    fn read_transform(&mut self, inner: &str) -> Option<()> {
        for word in words(inner) {
            self.turn = self.turn.then(match word {
                "cw" | "rotcw" => Turn::new(false, 1),
                "ccw" | "rotccw" => Turn::new(false, 3),
                "fliph" => Turn::new(true, 0),
                "flipv" => Turn::new(true, 2),
                _ => return None,
            });
        }
        Some(())
    }
}
