//! Each kind of element: what it holds, how it looks and how it changes.

mod button;
mod choices;
mod columns;
mod decorations;
pub mod default_style;
mod field;
mod list;
mod scrollbar;
mod table;

pub use button::{Button, Checkbox};
pub use choices::{Dropdown, Tabs};
pub use columns::{Column, Row, table_rows, text_row};
pub use decorations::{AnimatedImage, Label, ModelView, Panel};
pub use field::Field;
pub use list::{List, ListColors};
pub use scrollbar::Scrollbar;
pub use table::{Table, TableOptions};
