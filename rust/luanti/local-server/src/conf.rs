//! Luanti's `key = value` files.

use std::path::Path;
use std::str::Lines;

use anyhow::{Result, ensure};

use crate::files;

const QUOTES: &str = "\"\"\"";

/// A file's text. What is not asked about or set stays as it is.
#[derive(Default)]
pub struct Conf(String);

impl Conf {
    /// A missing file holds nothing.
    pub fn read(file: &Path) -> Result<Self> {
        let text = file.exists().then(|| files::read_text(file)).transpose()?;
        Ok(Self(text.unwrap_or_default()))
    }

    pub fn write(&self, file: &Path) -> Result<()> {
        files::replace(file, &self.0)
    }

    /// The last value of a key outside any group. A value of several lines counts as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(_, value)| value)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        let value = self.get(key)?.to_ascii_lowercase();
        let is_number = value.parse::<i64>().is_ok_and(|number| number != 0);
        Some(is_number || ["true", "yes", "y"].contains(&value.as_str()))
    }

    /// A value with commas, as its parts.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let parts = self.get(key).unwrap_or_default().split(',').map(str::trim);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The value must have passed [`is_one_value`].
    pub fn set(&mut self, key: &str, value: impl ToString) {
        let line = format!("{key} = {}", value.to_string());
        let mut lines: Vec<_> = self.0.lines().collect();
        match self.find(key) {
            Some((index, _)) => lines[index] = &line,
            None => lines.push(&line),
        }
        self.0 = lines.join("\n") + "\n";
    }

    /// Takes a key away, if it is there.
    pub fn remove(&mut self, key: &str) {
        while let Some((index, _)) = self.find(key) {
            let mut lines: Vec<_> = self.0.split_inclusive('\n').collect();
            lines.remove(index);
            self.0 = lines.concat();
        }
    }

    /// Each key outside any group that has a value of one line, perhaps more than once.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.pairs().into_iter().map(|(_, key, _)| key)
    }

    fn find(&self, key: &str) -> Option<(usize, &str)> {
        let pair = self.pairs().into_iter().rfind(|(_, name, _)| *name == key);
        pair.map(|(index, _, value)| (index, value))
    }

    /// The index of each plain line outside any group, with its key and its value.
    fn pairs(&self) -> Vec<(usize, &str, &str)> {
        let (mut depth, mut is_quoted, mut found) = (0_usize, false, Vec::new());
        for (index, line) in lines(&self.0).map(str::trim).enumerate() {
            match pair(line) {
                _ if is_quoted => is_quoted = line != QUOTES,
                Some((_, QUOTES)) => is_quoted = true,
                Some((_, "{")) => depth += 1,
                Some((key, value)) if depth == 0 => found.push((index, key, value)),
                None if line == "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        found
    }
}

/// The settings of `text` whose keys are wanted, written anew so that Luanti reads them as we
/// did, and reads on after them.
pub fn select(text: &str, is_wanted: impl Fn(&str) -> bool) -> Result<String> {
    ensure!(
        !text.contains('\0'),
        "it is not plain text; save it as UTF-8"
    );
    let (mut depth, mut is_quoted) = (0_usize, false);
    let (mut kept, mut is_kept, mut start) = (String::new(), false, 0);
    for (index, line) in lines(text).enumerate() {
        let written = match pair(line.trim()) {
            _ if is_quoted && line.trim() != QUOTES => line.to_owned(),
            _ if is_quoted => {
                is_quoted = false;
                QUOTES.to_owned()
            }
            Some((key, value)) => {
                if depth == 0 {
                    (is_kept, start) = (is_wanted(key), index + 1);
                }
                is_quoted = value == QUOTES;
                depth += usize::from(value == "{");
                format!("{key} = {value}")
            }
            None if line.trim() == "}" && depth > 0 => {
                depth -= 1;
                "}".to_owned()
            }
            None => continue,
        };
        if is_kept {
            kept += &written;
            kept.push('\n');
        }
    }
    ensure!(
        depth == 0 && !is_quoted,
        "the value that starts on line {start} has no closing {}",
        if is_quoted { QUOTES } else { "}" }
    );
    Ok(kept)
}

/// Some editors start a file with a byte order mark.
fn lines(text: &str) -> Lines<'_> {
    text.trim_start_matches('\u{feff}').lines()
}

fn pair(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=').filter(|_| !line.starts_with('#'))?;
    Some((key.trim(), value.trim()))
}

/// Whether Luanti would read this back as itself, and go on to the next line.
pub fn is_one_value(text: &str) -> bool {
    !text.contains(char::is_control) && text != "{" && !text.contains(QUOTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_comments_and_long_values_hide_their_keys() {
        let text = "seed = 1\r\n seed=7 \nnoise = {\nseed = 2\n}\n# seed = 3\n\
                    motd = \"\"\"\nseed = 4\n\"\"\"\nlist = a, b,,\n";
        let mut conf = Conf(text.into());
        assert_eq!(conf.get("seed"), Some("7"));
        assert_eq!(conf.list("list"), ["a", "b"]);
        conf.set("seed", 8);
        conf.set("new", true);
        let expected = text.replace("\r\n seed=7 ", "\nseed = 8") + "new = true\n";
        assert_eq!(conf.0, expected);
        assert_eq!((conf.flag("new"), conf.flag("none")), (Some(true), None));
    }

    #[test]
    fn settings_are_selected_whole_as_editors_save_them() {
        let text = "\u{feff}a=1\r\n# b = 2\r\n}\r\nno = {\r\n a = 3\r\n}\r\n\tnoise\t= {\r\n no = 4\r\n }\r\n\
                    motd = \"\"\"\r\n no = 5\r\n \"\"\" \r\nno = 6";
        assert_eq!(
            select(text, |key| key != "no").unwrap(),
            "a = 1\nnoise = {\nno = 4\n}\nmotd = \"\"\"\n no = 5\n\"\"\"\n"
        );
    }

    #[test]
    fn an_unclosed_value_and_another_encoding_are_refused() {
        for (text, cause) in [
            ("a = 1\nb = {\nc = {\n}", "line 2 has no closing }"),
            ("a = \"\"\"\nb = 1", "line 1 has no closing \"\"\""),
            ("a\0 \0=\0", "UTF-8"),
        ] {
            let error = select(text, |_| true).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
