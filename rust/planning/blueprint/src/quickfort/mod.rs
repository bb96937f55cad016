//! Quickfort's CSV and workbooks: the sections that mark the map, and the `#meta` ones that arrange them.

mod areas;
mod code;
mod furnish;
mod markers;
mod rows;
mod sheet;
mod workbook;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(crate) use workbook::is_workbook;
pub use write::write;

use self::code::Code;
use self::furnish::Piece;
use self::markers::Modifiers;
use self::rows::{FAR, Sheet};
use self::sheet::{Entry, Mode, Section};
use crate::blueprint::{MAX_CELLS, too_many};
use crate::{BuildSpec, Cell, Import, Turn};
use overseer_translation::tr;

/// A level of the fortress is a floor and two nodes of space.
const STOREY: i32 = 3;
/// In a modeline, says that each level and each code is one node.
const EXACT: &str = "overseer(nodes)";
const MAX_NESTING: usize = 8;
/// The limit on cells and sections visited, since they may overlap without adding to the plan.
const MAX_EFFORT: usize = 4 * MAX_CELLS;
/// Reading a cell's text counts as one visit for each so many bytes.
const BYTES_IN_VISIT: usize = 64;

/// Where a section's start lies, and how it is turned about that.
#[derive(Clone, Copy, Default)]
struct Frame {
    origin: [i32; 3],
    turn: Turn,
}

impl Frame {
    fn locate(self, east: i32, up: i32, north: i32) -> [i32; 3] {
        let (east, north) = self.turn.apply(east, north);
        let [x, y, z] = self.origin;
        [x + east, (y + up).clamp(-FAR, FAR), z + north]
    }
}

/// One code on one tile.
struct Mark<'a> {
    tile: [i32; 3],
    code: Rc<Code>,
    turn: Turn,
    section: &'a Section,
    entry: &'a Entry,
}

struct Reader<'a> {
    /// By sheet and label.
    sections: BTreeMap<(&'a str, &'a str), &'a Section>,
    import: Import,
    marks: Vec<Mark<'a>>,
    effort: usize,
}

pub(crate) fn read_csv(text: &str, label: Option<&str>) -> Result<Import, String> {
    read(vec![Sheet::of_csv(text)?], label)
}

pub(crate) fn read_workbook(bytes: &[u8], label: Option<&str>) -> Result<Import, String> {
    read(workbook::sheets(bytes)?, label)
}

/// With no label, it reads every section that is not hidden or part of another.
fn read(sheets: Vec<Sheet>, label: Option<&str>) -> Result<Import, String> {
    let sections = Vec::from_iter(sheets.into_iter().flat_map(sheet::sections));
    let metas = sections.iter().filter(|section| section.mode == Mode::Meta);
    let parts = BTreeSet::from_iter(metas.flat_map(|meta| {
        meta.entries
            .iter()
            .map(|entry| referent(meta, &entry.text).0)
    }));
    let is_offered = |it: &&Section| {
        !it.is_hidden && it.mode != Mode::Notes && !parts.contains(&(&*it.sheet, &*it.label))
    };
    let mut chosen = Vec::from_iter(sections.iter().filter(is_offered));
    let mut reader = Reader {
        // Of two with one label, the first holds.
        sections: (sections.iter().rev())
            .map(|section| ((&*section.sheet, &*section.label), section))
            .collect(),
        import: Import::default(),
        marks: Vec::new(),
        effort: 0,
    };
    reader.import.sections = chosen.iter().map(|section| section.name()).collect();
    if let Some(label) = label {
        let labels = reader.import.sections.join(", ");
        let named = (sections.iter().find(|section| section.name() == label))
            .or_else(|| sections.iter().find(|section| section.label == label));
        chosen = vec![named.ok_or(tr!(
            "It has no section {0}. There are: {1}.",
            format!("{label:.80}"),
            format!("{labels:.200}")
        ))?];
    }
    for section in chosen {
        reader.lay(section, Frame::default(), 0)?;
    }
    reader.finish()
}

/// The sheet and the label in a cell of a `#meta` section, and what follows them.
fn referent<'a>(meta: &'a Section, text: &'a str) -> ((&'a str, &'a str), &'a str) {
    let (sheet, rest) = text.split_once('/').unwrap_or(("", text));
    let (label, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    // A CSV file may have been made from the sheets that it names.
    let is_own = sheet.is_empty() || meta.sheet.is_empty();
    ((if is_own { &meta.sheet } else { sheet }, label), rest)
}

/// In nodes.
fn level_height(section: &Section) -> i32 {
    if section.is_exact { 1 } else { STOREY }
}

impl<'a> Reader<'a> {
    fn spend(&mut self, effort: usize) -> Result<(), String> {
        self.effort = self.effort.saturating_add(effort);
        if self.effort > MAX_EFFORT {
            Err(too_many())
        } else {
            Ok(())
        }
    }

    fn leave_out(&mut self, section: &Section, entry: &Entry, cause: &str) {
        let place = section.locate(&entry.name());
        self.import.leave_out(format!("{place}: {cause}"));
    }

    /// Returns the heights of its lowest and its highest level.
    fn lay(
        &mut self,
        section: &'a Section,
        frame: Frame,
        nesting: usize,
    ) -> Result<(i32, i32), String> {
        self.spend(1)?;
        let height_of = |level| frame.locate(0, level * level_height(section), 0)[1];
        let (mut low, mut high) = (height_of(section.levels.0), height_of(section.levels.1));
        if section.mode == Mode::Burrow {
            let place = section.locate(&tr!("Row {0}", section.row));
            (self.import).leave_out(tr!("{0}: #burrow sections are not supported", place));
            return Ok((low, high));
        }
        for entry in &section.entries {
            self.spend(1 + entry.text.len() / BYTES_IN_VISIT)?;
            if section.mode != Mode::Meta {
                self.mark(section, entry, frame)?;
            } else if let Some(levels) = self.lay_part(section, entry, frame, nesting)? {
                (low, high) = (low.min(levels.0), high.max(levels.1));
            }
        }
        Ok((low, high))
    }

    /// Lays what one cell of a `#meta` section names. `None` if that is left out.
    fn lay_part(
        &mut self,
        meta: &'a Section,
        entry: &'a Entry,
        frame: Frame,
        nesting: usize,
    ) -> Result<Option<(i32, i32)>, String> {
        if nesting == MAX_NESTING {
            let place = meta.locate(&entry.name());
            return Err(tr!("{0}: sections may nest {1} deep.", place, MAX_NESTING));
        }
        let (name, rest) = referent(meta, &entry.text);
        let part = self.sections.get(&name).copied();
        let part =
            part.ok_or_else(|| tr!("there is no section {0}", format!("{:.40}", entry.text)));
        let (part, modifiers) = match part.and_then(|part| Ok((part, Modifiers::read(rest)?))) {
            Ok(found) => found,
            Err(cause) => {
                self.leave_out(meta, entry, &cause);
                return Ok(None);
            }
        };
        let (east, north) = modifiers.shift;
        let mut frame = Frame {
            origin: frame.locate(east, entry.level * level_height(meta), north),
            turn: modifiers.turn.then(frame.turn),
        };
        let (mut low, mut high) = (frame.origin[1], frame.origin[1]);
        for _ in 0..modifiers.times {
            let levels = self.lay(part, frame, nesting + 1)?;
            (low, high) = (low.min(levels.0), high.max(levels.1));
            frame.origin[1] = match modifiers.goes_up {
                true => high + level_height(part),
                false => low - level_height(part),
            };
        }
        Ok(Some((low, high)))
    }

    fn mark(&mut self, section: &'a Section, entry: &'a Entry, frame: Frame) -> Result<(), String> {
        let code = Code::read(&entry.text, &section.mode, section.is_exact)
            .map_err(|cause| format!("{}: {cause}", section.locate(&entry.name())))?;
        let Some(code) = code.map(Rc::new) else {
            self.leave_out(
                section,
                entry,
                &tr!("{0} is not supported", format!("{:.40}", entry.text)),
            );
            return Ok(());
        };
        if code.is_node() && frame.turn != Turn::default() {
            self.leave_out(
                section,
                entry,
                &tr!("transform() cannot turn a single node"),
            );
            return Ok(());
        }
        self.spend(code.offsets().count() - 1)?;
        let (left, top) = (entry.column - section.start.0, section.start.1 - entry.line);
        let up = entry.level * level_height(section);
        self.marks.extend(code.offsets().map(|(east, south)| Mark {
            tile: frame.locate(left + east, up, top - south),
            code: code.clone(),
            turn: frame.turn,
            section,
            entry,
        }));
        Ok(())
    }

    /// Turns the marks into cells, less the digging that a later `x` has taken back.
    fn finish(self) -> Result<Import, String> {
        let (mut import, mut erased) = (self.import, BTreeSet::new());
        let mut marks = Vec::new();
        for mark in self.marks.into_iter().rev() {
            if mark.code.works.is_empty() {
                erased.insert(mark.tile);
            } else if mark.section.mode != Mode::Dig || !erased.contains(&mark.tile) {
                marks.push(mark);
            }
        }
        let marks = areas::reduce(marks);
        // These wait until the rooms around them are known.
        let mut pieces = Vec::new();
        for mark in marks.iter().rev() {
            for &(rise, work) in mark.code.works {
                let cell = Cell::new(mark.tile, work).with(rise, work);
                let (material, param2) = (mark.code.material.clone(), mark.code.param2);
                if mark.code.facing.is_none() && furnish::is_piece(work) {
                    let place = mark.section.locate(&mark.entry.name());
                    pieces.push(Piece {
                        cell,
                        material,
                        place,
                    });
                } else {
                    let facing = mark
                        .code
                        .facing
                        .map_or(0, |facing| mark.turn.facing(facing));
                    import.blueprint.add(
                        cell,
                        BuildSpec {
                            facing,
                            material,
                            param2,
                        },
                    )?;
                }
            }
        }
        furnish::place(pieces, &mut import)?;
        let lowest = marks.iter().map(|mark| mark.tile[1]).min().unwrap_or(0);
        let tops = marks
            .iter()
            .map(|mark| mark.tile[1] + level_height(mark.section));
        import.blueprint.period = tops.max().unwrap_or(STOREY) - lowest;
        Ok(import)
    }
}
