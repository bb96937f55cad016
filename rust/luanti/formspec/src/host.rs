//! What a form is made from, and what it asks of its surroundings.

use std::collections::HashMap;

use glam::Vec2;
use overseer_world::{Inventory, ItemDefs, ItemStack, Location, Translations};

use crate::Font;

/// The side of a slot at 96 dots to the inch.
pub(crate) const FIXED_SLOT: f32 = 0.5555 * 96.0;

/// The fonts, textures and world around a form.
pub trait Host {
    /// The width of one line without escapes, in pixels.
    fn text_width(&self, text: &str, font: Font) -> f32;
    /// In pixels.
    fn line_height(&self, font: Font) -> f32;
    /// `None` while it is not known. Call [`crate::Form::fit`] once it is.
    fn texture_size(&self, texture: &str) -> Option<Vec2>;
    /// The server's translations.
    fn translations(&self) -> &Translations;
    /// The server's kinds of item.
    fn items(&self) -> &ItemDefs;
    /// The text of a stack's tooltip, with its escapes.
    fn description(&self, stack: &ItemStack) -> String;
    /// As the server last sent it.
    fn inventory(&self, location: &Location) -> Option<&Inventory>;
}

/// A formspec, and what its words stand for.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Source {
    /// The formspec.
    pub text: String,
    /// What the server puts before every form.
    pub prepend: String,
    /// The inventory that `context` names.
    pub context: Option<Location>,
    /// Whose inventory `player:NAME` can show.
    pub player: String,
    /// A node's metadata, for `${key}`.
    pub variables: Option<HashMap<String, String>>,
}

/// The room that a form has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    /// In pixels.
    pub size: Vec2,
    /// Enlarges text, and slots for as long as the form fits.
    pub scale: f32,
}

impl Window {
    /// The largest form, in real coordinates, that shows without being shrunk.
    pub fn largest_form(self) -> Vec2 {
        self.size / self.preferred_slot(self.size)
    }

    pub(crate) fn preferred_slot(self, room: Vec2) -> f32 {
        (room.min_element() / 15.0).floor().max(FIXED_SLOT) * self.scale
    }
}
