//! The keyboard and the controller. The pointer follows their focus, so that tooltips and the held
//! stack do too.

use glam::Vec2;

use super::fields::AfterSubmit;
use super::{Effect, Form, Target};
use crate::layout::{Kind, Place};
use crate::slots::HoverTarget;
use crate::widgets::Scrollbar;
use crate::{Click, Host, MouseButton, Rect};

/// How much further a control to one side seems than one straight ahead.
const SIDEWAYS_COST: f32 = 3.0;

/// A key, or what a controller's button stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Key {
    Escape,
    Enter,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Letter(char),
    /// Moves the focus along the form's own order, forwards if true.
    Next(bool),
    /// Goes to the next tab of the first tab header, or to the one before.
    NextTab(bool),
    /// Moves the focus in a direction on the screen, unless the control has a use for that.
    Towards(Vec2),
    /// Clicks on what has the focus.
    Click(Click),
}

impl Key {
    fn direction(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            Self::Towards(direction) => Some(direction),
            _ => None,
        }
    }

    /// A controller's direction as an arrow key.
    fn as_arrow(self) -> Self {
        let mut arrows = [Self::Up, Self::Down, Self::Left, Self::Right].into_iter();
        arrows
            .find(|arrow| arrow.direction() == self.direction())
            .unwrap_or(self)
    }
}

impl Form {
    /// Returns false for a key that it has no use for, which a field that has the focus may have.
    pub fn key(&mut self, key: Key, host: &dyn Host) -> bool {
        self.is_stale = true;
        if let Some((element, _)) = self.menu {
            match (key, &mut self.layout.elements[element].kind) {
                (Key::Escape, _) => self.menu = None,
                (Key::Enter | Key::Click(_) | Key::Next(_), _) => self.accept_menu(),
                (_, Kind::Dropdown(dropdown)) => {
                    _ = dropdown.menu.key(key.as_arrow(), self.seconds)
                }
                _ => {}
            }
            return true;
        }
        match key {
            Key::Escape => self.cancel(),
            Key::Next(is_forwards) => self.step_focus(is_forwards, host),
            Key::NextTab(is_forwards) => self.step_tab(is_forwards),
            Key::Towards(_) if !self.shows_focus => match self.focus {
                Some(target) => self.move_focus(target, host),
                None => self.step_focus(true, host),
            },
            _ => match self
                .focus
                .and_then(|focus| self.control_key(focus, key, host))
            {
                Some(is_taken) => return is_taken,
                None => return self.form_key(key, host),
            },
        }
        true
    }

    fn form_key(&mut self, key: Key, host: &dyn Host) -> bool {
        match (key, key.direction()) {
            (Key::Enter, _) => self.submit(None, &[("key_enter", "true")], AfterSubmit::Tries),
            (_, Some(direction)) if self.shows_focus => self.steer_focus(direction, host),
            (Key::Up, _) => self.submit(None, &[("key_up", "true")], AfterSubmit::Stays),
            (Key::Down, _) => self.submit(None, &[("key_down", "true")], AfterSubmit::Stays),
            _ => return false,
        }
        true
    }

    /// `None` leaves the key to the form, and false to the control's editor.
    fn control_key(
        &mut self,
        Target { element, part }: Target,
        key: Key,
        host: &dyn Host,
    ) -> Option<bool> {
        let (is_steering, arrow) = (matches!(key, Key::Towards(_)), key.as_arrow());
        let is_press = matches!(key, Key::Enter | Key::Click(_));
        let each = &mut self.layout.elements[element];
        match &mut each.kind {
            Kind::Field(field) => match key {
                Key::Towards(_) => return None,
                _ if field.editor.is_multiline => return Some(false),
                Key::Click(click) if !click.shift => self.effects.push(Effect::Keypad),
                Key::Enter | Key::Click(_) => {
                    let name = each.name.clone();
                    let closes = self.layout.closes_on_enter.get(&name) != Some(&false);
                    let fields = [("key_enter", "true"), ("key_enter_field", &name)];
                    self.submit(
                        None,
                        &fields,
                        if closes {
                            AfterSubmit::Tries
                        } else {
                            AfterSubmit::Stays
                        },
                    );
                }
                Key::Up | Key::Down => return None,
                _ => return Some(false),
            },
            Kind::Checkbox(_) if key == Key::Enter => return None,
            Kind::Dropdown(_) if is_press => self.open_menu(element),
            Kind::Dropdown(dropdown) if matches!(key, Key::Up | Key::Down) => {
                let step = if key == Key::Up { -1 } else { 1 };
                let entry = dropdown
                    .selected
                    .map_or(0, |at| at.saturating_add_signed(step));
                self.choose(element, entry);
            }
            Kind::Tabs(tabs) if matches!(arrow, Key::Left | Key::Right) => {
                let tab =
                    tabs.active
                        .saturating_add_signed(if arrow == Key::Left { -1 } else { 1 });
                self.choose(element, tab);
            }
            Kind::Table(table) => {
                let before = table.selected;
                let is_taken = is_press || table.key(arrow, self.seconds);
                if is_press || table.selected != before {
                    let event = table.event(0, is_press);
                    self.submit(Some((element, event)), &[], AfterSubmit::Stays);
                } else if !is_taken || is_steering && key.direction()?.x == 0.0 {
                    return None;
                }
            }
            Kind::List(_) if is_press && self.shows_focus => {
                let click = match key {
                    Key::Click(click) => click,
                    _ => Click {
                        button: MouseButton::Left,
                        shift: false,
                        is_double: false,
                    },
                };
                self.move_focus(Target { element, part }, host);
                let spot = Some(self.spot()).filter(|spot| *spot != HoverTarget::Outside)?;
                self.slots.press(&spot, click, &self.layout.ring, host);
                self.slots.release(&spot, click.button, host);
            }
            _ if is_press => return self.activate(element, part).then_some(true),
            Kind::Scrollbar(_) | Kind::Page(_) if part.is_none() => {
                let moves = |bar: &mut Scrollbar| {
                    let (before, is_along) = (
                        bar.value(),
                        key.direction().is_some_and(|to| to[bar.axis] != 0.0),
                    );
                    (is_along || !is_steering)
                        && bar.key(arrow)
                        && (!is_steering || bar.value() != before)
                };
                return self.scroll(element, moves).filter(|has_moved| *has_moved);
            }
            _ => return None,
        }
        Some(true)
    }

    /// Everything that can have the focus, in order.
    fn stops(&self, host: &dyn Host) -> Vec<Target> {
        let mut stops = Vec::new();
        for (element, each) in self.layout.elements.iter().enumerate() {
            let parts = match &each.kind {
                Kind::List(list) => list.indices(
                    list.id
                        .as_ref()
                        .map_or(0, |id| self.slots.items(id, host).len()),
                ),
                Kind::Page(page) => 0..page.actions().len(),
                _ => 0..0,
            };
            let is_whole = match &each.kind {
                Kind::List(_) => false,
                Kind::Page(page) => page.bar.can_move(),
                kind => kind.takes_focus(),
            };
            let parts = is_whole.then_some(None).into_iter().chain(parts.map(Some));
            stops.extend(parts.map(|part| Target { element, part }));
        }
        stops
    }

    pub(super) fn place_of(&self, Target { element, part }: Target) -> Place {
        let place = self.layout.place(element);
        let rect = match (self.kind(element), part) {
            (Kind::List(list), Some(index)) => Some(list.slot_rect(place.rect, index)),
            (Kind::Page(page), Some(link)) => page.action_rect(place.rect, link),
            (Kind::Tabs(tabs), _) => tabs
                .shown(place.rect)
                .find(|(at, _)| *at == tabs.active)
                .map(|(_, tab)| tab),
            _ => None,
        };
        Place {
            rect: rect.unwrap_or(place.rect),
            ..place
        }
    }

    /// A list is one stop, since the arrows move within it.
    fn step_focus(&mut self, is_forwards: bool, host: &dyn Host) {
        let order = |target: &Target| {
            (
                target.element,
                target
                    .part
                    .filter(|_| matches!(self.kind(target.element), Kind::Page(_))),
            )
        };
        let mut stops = self.stops(host);
        stops.dedup_by_key(|stop| order(stop));
        let now = self.focus.as_ref().map(order);
        let next = match is_forwards {
            true => stops
                .iter()
                .find(|stop| Some(order(stop)) > now)
                .or(stops.first()),
            false => stops
                .iter()
                .rfind(|stop| Some(order(stop)) < now)
                .or(stops.last()),
        };
        if let Some(&target) = next {
            self.move_focus(target, host);
        }
    }

    fn steer_focus(&mut self, direction: Vec2, host: &dyn Host) {
        let Some(from) = self.focus.map(|focus| self.place_of(focus).rect) else {
            return self.step_focus(true, host);
        };
        let cost = |to: Rect| {
            let ahead = (to.centre() - from.centre()).dot(direction);
            let gaps = (to.min - from.max).max(from.min - to.max);
            let (gap, aside) = (
                gaps.dot(direction.abs()),
                gaps.dot(direction.perp().abs()).max(0.0),
            );
            let offset = (to.centre() - from.centre()).dot(direction.perp()).abs();
            (ahead > 0.0 && gap >= -2.0).then_some(gap + aside * SIDEWAYS_COST + offset / 100.0)
        };
        let costs = self
            .stops(host)
            .into_iter()
            .filter_map(|stop| Some((cost(self.place_of(stop).rect)?, stop)));
        if let Some((_, target)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.move_focus(target, host);
        }
    }

    /// Scrolls it into view, too.
    fn move_focus(&mut self, target: Target, host: &dyn Host) {
        (self.focus, self.shows_focus) = (Some(target), true);
        let overhang = |rect: Rect, room: Rect| {
            (rect.max - room.max)
                .max(Vec2::ZERO)
                .min(rect.min - room.min)
        };
        if matches!(self.kind(target.element), Kind::Page(_)) {
            let by = overhang(
                self.place_of(target).rect,
                self.layout.place(target.element).rect,
            );
            self.scroll(target.element, |bar| bar.shift(by.y as i32));
        }
        let mut next = self.layout.elements[target.element].pane;
        while let Some(pane) = next.map(|index| &self.layout.panes[index]) {
            let room = pane.rect.moved(self.layout.scrolling(pane.parent).0);
            let steps = -overhang(self.place_of(target).rect, room).dot(pane.step)
                / pane.step.length_squared();
            next = pane.parent;
            if let Some(bar) = pane.bar {
                self.scroll(bar, |bar| {
                    bar.shift(steps.abs().ceil().copysign(steps) as i32)
                });
            }
        }
        self.pointer = Some(self.place_of(target).shown().centre());
        self.find_hover(host);
    }

    fn step_tab(&mut self, is_forwards: bool) {
        let header =
            self.layout
                .elements
                .iter()
                .enumerate()
                .find_map(|(at, element)| match &element.kind {
                    Kind::Tabs(tabs) if tabs.captions.len() > 1 => {
                        Some((at, tabs.active, tabs.captions.len()))
                    }
                    _ => None,
                });
        if let Some((element, active, count)) = header {
            self.choose(
                element,
                (active + if is_forwards { 1 } else { count - 1 }) % count,
            );
        }
    }
}
