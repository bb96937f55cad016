//! A sheet as sections, each with the cells that hold anything.

use super::rows::{FAR, Sheet};
use super::{EXACT, markers};

#[derive(Debug, PartialEq, Eq)]
pub enum Mode {
    Dig,
    Build,
    /// Stockpiles.
    Place,
    Zone,
    Meta,
    /// Nothing in it is meant for the map.
    Notes,
    /// The same, and it takes no number.
    Ignore,
    Burrow,
}

pub struct Section {
    pub mode: Mode,
    /// The name of its sheet, in a workbook.
    pub sheet: String,
    pub label: String,
    /// The row of its modeline in the file, from 1.
    pub row: i32,
    /// The column and the line, from 0, that land on the cursor.
    pub start: (i32, i32),
    pub is_hidden: bool,
    pub is_exact: bool,
    /// Its lowest and highest level, even if they are empty.
    pub levels: (i32, i32),
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub text: String,
    /// In the file, from 1.
    pub row: i32,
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

impl Section {
    /// `None` unless the line is a modeline.
    fn open(modeline: &str, sheet: &Sheet, row: i32) -> Option<Self> {
        let line = modeline.strip_prefix('#')?;
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let mode = match &*line[..line.len() - rest.len()].to_ascii_lowercase() {
            "dig" => Mode::Dig,
            "build" => Mode::Build,
            "place" => Mode::Place,
            "zone" => Mode::Zone,
            "meta" => Mode::Meta,
            "notes" => Mode::Notes,
            "ignore" | "aliases" | "query" | "config" => Mode::Ignore,
            "burrow" => Mode::Burrow,
            _ => return None,
        };
        let names = ["label", "start", "hidden", "message", "overseer"];
        let (found, _comment) = markers::split(rest, &names);
        let marker = |name| found.iter().find(|it| it.0 == name).map(|it| it.1);
        let mut numbers = markers::words(marker("start").unwrap_or_default())
            .map_while(|word| word.parse::<u16>().ok());
        let (column, line) = numbers.next().zip(numbers.next()).unwrap_or((1, 1));
        Some(Self {
            mode,
            sheet: sheet.name.clone(),
            label: marker("label").unwrap_or_default().into(),
            row,
            start: (i32::from(column) - 1, i32::from(line) - 1),
            is_hidden: marker("hidden").is_some(),
            is_exact: modeline.contains(EXACT),
            levels: (0, 0),
            entries: Vec::new(),
        })
    }

    /// What it is asked for by: its label, after its sheet's name in a workbook.
    pub fn name(&self) -> String {
        match self.sheet.is_empty() {
            true => self.label.clone(),
            false => format!("{}/{}", self.sheet, self.label),
        }
    }

    /// A place in it, with its sheet's name in a workbook.
    pub fn locate(&self, place: &str) -> String {
        match self.sheet.is_empty() {
            true => place.into(),
            false => format!("{}, {place}", self.sheet),
        }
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

pub fn sections(mut sheet: Sheet) -> Vec<Section> {
    let (mut sections, mut top_row, mut level) = (Vec::<Section>::new(), 0, 0);
    for (row, cells) in std::mem::take(&mut sheet.rows) {
        let first = cells
            .first()
            .filter(|cell| cell.0 == 0)
            .map_or("", |cell| &cell.1);
        // A modeline that was typed without quotes has been cut at each separator.
        let modeline = first.starts_with('#').then(|| {
            let texts = Vec::from_iter(cells.iter().map(|cell| cell.1.as_str()));
            texts.join(&sheet.separator.to_string())
        });
        if let Some(section) = modeline.and_then(|line| Section::open(&line, &sheet, row + 1)) {
            sections.push(section);
            (top_row, level) = (row + 1, 0);
            continue;
        } else if sections.is_empty() {
            sections.extend(Section::open("#dig", &sheet, 0));
        }
        let is_read = |section: &&mut Section| !matches!(section.mode, Mode::Notes | Mode::Ignore);
        let Some(section) = sections.last_mut().filter(is_read) else {
            continue;
        };
        if let Some(rise) = rise(first) {
            (top_row, level) = (row + 1, (level + rise).clamp(-FAR, FAR));
            section.levels = (section.levels.0.min(level), section.levels.1.max(level));
            continue;
        }
        let used = (cells.into_iter())
            .take_while(|(_, text)| text != "#")
            .filter(|(_, text)| !text.starts_with('#'));
        section.entries.extend(used.map(|(column, text)| Entry {
            text,
            row: row + 1,
            column,
            line: row - top_row,
            level,
        }));
    }
    sections.retain(|section| section.mode != Mode::Ignore);
    for (number, section) in (1..).zip(&mut sections) {
        if section.label.is_empty() {
            section.label = number.to_string();
        }
    }
    // A title over the first modeline takes a number, and is nothing more.
    sections.retain(|section| section.row > 0 || !section.entries.is_empty());
    sections
}
