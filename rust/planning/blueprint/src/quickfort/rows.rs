//! The cells of a sheet that hold anything, and reading them from CSV.

use std::collections::BTreeMap;

use overseer_translation::{tr, translate};

use crate::{FILE_TOO_LARGE, MAX_CELLS, MAX_FILE};

/// Rows and columns past this are not read, so that sums of them cannot overflow.
pub const FAR: i32 = 1 << 20;
const MAX_TEXTS: usize = 4 * MAX_CELLS;

/// A CSV file, or one sheet of a workbook.
#[derive(Default)]
pub struct Sheet {
    /// A CSV file has none.
    pub name: String,
    /// By row and then column, both from 0.
    pub rows: BTreeMap<i32, Vec<(i32, String)>>,
    /// What a modeline that was typed without quotes has been cut at.
    pub separator: char,
}

/// How much all the sheets of one file hold.
#[derive(Default)]
pub struct Budget {
    texts: usize,
    bytes: usize,
}

impl Sheet {
    /// Backticks and tildes only mark out the grid.
    pub fn put(
        &mut self,
        row: u32,
        column: u32,
        text: &str,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let text = text.trim();
        if text.trim_matches([' ', '`', '~']).is_empty() {
            return Ok(());
        }
        budget.texts += 1;
        budget.bytes += text.len();
        if budget.texts > MAX_TEXTS || row.max(column) >= FAR as u32 {
            return Err(tr!(
                "A spreadsheet may have 1,048,576 rows, columns, and cells with text."
            ));
        } else if budget.bytes > MAX_FILE {
            return Err(translate(FILE_TOO_LARGE));
        }
        let cells = self.rows.entry(row as i32).or_default();
        cells.push((column as i32, text.into()));
        Ok(())
    }

    pub fn of_csv(text: &str) -> Result<Self, String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // Excel's own line for naming the separator is no row.
        let named = text
            .strip_prefix("sep=")
            .and_then(|rest| rest.split_once('\n'));
        let text = named.map_or(&*text, |(_, rest)| rest);
        let present = b"\t;".iter().filter(|sign| text.as_bytes().contains(sign));
        let mut separators = Vec::from_iter(present.copied());
        separators.push(b',');
        if separators.len() > 1 {
            separators.sort_by_cached_key(|separator| score(text, *separator));
        }
        let separator = separators.pop().unwrap_or(b',');
        let mut sheet = Self {
            separator: separator.into(),
            ..Self::default()
        };
        let (mut row, mut budget) = (0, Budget::default());
        for record in records(text, separator) {
            let record = record.map_err(|error| tr!("It is not CSV: {0}.", error))?;
            // Empty rows take up a row of the map, and the library skips them.
            let begins = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            row += text.as_bytes()[begins..]
                .iter()
                .take_while(|byte| **byte == b'\n')
                .count() as u32;
            for (column, cell) in (0..).zip(&record) {
                sheet.put(row, column, cell, &mut budget)?;
            }
            row += 1;
        }
        Ok(sheet)
    }
}

fn records(text: &str, separator: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records()
}

/// Spreadsheets save with commas, semicolons or tabs. The right one makes the most cells that are
/// short enough to be codes, outside modelines.
fn score(text: &str, separator: u8) -> usize {
    let of_row = |row: csv::StringRecord| {
        let codes = row.iter().filter(|cell| cell.trim().len() <= 8).count();
        let is_padded = row[row.len() - 1].trim().is_empty();
        usize::from(is_padded)
            + if row[0].trim().starts_with('#') {
                0
            } else {
                codes
            }
    };
    let rows = records(text, separator).flatten();
    rows.filter(|row| row.len() > 1).map(of_row).sum()
}
