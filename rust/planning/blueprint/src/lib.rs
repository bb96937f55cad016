//! Blueprints: plans that belong to no place, read from and written to quickfort's CSV and Luanti's
//! schematics. An error is a sentence for the player.

mod blueprint;
mod nodes;
pub mod quickfort;
pub mod schematic;

pub use blueprint::{Blueprint, BuildSpec, Cell, MAX_CELLS, Work};
pub use nodes::{AnyGame, Game};

/// In bytes.
pub const MAX_FILE: usize = 4 << 20;
/// The first this many things that are left out are listed.
const MAX_NOTES: usize = 200;

/// What a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// All that could be used.
    pub blueprint: Blueprint,
    /// A line for each thing that was left out, with where it is in the file.
    pub notes: Vec<String>,
    /// How many there were, listed or not.
    pub left_out: usize,
    /// The labels by which parts of a quickfort file can be asked for.
    pub sections: Vec<String>,
}

impl Import {
    /// Reads a schematic, or else quickfort's CSV: all of it, or one section.
    pub fn read(bytes: &[u8], section: Option<&str>, game: &dyn Game) -> Result<Self, String> {
        if bytes.len() > MAX_FILE {
            return Err("A blueprint's file may be at most 4 MiB.".into());
        }
        let import = match bytes {
            _ if schematic::is_schematic(bytes) => {
                schematic::read(&bytes[schematic::MAGIC.len()..], game)?
            }
            [b'P', b'K', 3, 4, ..] => {
                return Err("This is a spreadsheet's own file. Save it as CSV.".into());
            }
            _ if bytes.contains(&0) => {
                return Err("This is neither a schematic nor CSV in UTF-8.".into());
            }
            _ => quickfort::read(&String::from_utf8_lossy(bytes), section)?,
        };
        if import.blueprint.is_empty() {
            let cause = import.notes.first().map_or("", String::as_str);
            return Err(format!("Nothing in it can be planned. {cause}")
                .trim_end()
                .into());
        }
        Ok(import)
    }

    fn leave_out(&mut self, note: String) {
        self.left_out += 1;
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
