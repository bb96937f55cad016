//! Flat drawing with a server's media: its textures, its items and its text.

mod text;

use std::cell::RefMut;

use glam::Vec2;
use godot::classes::{Font, RenderingServer, Texture2D};
use godot::prelude::*;
pub use overseer_hud::text::{FONT_SIZE, FontFace};
use overseer_hud::text::{Lines, MAX_CHARS, MAX_RUNS, runs};
use overseer_hud::{Icon, Rect, stack};
use overseer_world::{ItemStack, Rgba};

pub use self::text::{Text, TextStyle, line_height};
use super::canvas_cache::{FinishedImage, Sources, TextureCache, TextureKey};
use crate::frame::context::FrameContext;

/// Draws with a session's cached textures and fonts, for one frame.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    ctx: &'a FrameContext,
}

impl<'a> Painter<'a> {
    /// Takes in finished pictures and plays animated ones, so call it in every frame.
    pub fn of(ctx: &'a FrameContext) -> Self {
        let painter = Self { ctx };
        let finished = ctx.assets.canvas.borrow_mut().update(&painter.sources());
        // This comes after the borrow, because it emits `changed` and a handler may paint.
        finished.into_iter().for_each(FinishedImage::upload);
        painter
    }

    /// Whatever was drawn under another revision must be drawn again.
    pub fn revision(&self) -> u64 {
        let cache = self.ctx.assets.canvas.borrow();
        cache.textures.revision + cache.fonts.revision
    }

    /// Whether some picture has yet to be drawn.
    pub fn is_busy(&self) -> bool {
        self.ctx.assets.canvas.borrow().textures.is_busy()
    }

    /// One clear pixel until a worker has drawn it. Then it is filled in place.
    pub fn texture(&self, texture: &str) -> Gd<Texture2D> {
        let key = TextureKey::Texture(texture.to_owned());
        self.textures().get(key, &self.sources())
    }

    /// `None` until it is drawn, and so has its size.
    pub fn ready_texture(&self, texture: &str) -> Option<Gd<Texture2D>> {
        let key = TextureKey::Texture(texture.to_owned());
        self.textures().ready(key, &self.sources())
    }

    /// Filled in place like a texture. An animated one plays by itself.
    pub fn icon(&self, stack: &ItemStack, side: f32) -> Gd<Texture2D> {
        match stack.name.is_empty() {
            true => self.texture(""),
            false => {
                (self.textures()).get(TextureKey::Icon(Icon::of(stack, side)), &self.sources())
            }
        }
    }

    /// `None` until it is drawn.
    pub fn ready_icon(&self, stack: &ItemStack, side: f32) -> Option<Gd<Texture2D>> {
        let key = TextureKey::Icon(Icon::of(stack, side));
        self.textures().ready(key, &self.sources())
    }

    /// Draws a stack's wear bar and its count, and its icon if that is ready.
    pub fn draw_stack(&self, canvas: Rid, stack: &ItemStack, rect: Rect2, font_size: i32) {
        if stack.is_empty() {
            return;
        }
        let mut server = RenderingServer::singleton();
        if let Some(icon) = self.ready_icon(stack, rect.size.x.max(rect.size.y)) {
            server.canvas_item_add_texture_rect(canvas, rect, icon.get_rid());
        }
        let slot = Rect::new(flat(rect.position), flat(rect.size));
        let bar = stack::wear_bar(stack, &self.ctx.world.items, slot);
        for (part, rgba) in bar.into_iter().flatten() {
            server.canvas_item_add_rect(canvas, rect2(part), color(rgba));
        }
        if let Some((count, place)) = stack::count(stack) {
            let style = TextStyle {
                size: font_size,
                ..TextStyle::default()
            };
            let text = self.text(&count, &style);
            let corner = rect.position + (rect.size - text.size()) * vector2(place);
            text.draw(canvas, corner, 0.0);
        }
    }

    /// The text of a stack's tooltip, with its escapes.
    pub fn description(&self, stack: &ItemStack) -> String {
        stack::description(stack, &self.ctx.world.items).to_owned()
    }

    /// The server's font, or else one as wide as the stock client's.
    pub fn font(&self, face: FontFace) -> Gd<Font> {
        let mut cache = self.ctx.assets.canvas.borrow_mut();
        cache.fonts.get(face, &self.sources())
    }

    /// The server's text, translated and shaped. It breaks only where it says so.
    pub fn text(&self, text: &str, style: &TextStyle) -> Text {
        Text::new(&self.lines(text, style), &self.font(style.face), style)
    }

    /// The server's text, translated and cut where its colour changes.
    pub fn spans(&self, text: &str, default: Color) -> Vec<(String, Color)> {
        let runs = runs(text, bytes(default), &self.ctx.world.translations);
        let span = |(text, rgba)| (text, color(rgba));
        runs.into_iter().map(span).collect()
    }

    fn lines(&self, text: &str, style: &TextStyle) -> Lines {
        let lines = Lines::of(&runs(
            text,
            bytes(style.color),
            &self.ctx.world.translations,
        ));
        if lines.is_cut {
            self.ctx.problems.add(format!(
                "a text is cut short at {MAX_CHARS} characters, or {MAX_RUNS} lines and colours"
            ));
        }
        lines
    }

    fn sources(&self) -> Sources<'a> {
        Sources {
            world: &self.ctx.world,
            library: &self.ctx.assets.library,
            workers: &self.ctx.workers,
            problems: &self.ctx.problems,
            seconds: self.ctx.seconds,
        }
    }

    fn textures(&self) -> RefMut<'a, TextureCache> {
        RefMut::map(self.ctx.assets.canvas.borrow_mut(), |all| &mut all.textures)
    }
}

pub fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

pub fn vector2(point: Vec2) -> Vector2 {
    Vector2::new(point.x, point.y)
}

pub fn flat(point: Vector2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

pub fn rect2(rect: Rect) -> Rect2 {
    Rect2::new(vector2(rect.corner), vector2(rect.size))
}

fn bytes(color: Color) -> Rgba {
    [color.r8(), color.g8(), color.b8(), color.a8()]
}
