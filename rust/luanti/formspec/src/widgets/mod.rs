//! Each kind of element: what it holds, how it looks and how it changes.

mod button;
mod choices;
mod columns;
mod list;
mod scrollbar;
pub mod skin;
mod still;
mod table;
mod typing;

pub use button::{Button, Checkbox};
pub use choices::{Dropdown, Tabs};
pub use columns::{Column, Row, table_rows, text_row};
pub use list::{List, ListColors};
pub use scrollbar::Scrollbar;
pub use still::{Film, Label, Panel, Turntable};
pub use table::{Table, TableOptions};
pub use typing::Field;
