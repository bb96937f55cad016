//! The sheets of an `.xlsx`, `.xls` or `.ods` file. A small file can stand for a vast grid, so each is measured first.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, Xls, XlsOptions, Xlsx};
use overseer_translation::{msgid, tr, translate};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::rows::{Budget, Sheet};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_UNPACKED: u64 = 64 << 20;
/// Over all the sheets, with the empty cells before the last of each.
const MAX_GRID: usize = 1 << 22;
const MAX_SHEETS: usize = 256;
const TOO_LARGE: &str =
    msgid!("A workbook may have 256 sheets, span 4,194,304 cells, and unpack to 64 MiB.");

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn damaged(error: impl Display) -> String {
    let cause = error.to_string();
    tr!(
        "It cannot be read as an .xlsx, .xls or .ods workbook: {0}.",
        format!("{cause:.200}")
    )
}

/// The library panics at some damaged files.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    std::panic::catch_unwind(|| read_sheets(bytes))
        .unwrap_or_else(|_| Err(damaged(tr!("it is damaged"))))
}

fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let file = Cursor::new(bytes);
    if !bytes.starts_with(ZIP) {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_GRID;
        return read_ranges(Xls::new_with_options(file, options).map_err(damaged)?);
    }
    let mut archive = ZipArchive::new(file.clone()).map_err(damaged)?;
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let length = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room
            .checked_sub(length)
            .ok_or_else(|| translate(TOO_LARGE))?;
    }
    let Ok(content) = archive.by_name("content.xml") else {
        return read_xlsx(Xlsx::new(file).map_err(damaged)?);
    };
    check_repeats(&io::read_to_string(content).map_err(damaged)?)?;
    read_ranges(Ods::new(file).map_err(damaged)?)
}

/// An empty sheet for each of the workbook's that has cells.
fn blank_sheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Result<Vec<Sheet>, String> {
    let listed = workbook.sheets_metadata();
    if listed.len() > MAX_SHEETS {
        return Err(translate(TOO_LARGE));
    }
    let grids = listed
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let blank = |sheet: &calamine::Sheet| Sheet {
        name: sheet.name.chars().take(80).collect(),
        separator: ',',
        ..Sheet::default()
    };
    Ok(grids.map(blank).collect())
}

fn read_ranges<'a, R>(mut workbook: R) -> Result<Vec<Sheet>, String>
where
    R: Reader<Cursor<&'a [u8]>, Error: Display>,
{
    let (mut sheets, mut budget) = (blank_sheets(&workbook)?, Budget::default());
    for sheet in &mut sheets {
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top + row as u32, left + column as u32);
            sheet.put(row, column, &value.to_string(), &mut budget)?;
        }
    }
    Ok(sheets)
}

/// Cell by cell, so that no grid is made.
fn read_xlsx(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Sheet>, String> {
    let (mut sheets, mut budget) = (blank_sheets(&workbook)?, Budget::default());
    let mut count = 0;
    for sheet in &mut sheets {
        let mut cells = workbook
            .worksheet_cells_reader(&sheet.name)
            .map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            count += 1;
            if count > MAX_GRID {
                return Err(translate(TOO_LARGE));
            }
            let ((row, column), value) =
                (cell.get_position(), Data::from(cell.get_value().clone()));
            sheet.put(row, column, &value.to_string(), &mut budget)?;
        }
    }
    Ok(sheets)
}

/// An `.ods` file says how often a row, a cell or a space repeats, and the library makes every copy.
fn check_repeats(content: &str) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut rows, mut columns, mut row_repeats) = (0, 0, 1);
    let (mut earlier_sheets, mut height, mut width) = (0, 0, 0);
    // Each byte that is read counts once for each copy of the cell that it is in.
    let (mut copies, mut bytes) = (0u64, 0u64);
    loop {
        let (before, mut spaces) = (reader.buffer_position(), 0);
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.name().0 {
                "table:table" => {
                    earlier_sheets += height * width;
                    (rows, height, width) = (0, 0, 0);
                }
                "table:table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated");
                    (rows, columns, copies) = (rows + row_repeats, 0, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let cell_repeats = repeats(&tag, "table:number-columns-repeated");
                    let attributes = tag.attributes_raw();
                    (columns, copies) = (columns + cell_repeats, 0);
                    if ["office:", "value-type", "table:formula"]
                        .iter()
                        .any(|it| attributes.contains(it))
                    {
                        (height, width, copies) =
                            (rows, columns.max(width), row_repeats * cell_repeats);
                    }
                }
                "text:s" => spaces = repeats(&tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        bytes =
            bytes.saturating_add(copies.saturating_mul(reader.buffer_position() - before + spaces));
        if height.saturating_mul(width) > MAX_GRID as u64 - earlier_sheets || bytes > MAX_UNPACKED {
            return Err(translate(TOO_LARGE));
        }
    }
}

/// No sheet has more rows than this returns, so its products cannot overflow.
fn repeats(tag: &BytesStart, name: &str) -> u64 {
    const MOST: u64 = 1 << 20;
    match tag.try_get_attribute(name) {
        Ok(None) => 1,
        Ok(Some(count)) => count
            .value
            .parse()
            .map_or(MOST, |count: u64| count.clamp(1, MOST)),
        Err(_) => MOST,
    }
}
