//! Dropdowns and tab headers.

use glam::Vec2;
use overseer_world::Rgba;

use super::{Table, default_style};
use crate::draw_list::Canvas;
use crate::text::{Line, WHITE};
use crate::{Font, Rect};

pub struct Dropdown {
    /// What each entry shows, and what it sends.
    pub entries: Vec<(Line, String)>,
    pub selected: Option<usize>,
    /// The list that drops down.
    pub menu: Box<Table>,
}

impl Dropdown {
    pub fn value(&self) -> Option<&str> {
        Some(&self.entries.get(self.selected?)?.1)
    }

    /// Below it, or above when there is more room there. It is never taller than ten buttons.
    pub fn menu_rect(&self, rect: Rect, screen: Rect, button: f32) -> Rect {
        let (above, below) = (rect.min.y - screen.min.y, screen.max.y - rect.max.y);
        let height = (self.menu.full_height() + 2.0)
            .min(button * 10.0)
            .min(above.max(below));
        rect.band(
            1,
            if height <= below {
                rect.size().y
            } else {
                -height
            },
            height,
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, is_focused: bool, scale: f32) {
        default_style::sunken(canvas, rect, default_style::WELL);
        let (inner, side) = (rect.grown(-2.0), (21.0 * scale).floor());
        let body = inner.adjusted(Vec2::ZERO, Vec2::NEG_X * side);
        if is_focused {
            canvas.fill(body, default_style::SELECTED);
        }
        if let Some((line, _)) = self.selected.and_then(|index| self.entries.get(index)) {
            let (line, font) = (std::slice::from_ref(line), Font::plain(scale));
            canvas.inside(body, |canvas| {
                canvas.lines(body.moved(Vec2::X * 2.0), line, 0.0, font, WHITE);
            });
        }
        default_style::raised(canvas, inner.end(0, side), None, 1.0);
        canvas.arrow(inner.end(0, side), Vec2::Y, WHITE);
    }
}

pub struct Tabs {
    /// Each with the width of its tab.
    pub captions: Vec<(Line, f32)>,
    pub active: usize,
    /// The first that shows, when they do not all fit.
    pub first: usize,
    pub color: Rgba,
    pub tint: Option<Rgba>,
    pub is_opaque: bool,
    pub has_border: bool,
}

impl Tabs {
    /// Added to the width of a caption.
    pub const PADDING: f32 = 20.0;
    const ARROW: f32 = 20.0;

    /// The two buttons that scroll it, if it needs them.
    fn arrows(&self, rect: Rect) -> Option<[Rect; 2]> {
        let needed: f32 = self.captions.iter().map(|(_, width)| width).sum();
        let both = rect
            .end(0, Self::ARROW * 2.0)
            .end(1, Self::ARROW.min(rect.size().y));
        (needed + 2.0 > rect.size().x)
            .then(|| [both.band(0, 0.0, Self::ARROW), both.end(0, Self::ARROW)])
    }

    /// Each tab that shows.
    pub fn shown(&self, rect: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let end = self.arrows(rect).map_or(rect.max.x, |[left, _]| left.min.x);
        let captions = self.captions.iter().enumerate().skip(self.first);
        let tabs = captions.scan(2.0, move |x, (index, (_, width))| {
            *x += width;
            Some((index, rect.band(0, *x - width, *width)))
        });
        tabs.take_while(move |(index, tab)| *index == self.first || tab.max.x <= end)
    }

    /// Scrolls until the active one shows, with its neighbours if there is room.
    pub fn reveal(&mut self, rect: Rect) {
        let next = (self.active + 1).min(self.captions.len() - 1);
        self.first = 0;
        while self.first < self.active && !self.shown(rect).any(|(index, _)| index == next) {
            self.first += 1;
        }
    }

    pub fn is_at(&self, rect: Rect, point: Vec2) -> bool {
        let mut parts = self
            .shown(rect)
            .map(|(_, tab)| tab)
            .chain(self.arrows(rect).into_iter().flatten());
        parts.any(|part| part.contains(point))
    }

    /// Returns the tab there, or else scrolls if an arrow is.
    pub fn press(&mut self, rect: Rect, point: Vec2) -> Option<usize> {
        let has_more = self
            .shown(rect)
            .all(|(index, _)| index + 1 < self.captions.len());
        match self
            .arrows(rect)
            .map(|arrows| arrows.map(|arrow| arrow.contains(point)))
        {
            Some([true, _]) => self.first = self.first.saturating_sub(1),
            Some([_, true]) => self.first += usize::from(has_more),
            _ => return Some(self.shown(rect).find(|(_, tab)| tab.contains(point))?.0),
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, pointer: Option<Vec2>, scale: f32) {
        if self.has_border {
            canvas.fill(rect.end(1, 1.0), default_style::WELL);
        }
        for (index, tab) in self.shown(rect) {
            let is_active = index == self.active;
            let is_hovered = pointer.is_some_and(|point| tab.contains(point));
            let tab = tab.adjusted(Vec2::Y * if is_active { 0.0 } else { 3.0 }, Vec2::ZERO);
            let grey = if is_active {
                104
            } else if is_hovered {
                84
            } else {
                62
            };
            let face = [grey, grey, grey, if self.is_opaque { 255 } else { 200 }];
            let face = self
                .tint
                .map_or(face, |tint| default_style::mix(face, tint, 0.35));
            canvas.fill(tab, face);
            canvas.border(
                tab,
                tab.adjusted(Vec2::ONE, Vec2::NEG_X),
                [default_style::WELL; 4],
            );
            let caption = std::slice::from_ref(&self.captions[index].0);
            canvas.lines(tab, caption, 0.5, Font::plain(scale), self.color);
        }
        let arrows = self.arrows(rect).into_iter().flatten();
        for (arrow, towards) in arrows.zip([Vec2::NEG_X, Vec2::X]) {
            default_style::raised(canvas, arrow, None, 1.0);
            canvas.arrow(arrow, towards, WHITE);
        }
    }
}
