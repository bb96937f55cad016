//! What a form asks of the session: fonts, textures and the world.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};

use glam::Vec2;
use godot::prelude::*;
use overseer_formspec::{Font, Host, Rect};
use overseer_hud::text::measured_parts;
use overseer_world::{Inventory, ItemDefs, ItemStack, Location, Translations};

use crate::frame::canvas::{self, FontFace, Painter};
use crate::frame::context::FrameContext;

/// Past this many of either, widths are measured afresh.
const MAX_FONTS: usize = 256;
const MAX_PHRASES: usize = 16_384;

/// Measures that outlast a frame.
#[derive(Default)]
pub struct MeasureCache {
    /// The widths of ASCII, which is too common to look up by its hash.
    letters: RefCell<HashMap<Font, [Option<f32>; 128]>>,
    phrases: RefCell<HashMap<(Font, String), f32>>,
    /// Textures whose size was wanted before they were drawn.
    awaited: RefCell<BTreeSet<String>>,
    font: Cell<Option<InstanceId>>,
}

pub struct FormHost<'a> {
    pub ctx: &'a FrameContext,
    pub painter: Painter<'a>,
    measures: &'a MeasureCache,
}

impl<'a> FormHost<'a> {
    pub fn new(ctx: &'a FrameContext, measures: &'a MeasureCache) -> Self {
        Self {
            ctx,
            painter: Painter::of(ctx),
            measures,
        }
    }

    /// Whether the fonts have changed since this was last asked.
    pub fn has_new_fonts(&self) -> bool {
        let font = Some(self.painter.font(FontFace::default()).instance_id());
        let is_new = self.measures.font.replace(font) != font;
        if is_new {
            self.measures.letters.take();
            self.measures.phrases.take();
        }
        is_new
    }

    /// Stops waiting for the sizes that an earlier form lacked.
    pub fn forget_sizes(&self) {
        self.measures.awaited.take();
    }

    /// Whether every size that was lacking has come since this was last asked.
    pub fn has_new_sizes(&self) -> bool {
        let mut awaited = self.measures.awaited.borrow_mut();
        let was_waiting = !awaited.is_empty();
        while awaited
            .first()
            .is_some_and(|name| self.painter.ready_texture(name).is_some())
        {
            awaited.pop_first();
        }
        was_waiting && awaited.is_empty()
    }
}

impl MeasureCache {
    pub fn is_waiting(&self) -> bool {
        !self.awaited.borrow().is_empty()
    }
}

impl Host for FormHost<'_> {
    fn text_width(&self, text: &str, font: Font) -> f32 {
        let measure = |text: &str| {
            let face = self.painter.font(face(font));
            face.get_string_size_ex(text)
                .font_size(font.size.into())
                .done()
                .x
        };
        let (mut fonts, mut phrases) = (
            self.measures.letters.borrow_mut(),
            self.measures.phrases.borrow_mut(),
        );
        if fonts.len() > MAX_FONTS {
            fonts.clear();
        }
        if phrases.len() > MAX_PHRASES {
            phrases.clear();
        }
        let letters = fonts.entry(font).or_insert_with(|| [None; 128]);
        let width = |part: &str| match part.as_bytes() {
            [byte] => *letters[usize::from(*byte)].get_or_insert_with(|| measure(part)),
            _ => *phrases
                .entry((font, part.to_owned()))
                .or_insert_with(|| measure(part)),
        };
        measured_parts(text).map(width).sum()
    }

    fn line_height(&self, font: Font) -> f32 {
        canvas::line_height(font.size.into())
    }

    fn texture_size(&self, texture: &str) -> Option<Vec2> {
        let ready = self.painter.ready_texture(texture);
        if ready.is_none() && !texture.is_empty() {
            self.measures
                .awaited
                .borrow_mut()
                .insert(texture.to_owned());
        }
        Some(canvas::flat(ready?.get_size()))
    }

    fn translations(&self) -> &Translations {
        &self.ctx.world.translations
    }

    fn items(&self) -> &ItemDefs {
        &self.ctx.world.items
    }

    fn description(&self, stack: &ItemStack) -> String {
        self.painter.description(stack)
    }

    fn inventory(&self, location: &Location) -> Option<&Inventory> {
        self.ctx.world.inventory(location)
    }
}

pub fn face(
    Font {
        mono, bold, italic, ..
    }: Font,
) -> FontFace {
    FontFace { mono, bold, italic }
}

pub fn rect2(rect: Rect) -> Rect2 {
    Rect2::new(canvas::vector2(rect.min), canvas::vector2(rect.size()))
}
