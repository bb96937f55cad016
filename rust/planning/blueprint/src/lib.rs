//! Blueprints: plans that belong to no place. They are read from quickfort's CSV and workbooks,
//! Luanti's schematics and WorldEdit's files, and written as CSV and schematics.
//!
//! [`Import::read`] needs no game. [`Blueprint::resolve`] then fits the result to a game's
//! [`Catalogue`], and [`Blueprint::arranged`] turns it. An error is a sentence for the player.

use overseer_translation::{msgid, tr, translate};

mod bedroom_row;
mod blueprint;
mod catalogue;
mod materials;
mod nodes;
mod orientation;
pub mod quickfort;
pub mod schematic;
mod worldedit;

pub use bedroom_row::RoomSides;
pub use blueprint::{Blueprint, BuildSpec, Cell, MAX_CELLS, Work};
pub use catalogue::{AIR, Catalogue, CatalogueEntry};
pub use materials::{MaterialUse, Outcome, Resolved, StandIns};
pub use nodes::head_node;
pub use orientation::{Param2Type, Turn};

/// In bytes. WorldEdit takes about a hundred for each node.
pub const MAX_FILE: usize = 32 << 20;
const FILE_TOO_LARGE: &str = msgid!("A blueprint's file may be at most 32 MiB.");
/// The first this many things that are left out are listed.
const MAX_NOTES: usize = 200;

/// What a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// All that could be read. Its nodes have the names that the file gives them.
    pub blueprint: Blueprint,
    /// A line for each thing that could not, with where it is in the file.
    pub notes: Vec<String>,
    /// How many there were, listed or not.
    pub left_out: usize,
    /// The labels by which parts of a quickfort file can be asked for.
    pub sections: Vec<String>,
}

impl Import {
    /// Reads a file of any of the formats: all of it, or one section of quickfort's.
    pub fn read(bytes: &[u8], section: Option<&str>) -> Result<Self, String> {
        if bytes.len() > MAX_FILE {
            return Err(translate(FILE_TOO_LARGE));
        }
        let import = if let Some(body) = bytes.strip_prefix(schematic::MAGIC) {
            schematic::read(body)?
        } else if quickfort::is_workbook(bytes) {
            quickfort::read_workbook(bytes, section)?
        } else {
            Self::read_text(&String::from_utf8_lossy(bytes), section)?
        };
        if import.blueprint.is_empty() {
            let cause = import
                .notes
                .first()
                .map_or_else(|| tr!("It digs and builds nothing."), String::clone);
            return Err(tr!("Nothing in it can be planned. {0}", cause));
        }
        Ok(import)
    }

    fn read_text(text: &str, section: Option<&str>) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        if worldedit::is_worldedit(text) {
            worldedit::read(text)
        } else if text.contains('\0') {
            Err(tr!(
                "This is no schematic, WorldEdit file, workbook or CSV in UTF-8."
            ))
        } else {
            quickfort::read_csv(text, section)
        }
    }

    fn leave_out(&mut self, note: String) {
        self.left_out += 1;
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
