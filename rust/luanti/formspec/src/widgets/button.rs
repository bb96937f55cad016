//! Buttons of every kind, and checkboxes.

use glam::Vec2;
use overseer_world::ItemStack;

use super::default_style;
use crate::draw_list::Canvas;
use crate::style::{HOVERED, PRESSED, Property, State, Style};
use crate::text::{Line, WHITE};
use crate::{DrawCommand, Font, Link, Rect, TextureFrame};

#[derive(Default)]
pub struct Button {
    pub label: Vec<Line>,
    /// What it sends.
    pub value: String,
    pub style: Style,
    /// Whether its style's `fgimg` shows.
    pub has_image: bool,
    pub item: Option<ItemStack>,
    pub link: Option<Link>,
    pub exits: bool,
    /// Whether it is the one that a form without `size[]` is given.
    pub is_proceed: bool,
}

impl Button {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, state: State, scale: f32) {
        let look = self.style.at(state);
        let (foremost, gain) = match state {
            _ if state & PRESSED != 0 => (PRESSED, default_style::PRESS_GAIN),
            _ if state & HOVERED != 0 => (HOVERED, default_style::HOVER_GAIN),
            _ => (0, 1.0),
        };
        let tint = look.color(Property::BgColor);
        let is_chosen = tint.is_some() && look.is_given_for(Property::BgColor, foremost);
        let gain = if is_chosen { 1.0 } else { gain };
        if look.flag(Property::Border).unwrap_or(true) {
            default_style::raised(canvas, rect, tint, gain);
        }
        let middle = look.insets(Property::BgMiddle);
        if let Some(mut texture) = look.name(Property::BgImage) {
            if look.flag(Property::Alpha) == Some(false) {
                texture = format!("{texture}^[noalpha").into();
            }
            let mut picture = TextureFrame::new(texture, middle);
            picture.tint = tint.map_or(WHITE, |tint| default_style::brighten(tint, gain));
            canvas.picture(rect, picture);
        }

        let sunk = Vec2::splat(if foremost == PRESSED { 1.0 } else { 0.0 });
        let offset = look.pair(Property::ContentOffset).unwrap_or(sunk).trunc();
        let insets = [middle, look.insets(Property::Padding)]
            .into_iter()
            .flatten();
        let content = insets.fold(rect.moved(offset), |rect, by| rect.adjusted(by.min, by.max));
        canvas.inside(rect, |canvas| {
            if let Some(texture) = look.name(Property::FgImage).filter(|_| self.has_image) {
                canvas.picture(
                    content,
                    TextureFrame::new(texture, look.insets(Property::FgMiddle)),
                );
            }
            if let Some(item) = &self.item {
                canvas.stack(content, item.clone());
            }
            let color = look.color(Property::TextColor).unwrap_or(WHITE);
            canvas.lines(content, &self.label, 0.5, look.font(scale), color);
        });
    }
}

pub struct Checkbox {
    pub label: Vec<Line>,
    pub is_checked: bool,
}

impl Checkbox {
    pub const SIDE: f32 = 17.0;

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, state: State, scale: f32) {
        let side = (Self::SIDE * scale).floor();
        let square = Rect::around(rect.band(0, 0.0, side).centre(), Vec2::splat(side));
        let color = match state {
            _ if state & PRESSED != 0 => default_style::EDITING,
            _ if state & HOVERED != 0 => {
                default_style::brighten(default_style::EDITABLE, default_style::HOVER_GAIN)
            }
            _ => default_style::EDITABLE,
        };
        default_style::sunken(canvas, square, color);
        if self.is_checked {
            let tick = [(0.22, 0.52), (0.42, 0.72), (0.78, 0.28)];
            let points = tick.map(|point| square.min + Vec2::from(point) * side);
            canvas.add(square, DrawCommand::Angle(points, side / 8.0, WHITE));
        }
        let beside = rect.moved(Vec2::X * (side + 5.0));
        canvas.lines(beside, &self.label, 0.0, Font::plain(scale), WHITE);
    }
}
