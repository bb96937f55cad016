//! Buttons, checkboxes, tab headers and scrollbars.

use glam::Vec2;
use overseer_world::ItemStack;

use super::Reader;
use super::grid::Fit;
use crate::layout::{Kind, Tooltip};
use crate::style::{PRESSED, Property, Value};
use crate::syntax::{Read, excerpt, integer, is_yes, number, ordinal, pair, split, unescape};
use crate::text::{self, Line, WHITE};
use crate::widgets::{Button, Checkbox, Scrollbar, Tabs};
use crate::{Link, Rect};

const MAX_TABS: usize = 256;

/// With the size of its thumb.
pub fn plain_scrollbar() -> (Scrollbar, i32) {
    let bar = Scrollbar {
        max: 1000,
        small_step: 10,
        large_step: 100,
        thickness: None,
        ..Scrollbar::inner(1.0)
    };
    (bar, 1)
}

impl Reader<'_> {
    pub(super) fn button(&mut self, kind: &str, parts: &[&str]) -> Read {
        let has_url = kind.contains("_url");
        let [at, size, name, label, url] = match has_url {
            true => self.arguments(parts, 5)?,
            false => self
                .arguments(parts, 4)
                .map(|[at, size, name, label]| [at, size, name, label, ""])?,
        };
        let rect = self.grid.read(at, size, Fit::Button)?;
        let (value, style) = (
            self.translate(label),
            self.styles.of(&["button", kind], name),
        );
        let link = Link::new(&unescape(url));
        let is_refused = has_url && link.is_none();
        let button = Button {
            label: text::lines(&value, self.host),
            value,
            style: style.clone(),
            link,
            exits: kind.ends_with("_exit"),
            ..Button::default()
        };
        self.add(name, rect, &style, Kind::Button(button));
        match is_refused {
            true => Err("only an http or https address can be opened".into()),
            false => Ok(()),
        }
    }

    pub(super) fn image_button(&mut self, kind: &str, parts: &[&str]) -> Read {
        let [at, size, image, name, label, noclip, border, pressed] = self.arguments(parts, 5)?;
        if parts.len() == 6 {
            return Err("it takes 5, 7 or 8 arguments".into());
        }
        let rect = self.grid.read(at, size, Fit::Inset)?;
        let mut style = self.styles.of(&["image_button"], name);
        for (state, texture) in [(0, image), (PRESSED, pressed)] {
            if !texture.is_empty() {
                style.set(
                    state,
                    Property::FgImage,
                    Value::Name(unescape(texture).into()),
                );
            }
        }
        for (property, flag) in [(Property::NoClip, noclip), (Property::Border, border)] {
            if parts.len() >= 7 {
                let value = if flag.is_empty() {
                    Value::Reset
                } else {
                    Value::Flag(is_yes(flag))
                };
                style.set(0, property, value);
            }
        }
        let button = Button {
            label: self.lines(label),
            value: unescape(label),
            style: style.clone(),
            has_image: true,
            exits: kind.ends_with("_exit"),
            ..Button::default()
        };
        self.add(name, rect, &style, Kind::Button(button));
        Ok(())
    }

    pub(super) fn item_button(&mut self, parts: &[&str]) -> Read {
        let [at, size, item, name, label] = self.arguments(parts, 5)?;
        let rect = self.grid.read(at, size, Fit::Inset)?;
        let style = self.styles.of(&["image_button", "item_image_button"], name);
        let item = ItemStack::parse(&unescape(item));
        let tooltip = Tooltip {
            text: self.translate_unescaped(&self.host.items().get(&item.name).description),
            colors: self.layout.tooltip_colors,
        };
        self.layout.tooltips.insert(name.to_owned(), tooltip);
        let button = Button {
            label: self.lines(label),
            value: unescape(label),
            style: style.clone(),
            item: Some(item),
            ..Button::default()
        };
        self.add(name, rect, &style, Kind::Button(button));
        Ok(())
    }

    pub(super) fn checkbox(&mut self, parts: &[&str]) -> Read {
        let [at, name, label, checked] = self.arguments(parts, 3)?;
        let (at, label, font) = (self.grid.point(pair(at)?), self.lines(label), self.font());
        let side = (Checkbox::SIDE * self.scale()).floor();
        let width = label
            .iter()
            .map(|line| line.width(font, self.host))
            .fold(0.0, f32::max);
        let half = (side.max(self.host.line_height(font) * label.len() as f32) / 2.0).ceil();
        let middle = if self.grid.is_real {
            0.0
        } else {
            (self.grid.slot / 2.0).floor()
        };
        let rect = Rect::new(
            at + Vec2::Y * (middle - half),
            Vec2::new(width + side + 7.0, half * 2.0),
        );
        let checkbox = Checkbox {
            label,
            is_checked: checked == "true",
        };
        self.add(
            name,
            rect,
            &self.styles.of(&["checkbox"], name),
            Kind::Checkbox(checkbox),
        );
        Ok(())
    }

    pub(super) fn tabs(&mut self, parts: &[&str]) -> Read {
        let grid = self.grid;
        let mut size = Vec2::new(self.layout.frame.size().x, grid.half_button * 2.0);
        let [at, name, captions, active, transparent, border] = match *parts {
            [at, given, name, captions, active, transparent, border, ..] if grid.is_real => {
                match given.contains(',') {
                    true => size = (pair(given)? * grid.slot).trunc(),
                    false => size.y = (number(given) * grid.slot).trunc(),
                }
                [at, name, captions, active, transparent, border]
            }
            _ => self.arguments(parts, 4)?,
        };
        let padding = if grid.is_real { 0.0 } else { grid.padding };
        let rect = Rect::new(grid.point(pair(at)?) - padding - Vec2::Y * size.y, size);
        self.claim_cells(captions)?;
        let captions = Vec::from_iter(split(captions, ','));
        if captions.len() > MAX_TABS {
            return Err(format!("it has more than {MAX_TABS} tabs"));
        }
        let style = self.styles.of(&["tabheader"], name);
        let mut tabs = Tabs {
            active: ordinal(active)
                .filter(|index| *index < captions.len())
                .unwrap_or(0),
            captions: Vec::from_iter(captions.into_iter().map(|caption| {
                let line = Line::plain(&self.plain(caption));
                let width = line.width(self.font(), self.host) + Tabs::PADDING;
                (line, width)
            })),
            first: 0,
            color: style.at(0).color(Property::TextColor).unwrap_or(WHITE),
            tint: style.at(0).color(Property::BgColor),
            is_opaque: transparent != "true",
            has_border: border != "false",
        };
        tabs.reveal(rect);
        self.add(name, rect, &style, Kind::Tabs(tabs));
        Ok(())
    }

    pub(super) fn scrollbar(&mut self, parts: &[&str]) -> Read {
        let [at, size, orientation, name, value] = self.arguments(parts, 5)?;
        let rect = self.grid.read(at, size, Fit::Spaces)?;
        let (options, thumb) = &self.scrollbar;
        let bar = Scrollbar {
            axis: usize::from(orientation == "vertical"),
            max: options.max.max(options.min),
            share: *thumb as f32 / (options.max as f32 - options.min as f32 + 1.0).max(1.0),
            wanted: integer(value),
            ..options.clone()
        };
        self.add(
            name,
            rect,
            &self.styles.of(&["scrollbar"], name),
            Kind::Scrollbar(bar),
        );
        Ok(())
    }

    pub(super) fn scrollbar_options(&mut self, parts: &[&str]) -> Read {
        let ((bar, thumb), mut outcome) = (&mut self.scrollbar, Ok(()));
        let positive = |text, otherwise| {
            Some(integer(text))
                .filter(|it| *it > 0)
                .unwrap_or(otherwise)
        };
        for option in parts {
            match option.trim().split_once('=').unwrap_or((option, "")) {
                ("", "") => {}
                ("min", value) => bar.min = integer(value),
                ("max", value) => bar.max = integer(value),
                ("smallstep", value) => bar.small_step = positive(value, 10),
                ("largestep", value) => bar.large_step = positive(value, 100),
                ("thumbsize", value) => *thumb = positive(value, 1),
                ("arrows", "show") => bar.has_arrows = Some(true),
                ("arrows", "hide") => bar.has_arrows = Some(false),
                ("arrows", _) => bar.has_arrows = None,
                _ => outcome = Err(format!("there is no option {:?}", excerpt(option))),
            }
        }
        outcome
    }
}
