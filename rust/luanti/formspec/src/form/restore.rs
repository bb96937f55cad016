//! What is kept when a form is sent again or laid out again.

use std::collections::HashMap;
use std::mem::discriminant;

use super::{Form, PressedElement, Target};
use crate::layout::{Element, Kind};
use crate::read::read;
use crate::{Host, Source, Window};

impl Form {
    /// Shows a new version of the same form. The held stack, the focus, unanswered typing and the
    /// places in tables are kept.
    pub fn replace(&mut self, source: Source, window: Window, host: &dyn Host) {
        self.source = source;
        self.reread(window, true, host);
    }

    /// Lays it out again, with nothing lost.
    pub fn fit(&mut self, window: Window, host: &dyn Host) {
        self.reread(window, false, host);
    }

    fn reread(&mut self, window: Window, is_resent: bool, host: &dyn Host) {
        let old = std::mem::replace(&mut self.layout, read(&self.source, window, host));
        let mut namesakes: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, element) in old.elements.iter().enumerate().rev() {
            namesakes
                .entry((element.name.clone(), discriminant(&element.kind)))
                .or_default()
                .push(index);
        }
        let mut heirs = vec![None; old.elements.len()];
        for (index, new) in self.layout.elements.iter_mut().enumerate() {
            let Some(before) = namesakes
                .get_mut(&(new.name.clone(), discriminant(&new.kind)))
                .and_then(Vec::pop)
            else {
                continue;
            };
            heirs[before] = Some(index);
            // The answer to a click often comes before the button is let go, and it must count.
            let is_dragged = self
                .pressed
                .is_some_and(|pressed| pressed.element == before)
                && matches!(new.kind, Kind::Scrollbar(_) | Kind::Model(_));
            inherit(new, &old.elements[before], is_resent && !is_dragged);
        }
        self.pressed = self.pressed.and_then(|pressed| {
            Some(PressedElement {
                element: heirs[pressed.element]?,
                ..pressed
            })
        });
        let follow = |target: Target| {
            Some(Target {
                element: heirs[target.element]?,
                ..target
            })
        };
        self.hover = self.hover.and_then(follow);
        let asked = self.asked_focus(false).filter(|_| is_resent);
        self.focus = asked
            .or(self.focus.and_then(follow))
            .or_else(|| self.first_focus());
        if let Some(element) = self.menu.take().and_then(|(element, _)| heirs[element]) {
            self.open_menu(element);
        }
        self.is_stale = true;
        self.find_hover(host);
    }
}

/// Where the server has had its say anew, it decides what is chosen and how far a bar is scrolled.
fn inherit(new: &mut Element, old: &Element, is_resent: bool) {
    match (&mut new.kind, &old.kind) {
        (Kind::Table(new), Kind::Table(old)) => new.inherit(old, is_resent),
        (Kind::Field(new), Kind::Field(old)) if is_resent => new.inherit(old),
        (Kind::Page(new), Kind::Page(old)) if !is_resent || new.height == old.height => {
            new.bar.wanted = old.bar.value();
        }
        _ if is_resent => {}
        (Kind::Field(new), Kind::Field(old)) => {
            (new.editor.text, new.is_answered) = (old.editor.text.clone(), old.is_answered);
        }
        (Kind::Scrollbar(new), Kind::Scrollbar(old)) => new.wanted = old.value(),
        (Kind::Checkbox(new), Kind::Checkbox(old)) => new.is_checked = old.is_checked,
        (Kind::Dropdown(new), Kind::Dropdown(old)) => new.selected = old.selected,
        (Kind::Model(new), Kind::Model(old)) => new.angles = old.angles,
        (Kind::Tabs(tabs), Kind::Tabs(old)) => {
            tabs.active = old.active.min(tabs.captions.len() - 1);
            tabs.reveal(new.rect);
        }
        _ => {}
    }
}
