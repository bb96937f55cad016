//! What could not be handled, for the stats.

const MAX_LINES: usize = 500;
const MAX_CHARS: usize = 400;

/// Each distinct line once, in the order of arrival.
#[derive(Default)]
pub struct Problems {
    lines: Vec<String>,
    /// Repeats, and lines past the limit, included.
    pub count: u64,
}

impl Problems {
    pub fn add(&mut self, line: impl AsRef<str>) {
        self.count += 1;
        let line: String = line.as_ref().chars().take(MAX_CHARS).collect();
        if self.lines.len() < MAX_LINES && !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}
