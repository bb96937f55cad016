//! Labels, fields, hypertext and tooltips.

use std::rc::Rc;

use glam::Vec2;

use super::grid::{Fit, SIMPLE_SIZE};
use super::{LINE_BYTES, Reader, miscount};
use crate::layout::{Kind, Tooltip};
use crate::rich_text::{Document, WrappedText, read_markup};
use crate::style::{Property, Style};
use crate::syntax::{Read, color, pair, unescape};
use crate::text::{self, Line, Run, WHITE};
use crate::widgets::{Button, Field, Label};
use crate::{Editor, Rect};

/// Each is a node of the host's.
const MAX_FIELDS: usize = 256;
/// From one field of a form without `size[]` to the next.
const SIMPLE_PITCH: f32 = 60.0;

impl Reader<'_> {
    pub(super) fn label(&mut self, parts: &[&str]) -> Read {
        let (at, size, text) = match self.grid.is_real && parts.len() > 2 {
            true => self
                .arguments(parts, 2)
                .and_then(|[at, size, text]| Ok((at, pair(size)?, text)))?,
            false => self
                .arguments(parts, 2)
                .map(|[at, text]| (at, Vec2::ZERO, text))?,
        };
        let (at, grid, lines) = (pair(at)?, self.grid, self.lines(text));
        let style = self.styles.of(&["label"], "");
        let font = style.at(0).font(self.scale());
        let color = style.at(0).color(Property::TextColor).unwrap_or(WHITE);
        if size != Vec2::ZERO {
            let rect = grid.rect(at, size, Fit::Slots);
            let page = WrappedText::fixed(
                &Document::plain(&lines, font, color),
                rect.size(),
                self.host,
            );
            self.add("", rect, &style, Kind::Caption(page));
            return Ok(());
        }
        let (middle, room, pitch) = match grid.is_real {
            true => (grid.point(at), grid.slot, grid.slot / 2.0),
            false => (
                grid.point(at + Vec2::Y * 7.0 / 30.0),
                grid.half_button * 2.0,
                grid.spacing.y * 0.4,
            ),
        };
        let width = lines
            .iter()
            .map(|line| line.width(font, self.host))
            .fold(0.0, f32::max);
        let size = Vec2::new(width, room + pitch * lines.len().saturating_sub(1) as f32);
        let rect = Rect::new((middle - Vec2::Y * room / 2.0).floor(), size);
        let label = Label {
            lines,
            pitch,
            room,
            align: 0.0,
            font,
            color,
        };
        self.add("", rect, &style, Kind::Label(label));
        Ok(())
    }

    pub(super) fn vertical_label(&mut self, parts: &[&str]) -> Read {
        let [at, text] = self.arguments(parts, 2)?;
        let (at, grid) = (self.grid.point(pair(at)?), self.grid);
        let style = self.styles.of(&["label", "vertlabel"], "");
        let font = style.at(0).font(self.scale());
        let mut lines = Vec::new();
        for Run { text, color } in self.lines(text).into_iter().flat_map(|line| line.0) {
            if !self.afford(text.chars().count() * LINE_BYTES) {
                break;
            }
            let letters = text.split_inclusive(|_| true).map(Rc::from);
            lines.extend(letters.map(|text| Line(vec![Run { text, color }])));
        }
        let pitch = self.host.line_height(font);
        let (shift, width) = match grid.is_real {
            true => (Vec2::NEG_X * (grid.slot / 2.0).floor(), grid.slot),
            false => (
                Vec2::Y * ((grid.slot + pitch) / 2.0 - grid.half_button).floor(),
                15.0,
            ),
        };
        let rect = Rect::new(at + shift, Vec2::new(width, pitch * lines.len() as f32));
        let color = style.at(0).color(Property::TextColor).unwrap_or(WHITE);
        let label = Label {
            lines,
            pitch,
            room: pitch,
            align: 0.5,
            font,
            color,
        };
        self.add("", rect, &style, Kind::Label(label));
        Ok(())
    }

    /// Unescapes, unless it is `${key}`. A node's metadata is never escaped, so it stays as it is.
    fn resolve(&self, text: &str) -> String {
        let key = text
            .strip_prefix("${")
            .and_then(|rest| rest.strip_suffix('}'));
        match key.zip(self.source.variables.as_ref()) {
            Some((key, variables)) => variables.get(key).cloned().unwrap_or_default(),
            None => unescape(text),
        }
    }

    pub(super) fn hypertext(&mut self, parts: &[&str]) -> Read {
        let [at, size, name, text] = self.arguments(parts, 4)?;
        let rect = self.grid.read(at, size, Fit::Area)?;
        let markup = self.translate_unescaped(&self.resolve(text));
        let (document, outcome) = read_markup(&markup, self.scale(), self.host);
        let page = WrappedText::scrolling(&document, rect.size(), self.scale(), self.host);
        self.add(
            name,
            rect,
            &self.styles.of(&["hypertext"], name),
            Kind::Page(page),
        );
        outcome
    }

    pub(super) fn tooltip(&mut self, parts: &[&str]) -> Read {
        let needed = if parts[0].contains(',') { 3 } else { 2 };
        let colors = match parts.get(needed..) {
            Some([]) => self.layout.tooltip_colors,
            Some([background, text, ..]) => [color(background)?, color(text)?],
            _ => return Err(format!("it takes {needed} or {} arguments", needed + 2)),
        };
        let tooltip = Tooltip {
            text: self.translate(parts[needed - 1]),
            colors,
        };
        if needed == 2 {
            self.layout.tooltips.insert(parts[0].to_owned(), tooltip);
        } else {
            let rect = self.grid.read(parts[0], parts[1], Fit::Spaces)?;
            self.add("", rect, &Style::default(), Kind::Tooltip(tooltip));
        }
        Ok(())
    }

    /// The place of a field that has none of its own, or of the button after the last.
    fn simple_rect(&self, width: f32) -> Rect {
        let (frame, scale) = (self.layout.frame, self.scale());
        let top = (self.simple_fields + 2) as f32 * SIMPLE_PITCH * scale;
        let row = frame.band(1, top.floor(), self.grid.half_button * 2.0);
        Rect::around(
            row.centre(),
            Vec2::new((width * scale).floor(), row.size().y),
        )
    }

    pub(super) fn add_proceed(&mut self) {
        if self.has_size || self.simple_fields == 0 {
            return;
        }
        let button = Button {
            label: vec![Line::plain("Proceed")],
            ..Button::default()
        };
        let rect = self.simple_rect(140.0);
        self.add(
            "",
            rect,
            &Style::default(),
            Kind::Button(Button {
                is_proceed: true,
                ..button
            }),
        );
        let height = SIMPLE_SIZE.y - 30.0 + self.simple_fields as f32 * SIMPLE_PITCH;
        self.layout.frame = self
            .layout
            .frame
            .band(1, 0.0, (height * self.scale()).floor());
    }

    pub(super) fn field(&mut self, kind: &str, parts: &[&str]) -> Read {
        let (is_secret, is_multiline) = (kind == "pwdfield", kind == "textarea" && parts.len() > 4);
        let (rect, name, mut label, mut given) = match *parts {
            _ if is_secret => {
                let [at, size, name, label] = self.arguments(parts, 4)?;
                (self.grid.read(at, size, Fit::Field)?, name, label, "")
            }
            [_] | [_, _] => return Err(miscount(parts, 3..=5)),
            [name, label, given] | [name, label, given, _] => {
                let rect = self.simple_rect(300.0);
                self.simple_fields += 1;
                (rect, name, label, given)
            }
            _ => {
                let [at, size, name, label, given] = self.arguments(parts, 5)?;
                let fit = if is_multiline { Fit::Area } else { Fit::Field };
                (self.grid.read(at, size, fit)?, name, label, given)
            }
        };
        if name.is_empty() && given.is_empty() && is_multiline {
            std::mem::swap(&mut label, &mut given);
        }
        let style = match is_multiline {
            true => self.styles.of(&["textarea"], name),
            false => self.styles.of(&["field", kind], name),
        };
        let (look, given, label) = (style.at(0), self.resolve(given), self.translate(label));
        let (font, color) = (
            look.font(self.scale()),
            look.color(Property::TextColor).unwrap_or(WHITE),
        );
        let shown = self.translate_unescaped(&given);
        let mut label_rect = rect.band(
            1,
            -self.host.line_height(self.font()),
            self.host.line_height(self.font()),
        );
        if !name.is_empty() {
            let (editor, text) = (
                self.claim_field(name)?,
                self.host.translations().plain(&shown),
            );
            let text: Rc<str> = if is_multiline {
                text
            } else {
                text.replace('\n', " ")
            }
            .into();
            let label = self.host.translations().plain(&label).into();
            let field = Field {
                first_shown: Rc::clone(&text),
                editor: Editor {
                    element: 0,
                    key: editor,
                    label,
                    text,
                    is_multiline,
                    is_secret,
                    font,
                    color,
                },
                given,
                is_answered: false,
                has_border: look.flag(Property::Border).unwrap_or(true),
            };
            self.add(name, rect, &style, Kind::Field(field));
        } else if is_multiline {
            let mut document = Document::plain(&text::lines(&shown, self.host), font, color);
            document.margin = if look.flag(Property::Border) == Some(false) {
                0.0
            } else {
                3.0
            };
            let page = WrappedText::scrolling(&document, rect.size(), self.scale(), self.host);
            self.add("", rect, &style, Kind::Page(page));
        } else {
            label_rect = rect;
        }
        if !label.is_empty() {
            let document = Document::plain(&text::lines(&label, self.host), self.font(), WHITE);
            let page = WrappedText::fixed(&document, label_rect.size(), self.host);
            self.add("", label_rect, &style, Kind::Caption(page));
        }
        Ok(())
    }

    fn claim_field(&mut self, name: &str) -> Read<(String, usize)> {
        if self.fields.values().sum::<usize>() == MAX_FIELDS {
            return Err(format!("the form has more than {MAX_FIELDS} fields"));
        }
        let count = self.fields.entry(name.to_owned()).or_default();
        *count += 1;
        Ok((name.to_owned(), *count - 1))
    }
}
