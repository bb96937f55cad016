//! The mouse.

use glam::Vec2;

use super::fields::AfterSubmit;
use super::{Cursor, Form, PressedElement, Target};
use crate::layout::Kind;
use crate::slots::HoverTarget;
use crate::{Click, Host, MouseButton, Rect};

/// A press outside the form that moves further than this is not a click.
const CLICK_REACH: f32 = 30.0;

impl Form {
    /// The frontmost control at a point. A slot also counts from behind what is only looked at.
    fn target_at(&self, point: Vec2, host: &dyn Host) -> Option<Target> {
        if let Some((element, menu)) = self.menu {
            return menu.contains(point).then_some(Target {
                element,
                part: None,
            });
        }
        let mut cover = None;
        for (element, each) in self.layout.elements.iter().enumerate().rev() {
            let Some(place) = each.kind.is_solid().then(|| self.layout.place(element)) else {
                continue;
            };
            if !place.shown().contains(point) {
                continue;
            }
            let part = match &each.kind {
                Kind::List(list) => {
                    let length = list
                        .id
                        .as_ref()
                        .map_or(0, |id| self.slots.items(id, host).len());
                    match list.index_at(place.rect, point, length) {
                        None => continue,
                        part => return Some(Target { element, part }),
                    }
                }
                Kind::Tabs(tabs) if !tabs.is_at(place.rect, point) => continue,
                Kind::Page(page) => page.action_at(place.rect, point),
                _ => None,
            };
            let found = *cover.get_or_insert(Target { element, part });
            if self.kind(found.element).takes_focus() {
                break;
            }
        }
        cover
    }

    pub(super) fn find_hover(&mut self, host: &dyn Host) {
        let hover = self.pointer.and_then(|point| self.target_at(point, host));
        if std::mem::replace(&mut self.hover, hover) != hover {
            (self.hovered_at, self.is_stale) = (self.seconds, true);
        }
    }

    pub(super) fn spot(&self) -> HoverTarget {
        let slot = self
            .hover
            .and_then(|Target { element, part }| match self.kind(element) {
                Kind::List(list) => Some(HoverTarget::Slot(list.slot(part?)?, list.slot_size)),
                _ => None,
            });
        let is_inside =
            self.hover.is_some() || self.pointer.is_none_or(|at| self.layout.frame.contains(at));
        slot.unwrap_or(if is_inside {
            HoverTarget::Form
        } else {
            HoverTarget::Outside
        })
    }

    /// The field at a point, unless something else has the pointer.
    pub fn field_at(&self, point: Vec2, host: &dyn Host) -> Option<usize> {
        let element = self.target_at(point, host)?.element;
        matches!(self.kind(element), Kind::Field(_)).then_some(element)
    }

    /// Records that an [`crate::Editor`] has been clicked.
    pub fn focus_field(&mut self, element: usize) {
        if element < self.layout.elements.len() {
            self.focus = Some(Target {
                element,
                part: None,
            });
            (self.shows_focus, self.is_stale) = (false, true);
        }
    }

    /// How the pointer should look where it is.
    pub fn cursor(&self) -> Cursor {
        match self
            .hover
            .map(|target| (self.kind(target.element), target.part))
        {
            Some((Kind::Page(_), Some(_))) => Cursor::Hand,
            _ => Cursor::Arrow,
        }
    }

    /// The rectangle of an element, or of its menu while that is open.
    fn live_rect(&self, element: usize) -> Rect {
        self.menu
            .map_or_else(|| self.layout.place(element).rect, |(_, menu)| menu)
    }

    /// Moves the pointer. Do this before each press and release, too.
    pub fn point(&mut self, point: Vec2, shift: bool, host: &dyn Host) {
        let (before, spot) = (self.pointer.replace(point), self.spot());
        if before == Some(point) {
            return;
        }
        self.is_stale = true;
        self.find_hover(host);
        if self.spot() != spot {
            self.slots
                .enter(&self.spot(), shift, &self.layout.ring, host);
        }
        let over_menu = self.menu.and(self.hover).map(|hover| PressedElement {
            element: hover.element,
            hold: None,
        });
        let Some(PressedElement { element, hold }) = self
            .pressed
            .filter(|pressed| pressed.hold.is_some())
            .or(over_menu)
            .or(self.pressed)
        else {
            return;
        };
        let rect = self.live_rect(element);
        match (&mut self.layout.elements[element].kind, hold) {
            (_, Some(hold)) => _ = self.scroll(element, |bar| bar.drag(rect, point, hold)),
            (Kind::Model(model), _) if model.follows_pointer => {
                model.drag(point - before.unwrap_or(point))
            }
            (Kind::Dropdown(dropdown), _) if over_menu.is_some() => {
                dropdown.menu.selected = dropdown.menu.at(rect, point).map(|(row, _)| row);
            }
            _ => {}
        }
    }

    /// Presses a button of the mouse, or turns its wheel.
    pub fn press(&mut self, click: Click, host: &dyn Host) {
        (self.shows_focus, self.is_stale) = (false, true);
        let Some(point) = self.pointer else {
            return;
        };
        if click.button.is_wheel() && self.wheel(click.button, point) {
            return self.find_hover(host);
        }
        let spot = self.spot();
        match self.hover {
            None if self.menu.take().is_some() => self.find_hover(host),
            Some(target) if spot == HoverTarget::Form && click.button == MouseButton::Left => {
                self.press_control(target, point, click.is_double);
            }
            hover => {
                if !click.button.is_wheel() && self.menu.is_none() {
                    self.focus = hover.filter(|_| spot != HoverTarget::Form);
                }
                if click.button == MouseButton::Left {
                    let is_idle = !self.slots.is_stroking() && self.held(host).is_none();
                    self.pressed_outside = (is_idle && self.is_clear(point)).then_some(point);
                }
                self.slots.press(&spot, click, &self.layout.ring, host);
            }
        }
    }

    /// Whether a point is outside the form, and off everything that sticks out of it.
    fn is_clear(&self, point: Vec2) -> bool {
        let is_there = |element| {
            !matches!(self.kind(element), Kind::Background(_))
                && self.layout.place(element).shown().contains(point)
        };
        self.spot() == HoverTarget::Outside && !(0..self.layout.elements.len()).any(is_there)
    }

    fn press_control(&mut self, target: Target, point: Vec2, is_double: bool) {
        let (element, rect) = (target.element, self.live_rect(target.element));
        let is_closed = self.menu.is_none() && matches!(self.kind(element), Kind::Dropdown(_));
        if self.kind(element).takes_focus() && !matches!(self.kind(element), Kind::Tabs(_)) {
            self.focus = Some(target);
        }
        if is_closed {
            return self.open_menu(element);
        }
        let on_bar = self.scroll(element, |bar| {
            bar.rect(rect)
                .contains(point)
                .then(|| bar.press(rect, point))
        });
        if let Some(hold) = on_bar.flatten() {
            self.pressed = hold.map(|_| PressedElement { element, hold });
            return;
        }
        self.pressed = Some(PressedElement {
            element,
            hold: None,
        });
        match &mut self.layout.elements[element].kind {
            Kind::Page(_) => _ = self.activate(element, target.part),
            Kind::Tabs(tabs) => {
                if let Some(tab) = tabs.press(rect, point) {
                    self.choose(element, tab);
                }
            }
            Kind::Table(table) => {
                if let Some(event) = table.click(rect, point, is_double) {
                    self.submit(Some((element, event)), &[], AfterSubmit::Stays);
                }
            }
            _ => {}
        }
    }

    /// Returns whether something that scrolls is under the pointer.
    fn wheel(&mut self, button: MouseButton, point: Vec2) -> bool {
        let sign = if button == MouseButton::WheelUp {
            -1
        } else {
            1
        };
        let own =
            self.hover
                .map(|hover| hover.element)
                .filter(|element| match self.kind(*element) {
                    Kind::Table(table) => table.bar.can_move(),
                    Kind::Page(page) => page.bar.can_move(),
                    Kind::Dropdown(_) => self.menu.is_some(),
                    kind => matches!(kind, Kind::Scrollbar(_)),
                });
        let mut panes = self
            .layout
            .panes
            .iter()
            .enumerate()
            .rev()
            .filter(|_| self.menu.is_none());
        let around = || {
            panes.find_map(|(at, pane)| {
                pane.bar
                    .filter(|_| self.layout.scrolling(Some(at)).1.contains(point))
            })
        };
        let Some(element) = own.or_else(around) else {
            return self.menu.is_some();
        };
        // Turning the wheel up moves a horizontal bar to the right, as in the stock client.
        self.scroll(element, |bar| {
            bar.shift(bar.small_step * if bar.axis == 0 { -sign } else { sign })
        });
        true
    }

    /// Lets a button of the mouse go.
    pub fn release(&mut self, button: MouseButton, host: &dyn Host) {
        self.is_stale = true;
        let pressed = self.pressed.take_if(|_| button == MouseButton::Left);
        let outside = self
            .pressed_outside
            .take_if(|_| button == MouseButton::Left);
        if self.slots.is_stroking() {
            self.slots.release(&self.spot(), button, host);
            if outside
                .zip(self.pointer)
                .is_some_and(|(from, to)| from.distance(to) < CLICK_REACH)
            {
                self.cancel();
            }
            return;
        }
        let is_over = |pressed: &PressedElement| {
            self.hover
                .is_some_and(|hover| hover.element == pressed.element)
        };
        if let Some(PressedElement { element, .. }) =
            pressed.filter(|pressed| pressed.hold.is_none() && is_over(pressed))
        {
            self.accept_menu();
            self.activate(element, None);
        }
        self.find_hover(host);
    }
}
