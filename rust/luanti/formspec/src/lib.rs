//! Luanti's formspecs, without Godot.
//!
//! A [`Form`] reads a formspec and lays it out in pixels. It is handed the pointer and the keys, and
//! gives back [`Layer`]s to draw and [`Effect`]s to carry out. Only the editing of text is left to
//! its [`Host`]. Every input is untrusted: `docs/limits.md` lists the limits.

mod draw_list;
mod form;
mod host;
mod layout;
mod link;
mod model_preview;
mod read;
mod rect;
mod rich_text;
mod slots;
mod style;
mod syntax;
mod text;
mod widgets;

pub use draw_list::{DrawCommand, Editor, Layer, TextureFrame};
pub use form::{Cursor, Effect, Form, Key};
pub use host::{Host, Source, Window};
pub use link::Link;
pub use model_preview::{ModelPreview, Pose};
pub use rect::Rect;
pub use slots::{Click, MouseButton};
pub use text::Font;
