//! Luanti's `key = value` files.

use std::path::Path;

use anyhow::Result;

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

    fn find(&self, key: &str) -> Option<(usize, &str)> {
        let (mut depth, mut is_quoted, mut found) = (0_usize, false, None);
        for (index, line) in self.0.lines().map(str::trim).enumerate() {
            let pair = line.split_once('=').filter(|_| !line.starts_with('#'));
            match pair.map(|(name, value)| (name.trim(), value.trim())) {
                _ if is_quoted => is_quoted = line != QUOTES,
                Some((_, QUOTES)) => is_quoted = true,
                Some((_, "{")) => depth += 1,
                Some((name, value)) if name == key && depth == 0 => found = Some((index, value)),
                None if line == "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        found
    }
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
}
