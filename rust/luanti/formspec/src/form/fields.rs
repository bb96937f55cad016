//! What each control sends.

use super::{Effect, Form};
use crate::layout::Kind;
use crate::widgets::Scrollbar;

/// What becomes of the form.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterSubmit {
    Stays,
    Closes,
    /// It closes unless `allow_close[]` forbids that.
    Tries,
}

impl Form {
    /// Sends `extra`, with everything that goes with any event. `cause` is an element that has
    /// changed or been pressed, with its value.
    pub(super) fn submit(
        &mut self,
        cause: Option<(usize, String)>,
        extra: &[(&str, &str)],
        ending: AfterSubmit,
    ) {
        let is_choice = cause
            .as_ref()
            .is_some_and(|(at, _)| matches!(self.kind(*at), Kind::Dropdown(_)));
        let mut fields = std::collections::BTreeMap::new();
        for element in &mut self.layout.elements {
            let value = match &mut element.kind {
                Kind::Field(field) => {
                    field.is_answered = true;
                    Some(field.value())
                }
                Kind::Dropdown(dropdown) if !is_choice => dropdown.value().map(str::to_owned),
                Kind::Scrollbar(bar) => Some(format!("VAL:{}", bar.value())),
                Kind::Animation(animation) => Some((animation.frame(self.seconds) + 1).to_string()),
                _ => None,
            };
            fields.extend(value.map(|value| (element.name.clone(), value)));
        }
        fields.extend(cause.map(|(at, value)| (self.layout.elements[at].name.clone(), value)));
        let closes = ending == AfterSubmit::Closes
            || ending == AfterSubmit::Tries && self.layout.allows_close;
        let quit = (ending != AfterSubmit::Stays)
            .then_some((if closes { "quit" } else { "try_quit" }, "true"));
        fields.extend(
            extra
                .iter()
                .copied()
                .chain(quit)
                .map(|(name, value)| (name.to_owned(), value.to_owned())),
        );
        self.queue_actions();
        self.effects
            .push(Effect::Fields(fields.into_iter().collect()));
        self.effects.extend(closes.then_some(Effect::Close));
    }

    /// Closes it as Escape does, unless `allow_close[]` forbids that.
    pub fn cancel(&mut self) {
        if !self.layout.allows_close {
            return self.submit(None, &[], AfterSubmit::Tries);
        }
        self.queue_actions();
        self.effects.extend([
            Effect::Fields(vec![("quit".into(), "true".into())]),
            Effect::Close,
        ]);
    }

    /// Sends one element's event, with its sound.
    pub(super) fn report(&mut self, element: usize, value: String, ending: AfterSubmit) {
        let sound = self.layout.elements[element].sound.as_deref();
        self.effects
            .extend(sound.map(|name| Effect::Sound(name.to_owned())));
        self.submit(Some((element, value)), &[], ending);
    }

    /// Presses a button, a checkbox or a link. Returns whether it is one of those.
    pub(super) fn activate(&mut self, element: usize, part: Option<usize>) -> bool {
        let (value, link, ending) = match &mut self.layout.elements[element].kind {
            Kind::Button(button) if button.is_proceed => {
                self.submit(None, &[], AfterSubmit::Tries);
                return true;
            }
            Kind::Button(button) => {
                let ending = if button.exits {
                    AfterSubmit::Closes
                } else {
                    AfterSubmit::Stays
                };
                (button.value.clone(), button.link.clone(), ending)
            }
            Kind::Checkbox(checkbox) => {
                checkbox.is_checked ^= true;
                (checkbox.is_checked.to_string(), None, AfterSubmit::Stays)
            }
            Kind::Page(page) => match part.and_then(|link| page.actions().get(link)) {
                Some(action) => (
                    format!("action:{}", action.name),
                    action.link.clone(),
                    AfterSubmit::Stays,
                ),
                None => return false,
            },
            _ => return false,
        };
        self.effects.extend(link.map(Effect::Link));
        self.report(element, value, ending);
        true
    }

    /// Selects a tab or a dropdown's entry, if there is such a one and it is not selected yet.
    pub(super) fn choose(&mut self, element: usize, choice: usize) {
        let rect = self.layout.elements[element].rect;
        let value = match &mut self.layout.elements[element].kind {
            Kind::Tabs(tabs) if choice != tabs.active && choice < tabs.captions.len() => {
                tabs.active = choice;
                tabs.reveal(rect);
                (choice + 1).to_string()
            }
            Kind::Dropdown(dropdown)
                if Some(choice) != dropdown.selected && choice < dropdown.entries.len() =>
            {
                dropdown.selected = Some(choice);
                dropdown.entries[choice].1.clone()
            }
            _ => return,
        };
        self.report(element, value, AfterSubmit::Stays);
    }

    /// Moves an element's scrollbar, and tells the server if it is one that it knows of.
    pub(super) fn scroll<T>(
        &mut self,
        element: usize,
        change: impl FnOnce(&mut Scrollbar) -> T,
    ) -> Option<T> {
        let bar = self.layout.elements[element].kind.bar()?;
        let before = bar.value();
        let outcome = change(bar);
        let now = bar.value();
        if now != before && matches!(self.kind(element), Kind::Scrollbar(_)) {
            self.submit(
                Some((element, format!("CHG:{now}"))),
                &[],
                AfterSubmit::Stays,
            );
        }
        self.is_stale = true;
        Some(outcome)
    }

    pub(super) fn open_menu(&mut self, element: usize) {
        let (rect, screen) = (self.layout.place(element).rect, self.layout.screen());
        if let Kind::Dropdown(dropdown) = &mut self.layout.elements[element].kind {
            let menu = dropdown.menu_rect(rect, screen, self.layout.half_button * 2.0);
            dropdown.menu.settle(menu.size().y, dropdown.selected);
            self.menu = Some((element, menu));
        }
    }

    /// Closes the open dropdown, with the entry that is marked in it.
    pub(super) fn accept_menu(&mut self) {
        if let Some((element, _)) = self.menu.take()
            && let Kind::Dropdown(dropdown) = self.kind(element)
            && let Some(entry) = dropdown.menu.selected
        {
            self.choose(element, entry);
        }
    }
}
