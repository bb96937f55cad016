//! Tables, trees and text lists.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec2;
use overseer_world::Rgba;

use super::columns::{Cell, Content, Row, row_height};
use super::{Scrollbar, default_style};
use crate::draw_list::Canvas;
use crate::text::WHITE;
use crate::{Font, Host, Key, Rect, TextureFrame};

/// Letters that come further apart than this begin a new search.
const SEARCH_SECONDS: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct TableOptions {
    pub color: Rgba,
    pub background: Rgba,
    pub highlight: Rgba,
    pub highlight_text: Rgba,
    pub has_border: bool,
    pub open_depth: i32,
    /// A text list's events have none.
    pub reports_column: bool,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self {
            color: WHITE,
            background: default_style::WELL,
            highlight: default_style::SELECTED,
            highlight_text: WHITE,
            has_border: true,
            open_depth: 0,
            reports_column: true,
        }
    }
}

pub struct Table {
    pub bar: Scrollbar,
    pub selected: Option<usize>,
    /// What the server asked to have selected.
    given: Option<usize>,
    rows: Vec<Row>,
    /// The rows whose children show.
    open: BTreeSet<usize>,
    /// The rows that have no closed ancestor.
    shown: Vec<usize>,
    options: TableOptions,
    font: Font,
    row_height: f32,
    height: f32,
    /// The letters typed so far, and when the last was.
    search: (String, f64),
}

impl Table {
    pub fn new(
        rows: Vec<Row>,
        options: TableOptions,
        font: Font,
        scale: f32,
        host: &dyn Host,
    ) -> Self {
        let is_open = |row: &usize| rows[*row].depth < options.open_depth;
        Self {
            bar: Scrollbar::inner(scale),
            selected: None,
            given: None,
            open: (0..rows.len()).filter(is_open).collect(),
            shown: Vec::new(),
            rows,
            options,
            font,
            row_height: row_height(font, host),
            height: 0.0,
            search: Default::default(),
        }
    }

    pub fn full_height(&self) -> f32 {
        self.row_height * self.shown.len() as f32
    }

    /// Sets its height, and the server's choice of row.
    pub fn settle(&mut self, height: f32, given: Option<usize>) {
        (self.height, self.given) = (height, given);
        self.refresh();
        if let Some(row) = given {
            self.select(row);
        }
    }

    /// Takes over what the player did to the table that it replaces. The server's choice of row
    /// counts only if it has been made anew.
    pub fn inherit(&mut self, old: &Self, is_resent: bool) {
        self.open.clone_from(&old.open);
        self.search.clone_from(&old.search);
        self.refresh();
        self.selected = old.selected.filter(|row| *row < self.rows.len());
        self.bar.wanted = old.bar.value();
        if let Some(row) = self
            .given
            .filter(|row| is_resent && Some(*row) != self.selected)
        {
            self.select(row);
        }
    }

    fn refresh(&mut self) {
        let mut closed_at = None;
        self.shown.clear();
        for (index, row) in self.rows.iter().enumerate() {
            if closed_at.is_none_or(|depth| row.depth <= depth) {
                self.shown.push(index);
                closed_at = (!self.open.contains(&index)).then_some(row.depth);
            }
        }
        self.bar
            .span(self.full_height(), self.height, self.row_height * 1.5);
    }

    fn has_children(&self, row: usize) -> bool {
        self.rows
            .get(row + 1)
            .is_some_and(|next| next.depth > self.rows[row].depth)
    }

    fn parent(&self, row: usize) -> Option<usize> {
        let depth = self.rows[row].depth;
        self.rows[..row]
            .iter()
            .rposition(|other| other.depth < depth)
    }

    fn toggle(&mut self, row: usize) {
        if !self.open.remove(&row) {
            self.open.insert(row);
        }
        self.refresh();
    }

    /// Opens its ancestors, and scrolls it into view.
    pub fn select(&mut self, row: usize) {
        let Some(last) = self.rows.len().checked_sub(1) else {
            return;
        };
        let row = row.min(last);
        self.selected = Some(row);
        if self.position().is_none() {
            let ancestors = std::iter::successors(self.parent(row), |row| self.parent(*row));
            self.open.extend(Vec::from_iter(ancestors));
            self.refresh();
        }
        let top = self.position().unwrap_or(0) as f32 * self.row_height;
        let least = top + self.row_height - self.height;
        self.bar.wanted = self.bar.value().max(least as i32).min(top as i32);
    }

    /// The place of the selected row, among those that show.
    fn position(&self) -> Option<usize> {
        self.shown.binary_search(&self.selected?).ok()
    }

    /// What it sends.
    pub fn event(&self, column: usize, is_double: bool) -> String {
        let kind = if is_double { "DCL" } else { "CHG" };
        match self.selected.filter(|_| self.position().is_some()) {
            None => "INV".to_owned(),
            Some(row) if self.options.reports_column => format!("{kind}:{}:{column}", row + 1),
            Some(row) => format!("{kind}:{}", row + 1),
        }
    }

    /// The nearest row to a point, and the cell under it.
    pub fn at(&self, rect: Rect, point: Vec2) -> Option<(usize, Option<&Cell>)> {
        let inside = point - rect.min - 1.0;
        let position = ((inside.y + self.bar.value() as f32) / self.row_height) as usize;
        let Some(&row) = self.shown.get(position) else {
            return Some((*self.shown.last()?, None));
        };
        let mut cells = self.rows[row].cells.iter();
        Some((
            row,
            cells.find(|cell| (cell.left..=cell.right).contains(&inside.x)),
        ))
    }

    /// As much of a row as shows.
    pub fn row_rect(&self, rect: Rect, row: usize) -> Option<Rect> {
        let top = self.shown.binary_search(&row).ok()? as f32 * self.row_height;
        let band = rect.band(1, top - self.bar.value() as f32, self.row_height);
        Some(band.within(self.body(rect))).filter(|shown| !shown.is_empty())
    }

    fn body(&self, rect: Rect) -> Rect {
        rect.grown(-1.0)
            .adjusted(Vec2::ZERO, Vec2::NEG_X * self.bar.taken())
    }

    /// Returns the event to send, if any.
    pub fn click(&mut self, rect: Rect, point: Vec2, is_double: bool) -> Option<String> {
        let (row, cell) = self.at(rect, point)?;
        let column = cell.map_or(0, |cell| cell.column);
        let is_on_sign = cell.is_some_and(|cell| matches!(cell.content, Content::Toggle));
        if self.has_children(row) && (is_on_sign || is_double) {
            self.toggle(row);
            if is_on_sign {
                return None;
            }
        }
        let is_new = self.selected != Some(row);
        self.select(row);
        (is_new || is_double || column > 0).then(|| self.event(column, is_double))
    }

    /// Whether the key is one of its own.
    pub fn key(&mut self, key: Key, now: f64) -> bool {
        let page = (self.height / self.row_height) as usize;
        let position = self.position();
        let down = |by: usize| position.map_or(0, |at| at + by);
        let up = |by: usize| position.unwrap_or(0).saturating_sub(by);
        let wanted = match key {
            Key::Down => down(1),
            Key::Up => up(1),
            Key::PageDown => down(page),
            Key::PageUp => up(page),
            Key::Home => 0,
            Key::End => usize::MAX,
            Key::Letter(letter) => match self.find(letter, now) {
                Some(found) => found,
                None => return false,
            },
            Key::Left | Key::Right => return self.climb(key == Key::Right),
            _ => return false,
        };
        if let Some(&row) = self.shown.get(wanted).or(self.shown.last()) {
            self.select(row);
        }
        true
    }

    /// Opens or closes the selected row, or else moves to its child or its parent.
    fn climb(&mut self, is_inwards: bool) -> bool {
        let Some(row) = self.selected else {
            return false;
        };
        let is_parent = self.has_children(row);
        if is_parent && self.open.contains(&row) != is_inwards {
            self.toggle(row);
            return true;
        }
        let next = match is_inwards {
            true => is_parent.then_some(row + 1),
            false => self.parent(row),
        };
        next.inspect(|row| self.select(*row)).is_some()
    }

    fn find(&mut self, letter: char, now: f64) -> Option<usize> {
        let (letter, (typed, at)) = (letter.to_lowercase().to_string(), &mut self.search);
        if now - std::mem::replace(at, now) > SEARCH_SECONDS || *typed == letter {
            typed.clear();
        }
        *typed += &letter;
        let typed = &self.search.0;
        let begins = |cell: &Cell| match &cell.content {
            Content::Text(text) => text.to_lowercase().starts_with(typed),
            _ => false,
        };
        let start = self
            .position()
            .map_or(0, |at| at + usize::from(*typed == letter));
        let mut positions = (start..self.shown.len()).chain(0..start);
        positions.find(|at| self.rows[self.shown[*at]].cells.iter().any(begins))
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        match self.options.has_border {
            true => default_style::sunken(canvas, rect, self.options.background),
            false => canvas.fill(rect, self.options.background),
        }
        let scrolled = self.bar.value() as f32;
        canvas.inside(self.body(rect), |canvas| {
            let at = |y: f32| ((y - rect.min.y + scrolled) / self.row_height) as usize;
            let in_sight = at(canvas.clip.min.y)..at(canvas.clip.max.y).saturating_add(1);
            for position in in_sight.start..in_sight.end.min(self.shown.len()) {
                let top = position as f32 * self.row_height - scrolled;
                self.draw_row(
                    canvas,
                    rect.band(1, top, self.row_height),
                    self.shown[position],
                );
            }
        });
        self.bar.draw(canvas, rect);
    }

    fn draw_row(&self, canvas: &mut Canvas, rect: Rect, row: usize) {
        let mut color = self.options.color;
        if self.selected == Some(row) {
            canvas.fill(rect, self.options.highlight);
            color = self.options.highlight_text;
        }
        for cell in &self.rows[row].cells {
            let (at, color) = (
                rect.min + Vec2::new(cell.x, 2.0),
                cell.color.unwrap_or(color),
            );
            match &cell.content {
                Content::Text(text) => _ = canvas.text(at, text, self.font, color),
                Content::Toggle if self.has_children(row) => {
                    let sign = if self.open.contains(&row) { "-" } else { "+" };
                    canvas.text(at, &sign.into(), self.font, color);
                }
                Content::Image(texture, size) => {
                    let middle = rect.band(0, cell.x, size.x).centre();
                    let picture = TextureFrame::new(Rc::clone(texture), None);
                    canvas.picture(Rect::around(middle, *size), picture);
                }
                Content::Toggle | Content::Nothing => {}
            }
        }
    }
}
