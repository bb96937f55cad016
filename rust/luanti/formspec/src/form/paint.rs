//! Turns a form into draw commands.

use glam::Vec2;

use super::{Form, TOOLTIP_SECONDS, Target};
use crate::draw_list::Canvas;
use crate::layout::{Kind, Tooltip};
use crate::slots::HoverTarget;
use crate::style::{FOCUSED, HOVERED, PRESSED, State};
use crate::text::{self, WHITE};
use crate::widgets::default_style;
use crate::{Font, Host, Layer, Rect};

impl Form {
    /// Everything to draw, from the back to the front, unless nothing has changed since last time.
    pub fn paint(&mut self, host: &dyn Host) -> Option<Vec<Layer>> {
        std::mem::take(&mut self.is_stale).then(|| self.layers(host))
    }

    /// The same, whether or not it has changed.
    pub fn layers(&self, host: &dyn Host) -> Vec<Layer> {
        let (layout, screen) = (&self.layout, self.layout.screen());
        let mut canvas = Canvas {
            host,
            clip: screen,
            layers: Vec::new(),
        };
        for (rect, color) in [screen, layout.frame].into_iter().zip(layout.backdrops) {
            canvas.fill(rect, color.unwrap_or_default());
        }
        for element in 0..layout.elements.len() {
            self.draw_element(&mut canvas, element);
        }
        // What follows the pointer gets a layer of its own, so that the rest need not be redrawn.
        let mut layers = std::mem::take(&mut canvas.layers);
        canvas.clip = screen;
        if let Some(focus) = self.focus.filter(|_| self.shows_focus) {
            let rect = self.place_of(focus).shown();
            canvas.border(rect, rect.grown(-2.0), [WHITE; 4]);
        }
        if let Some((element, rect)) = self.menu
            && let Kind::Dropdown(dropdown) = self.kind(element)
        {
            dropdown.menu.draw(&mut canvas, rect);
        }
        if let Some(point) = self.pointer {
            if let Some(tooltip) = self.find_tooltip(host) {
                self.draw_tooltip(&mut canvas, point, &tooltip);
            }
            if let Some((stack, size)) = self.slots.carried(host) {
                canvas.stack(Rect::around(point, size), stack);
            }
        }
        layers.append(&mut canvas.layers);
        layers
    }

    fn state(&self, element: usize) -> State {
        let is = |target: Option<Target>| target.is_some_and(|target| target.element == element);
        let is_pressed = is(self.hover)
            && self
                .pressed
                .is_some_and(|pressed| pressed.element == element);
        let states = [
            (is(self.focus), FOCUSED),
            (is(self.hover), HOVERED),
            (is_pressed, PRESSED),
        ];
        states
            .into_iter()
            .filter_map(|(is_on, state)| is_on.then_some(state))
            .sum()
    }

    fn draw_element(&self, canvas: &mut Canvas, element: usize) {
        let (place, state, scale) = (
            self.layout.place(element),
            self.state(element),
            self.layout.window.scale,
        );
        let part = self
            .hover
            .filter(|hover| hover.element == element)
            .and_then(|hover| hover.part);
        let rect = place.rect;
        canvas.clip = place.clip;
        match self.kind(element) {
            Kind::Field(field) => field.draw(canvas, element, rect, state & FOCUSED != 0),
            Kind::Box(panel) => panel.draw(canvas, rect),
            _ if place.shown().is_empty() || canvas.is_full() => {}
            Kind::Background(animation) | Kind::Image(animation) | Kind::Animation(animation) => {
                animation.draw(canvas, rect, self.seconds)
            }
            Kind::Item(stack) => canvas.stack(rect, stack.clone()),
            Kind::Model(turntable) => turntable.draw(canvas, rect, self.seconds),
            Kind::Label(label) => label.draw(canvas, rect),
            Kind::Caption(page) | Kind::Page(page) => page.draw(canvas, rect, part),
            Kind::List(list) => {
                list.draw(canvas, place, &self.slots, self.layout.list_colors, part)
            }
            Kind::Button(button) => button.draw(canvas, rect, state, scale),
            Kind::Checkbox(checkbox) => checkbox.draw(canvas, rect, state, scale),
            Kind::Dropdown(dropdown) => dropdown.draw(canvas, rect, state & FOCUSED != 0, scale),
            Kind::Tabs(tabs) => tabs.draw(
                canvas,
                rect,
                self.pointer.filter(|_| state & HOVERED != 0),
                scale,
            ),
            Kind::Scrollbar(bar) => bar.draw(canvas, rect),
            Kind::Table(table) => table.draw(canvas, rect),
            Kind::Tooltip(_) => {}
        }
    }

    /// The text of the tooltip that shows.
    pub fn tooltip(&self, host: &dyn Host) -> Option<String> {
        Some(host.translations().plain(&self.find_tooltip(host)?.text))
    }

    /// An item's or a control's, or else an area's.
    fn find_tooltip(&self, host: &dyn Host) -> Option<Tooltip> {
        let (layout, point) = (&self.layout, self.pointer.filter(|_| self.menu.is_none())?);
        let plain = |text: &str| Tooltip {
            text: text.to_owned(),
            colors: layout.tooltip_colors,
        };
        let of_item = || {
            let HoverTarget::Slot(slot, _) = self.spot() else {
                return None;
            };
            let stack = self
                .slots
                .shown(&slot, host)
                .filter(|stack| stack.count > 0 && self.held(host).is_none())?;
            Some(plain(&host.description(&stack)))
        };
        let of_control = || {
            let index = self
                .hover
                .filter(|_| self.seconds >= self.hovered_at + TOOLTIP_SECONDS)?
                .element;
            let element = &layout.elements[index];
            let of_column = match &element.kind {
                Kind::Table(table) => table
                    .at(layout.place(index).rect, point)
                    .and_then(|(_, cell)| cell?.tooltip.as_deref()),
                _ => None,
            };
            let named = layout
                .tooltips
                .get(&element.name)
                .filter(|_| !element.name.is_empty());
            of_column.map(plain).or(named.cloned())
        };
        let areas =
            layout
                .elements
                .iter()
                .enumerate()
                .filter_map(|(index, element)| match &element.kind {
                    Kind::Tooltip(tooltip) if layout.place(index).shown().contains(point) => {
                        Some(tooltip.clone())
                    }
                    _ => None,
                });
        of_item()
            .into_iter()
            .chain(of_control())
            .chain(areas)
            .find(|tooltip| !tooltip.text.is_empty())
    }

    fn draw_tooltip(&self, canvas: &mut Canvas, point: Vec2, tooltip: &Tooltip) {
        let (host, window, gap) = (canvas.host, self.layout.window, self.layout.half_button);
        let (font, lines) = (Font::plain(window.scale), text::lines(&tooltip.text, host));
        let width = lines
            .iter()
            .map(|line| line.width(font, host))
            .fold(0.0, f32::max);
        let size = Vec2::new(
            width + gap,
            host.line_height(font) * lines.len() as f32 + 5.0,
        );
        let furthest = window.size - size - gap;
        let mut corner = (point + gap).min(furthest);
        if (point + gap).cmpgt(furthest).all() {
            corner.y = point.y - gap - size.y;
        }
        let rect = Rect::new(corner.max(Vec2::ZERO).floor(), size);
        let [background, color] = tooltip.colors;
        default_style::sunken(
            canvas,
            rect,
            text::background(&tooltip.text).unwrap_or(background),
        );
        canvas.lines(rect, &lines, 0.5, font, color);
    }
}
