//! Quickfort's CSV: its `#dig` and `#build` sections, and the `#meta` ones that stack them.

mod code;
mod furnish;
mod sheet;
mod write;

use std::collections::BTreeSet;

pub use write::write;

use self::code::Code;
use self::furnish::Piece;
use self::sheet::{Mode, Section};
use crate::blueprint::{MAX_CELLS, too_many};
use crate::{BuildSpec, Cell, Import};

/// A level of the fortress is a floor and two nodes of space.
const STOREY: i32 = 3;
/// In a modeline, says that each level and each code is one node.
const EXACT: &str = "overseer(nodes)";
const MAX_NESTING: usize = 8;
/// The limit on cells and sections visited, since they may overlap without adding to the plan.
const MAX_EFFORT: usize = 16 * MAX_CELLS;

struct Reader<'a> {
    sections: &'a [Section],
    import: Import,
    /// These wait until the rooms around them are known.
    pieces: Vec<Piece>,
    effort: usize,
    /// The lowest and highest level with anything on it, and the height of one.
    levels: Option<(i32, i32, i32)>,
}

/// With no label, it reads every section that is not hidden or part of another.
pub(crate) fn read(text: &str, label: Option<&str>) -> Result<Import, String> {
    let sections = sheet::sections(text)?;
    let metas = sections.iter().filter(|section| section.mode == Mode::Meta);
    let parts = BTreeSet::from_iter(
        metas
            .flat_map(|meta| &meta.entries)
            .map(|entry| referent(&entry.text).0),
    );
    let is_offered =
        |it: &&Section| !it.is_hidden && it.mode != Mode::Notes && !parts.contains(&*it.label);
    let mut chosen = Vec::from_iter(sections.iter().filter(is_offered));
    let mut reader = Reader {
        sections: &sections,
        import: Import::default(),
        pieces: Vec::new(),
        effort: 0,
        levels: None,
    };
    reader.import.sections = chosen.iter().map(|section| section.label.clone()).collect();
    if let Some(label) = label {
        let labels = reader.import.sections.join(", ");
        chosen = vec![reader.find(label).ok_or(format!(
            "It has no section {label:.80}. There are: {labels:.200}."
        ))?];
    }
    chosen
        .into_iter()
        .try_for_each(|section| reader.lay(section, 0, 0))?;
    let Reader {
        mut import,
        pieces,
        levels,
        ..
    } = reader;
    furnish::place(pieces, &mut import)?;
    import.blueprint.period = levels.map_or(STOREY, |(low, high, height)| high - low + height);
    Ok(import)
}

/// The label in a cell of a `#meta` section, and what follows it.
fn referent(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    (name.rsplit('/').next().unwrap_or(name), rest.trim())
}

impl<'a> Reader<'a> {
    fn find(&self, label: &str) -> Option<&'a Section> {
        self.sections.iter().find(|section| section.label == label)
    }

    fn spend(&mut self, effort: usize) -> Result<(), String> {
        self.effort = self.effort.saturating_add(effort);
        if self.effort > MAX_EFFORT {
            Err(too_many())
        } else {
            Ok(())
        }
    }

    fn lay(&mut self, section: &'a Section, base: i32, nesting: usize) -> Result<(), String> {
        self.spend(self.sections.len() + section.entries.len())?;
        if let Mode::Other(mode) = &section.mode {
            self.import.leave_out(format!(
                "Row {}: #{mode} sections are not supported",
                section.row
            ));
            return Ok(());
        }
        let height = if section.is_exact { 1 } else { STOREY };
        for entry in &section.entries {
            let (y, place) = (base + entry.level * height, entry.name());
            if section.mode == Mode::Meta {
                self.spend(self.sections.len())?;
                match (self.find(referent(&entry.text).0), referent(&entry.text).1) {
                    _ if nesting == MAX_NESTING => {
                        return Err(format!("{place}: sections may nest {MAX_NESTING} deep."));
                    }
                    (Some(part), "") => self.lay(part, y, nesting + 1)?,
                    (Some(_), more) => self
                        .import
                        .leave_out(format!("{place}: {more:.40} is not supported")),
                    (None, _) => self
                        .import
                        .leave_out(format!("{place}: there is no section {:.40}", entry.text)),
                }
                continue;
            }
            let code = Code::read(&entry.text, section.mode == Mode::Build, section.is_exact);
            let Some(code) = code.map_err(|cause| format!("{place}: {cause}"))? else {
                self.import
                    .leave_out(format!("{place}: {:.40} is not supported", entry.text));
                continue;
            };
            self.spend(code.offsets().count())?;
            let (low, high, _) = self.levels.unwrap_or((y, y, height));
            self.levels = Some((low.min(y), high.max(y), height));
            for (east, south) in code.offsets() {
                let at = [
                    entry.column + east - section.start.0,
                    y,
                    section.start.1 - entry.line - south,
                ];
                for &(rise, work) in code.works {
                    let (cell, material) =
                        (Cell::new(at, work).with(rise, work), code.material.clone());
                    match code.facing {
                        None if furnish::is_piece(work) => self.pieces.push(Piece {
                            cell,
                            material,
                            place: place.clone(),
                        }),
                        facing => self.import.blueprint.add(
                            cell,
                            BuildSpec {
                                facing: facing.unwrap_or(0),
                                material,
                            },
                        )?,
                    }
                }
            }
        }
        Ok(())
    }
}
