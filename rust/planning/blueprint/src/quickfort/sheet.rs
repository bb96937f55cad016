//! A file as sections, each with the cells that hold anything.

use super::EXACT;

/// Rows, columns and levels are held within this, so that sums of them cannot overflow.
const FAR: i32 = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Mode {
    Dig,
    Build,
    Meta,
    /// Nothing in it is meant for the map.
    Notes,
    Other(String),
}

pub struct Section {
    pub mode: Mode,
    pub label: String,
    /// The row of its modeline in the file, from 1.
    pub row: usize,
    /// The column and the line, from 0, that land on the cursor.
    pub start: (i32, i32),
    pub is_hidden: bool,
    pub is_exact: bool,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub text: String,
    /// In the file, from 1.
    pub row: usize,
    /// These two are in its level, from 0.
    pub column: i32,
    pub line: i32,
    /// Upwards from the section's first.
    pub level: i32,
}

impl Entry {
    /// As a spreadsheet calls it, such as `AB12`.
    pub fn name(&self) -> String {
        let digits = std::iter::successors(Some(self.column), |rest| {
            (*rest >= 26).then(|| rest / 26 - 1)
        });
        let letters = Vec::from_iter(digits.map(|rest| char::from(b'A' + (rest % 26) as u8)));
        format!(
            "{}{}",
            String::from_iter(letters.into_iter().rev()),
            self.row
        )
    }
}

/// Every row, the empty ones too: they take up a row of the map, and the library skips them.
fn rows(text: &str, separator: u8) -> Result<Vec<Vec<String>>, String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| format!("It is not CSV: {error}."))?;
        let begins = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let skipped = text.as_bytes()[begins..]
            .iter()
            .take_while(|byte| **byte == b'\n')
            .count();
        rows.resize(rows.len() + skipped, Vec::new());
        rows.push(record.iter().map(|cell| cell.trim().to_owned()).collect());
    }
    Ok(rows)
}

/// Spreadsheets save with commas, semicolons or tabs. The right one makes the most cells that are
/// short enough to be codes, outside modelines.
fn split(text: &str) -> Result<(u8, Vec<Vec<String>>), String> {
    let mut best = (0, b',', Vec::new());
    for separator in [b'\t', b';', b','] {
        let rows = rows(text, separator)?;
        let grid = rows
            .iter()
            .filter(|row| row.len() > 1 && !row[0].starts_with('#'));
        let score = grid.flatten().filter(|cell| cell.len() <= 8).count();
        let padding = rows
            .iter()
            .filter(|row| row.len() > 1 && row[row.len() - 1].is_empty())
            .count();
        if score + padding >= best.0 {
            best = (score + padding, separator, rows);
        }
    }
    Ok((best.1, best.2))
}

/// What is between the brackets of `name(…)`.
fn marker<'a>(modeline: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = modeline.split_once(&format!(" {name}("))?;
    Some(rest.split_once(')')?.0.trim())
}

impl Section {
    /// `None` unless the line is a modeline.
    fn open(modeline: &str, row: usize) -> Option<Self> {
        let word = modeline
            .strip_prefix('#')?
            .split(|letter: char| !letter.is_ascii_alphabetic())
            .next()?;
        let mode = match &*word.to_ascii_lowercase() {
            "dig" => Mode::Dig,
            "build" => Mode::Build,
            "meta" => Mode::Meta,
            "notes" | "ignore" | "aliases" | "query" | "config" => Mode::Notes,
            other @ ("place" | "zone" | "burrow") => Mode::Other(other.into()),
            _ => return None,
        };
        let words = marker(modeline, "start")
            .unwrap_or_default()
            .split([';', ',', '\t', ' ']);
        let mut numbers = words
            .filter(|word| !word.is_empty())
            .map_while(|word| word.parse::<u16>().ok());
        let (column, line) = numbers.next().zip(numbers.next()).unwrap_or((1, 1));
        Some(Self {
            mode,
            label: marker(modeline, "label").unwrap_or_default().into(),
            row,
            start: (i32::from(column) - 1, i32::from(line) - 1),
            is_hidden: marker(modeline, "hidden").is_some(),
            is_exact: modeline.contains(EXACT),
            entries: Vec::new(),
        })
    }
}

/// How many levels `#<` or `#>` goes up.
fn rise(first: &str) -> Option<i32> {
    let (sign, count) = (first.strip_prefix("#<").map(|rest| (1, rest)))
        .or(first.strip_prefix("#>").map(|rest| (-1, rest)))?;
    let digits = count
        .trim_start_matches([',', ' '])
        .split(|letter: char| !letter.is_ascii_digit())
        .next();
    Some(
        sign * digits
            .and_then(|digits| digits.parse::<u16>().ok())
            .map_or(1, i32::from),
    )
}

pub fn sections(text: &str) -> Result<Vec<Section>, String> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // Excel's own line for naming the separator is no row.
    let named = text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'));
    let (separator, rows) = split(named.map_or(&text, |(_, rest)| rest))?;
    let (mut sections, mut line, mut level) = (Vec::<Section>::new(), 0, 0);
    for (row, cells) in (1..).zip(rows) {
        // A modeline that was typed without quotes has been cut at each separator.
        let first = cells.first().map_or("", String::as_str);
        let opened = first
            .starts_with('#')
            .then(|| cells.join(&char::from(separator).to_string()));
        if let Some(section) = opened.and_then(|modeline| Section::open(&modeline, row)) {
            sections.pop_if(|last| last.row == 0 && last.entries.is_empty());
            sections.push(section);
            (line, level) = (0, 0);
            continue;
        } else if sections.is_empty() {
            sections.extend(Section::open("#dig", 0));
        }
        if let Some(rise) = rise(first) {
            (line, level) = (0, (level + rise).clamp(-FAR, FAR));
            continue;
        }
        let is_used = |text: &String| {
            !text.starts_with('#') && !text.trim_matches([' ', '`', '~']).is_empty()
        };
        let cells = (0..FAR)
            .zip(cells)
            .take_while(|(_, text)| text != "#")
            .filter(|(_, text)| is_used(text));
        if let Some(section) = sections
            .last_mut()
            .filter(|section| section.mode != Mode::Notes)
        {
            section.entries.extend(cells.map(|(column, text)| Entry {
                text,
                row,
                column,
                line,
                level,
            }));
        }
        line = (line + 1).min(FAR);
    }
    for (number, section) in (1..)
        .zip(&mut sections)
        .filter(|(_, section)| section.label.is_empty())
    {
        section.label = number.to_string();
    }
    Ok(sections)
}
