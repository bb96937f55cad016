//! A form that is open.

mod fields;
mod keys;
mod paint;
mod pointer;
mod restore;

use glam::Vec2;
use overseer_world::{InventoryAction, ItemStack};

pub use self::keys::Key;
use crate::layout::{Element, Kind, Layout};
use crate::read::read;
use crate::slots::{PREVIEW, Slot, Slots};
use crate::{Host, Link, Rect, Source, Window};

/// How long the pointer rests on a control before its tooltip shows.
const TOOLTIP_SECONDS: f64 = 0.4;

/// Something for the host to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Send these names and values.
    Fields(Vec<(String, String)>),
    /// Send this.
    Inventory(InventoryAction),
    /// Play one of the server's sounds.
    Sound(String),
    /// Ask the player whether to open this.
    Link(Link),
    /// Offer a keyboard on the screen for the field that has the focus.
    Keypad,
    /// Close the form.
    Close,
}

/// How the pointer should look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    /// As usual.
    Arrow,
    /// Over a link.
    Hand,
}

/// An element, and the slot or the link within it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Target {
    element: usize,
    part: Option<usize>,
}

/// The element that the left button went down on.
#[derive(Clone, Copy)]
struct PressedElement {
    element: usize,
    /// How far along a scrollbar's thumb, if it holds one.
    hold: Option<f32>,
}

/// A formspec on the screen, with all that the player has done to it.
pub struct Form {
    source: Source,
    layout: Layout,
    slots: Slots,
    focus: Option<Target>,
    /// Whether the keys, and not the pointer, moved the focus last.
    shows_focus: bool,
    pointer: Option<Vec2>,
    hover: Option<Target>,
    hovered_at: f64,
    pressed: Option<PressedElement>,
    /// Where the left button went down, if letting it go there closes the form.
    pressed_outside: Option<Vec2>,
    /// The dropdown that is open, and where its menu is.
    menu: Option<(usize, Rect)>,
    seconds: f64,
    /// The revision of each list's inventory.
    revisions: Vec<Option<u64>>,
    is_stale: bool,
    effects: Vec<Effect>,
}

impl Form {
    /// Whatever in the formspec is wrong goes in [`Self::problems`].
    pub fn new(source: Source, window: Window, host: &dyn Host) -> Self {
        let mut form = Self {
            layout: read(&source, window, host),
            source,
            slots: Slots::default(),
            focus: None,
            shows_focus: false,
            pointer: None,
            hover: None,
            hovered_at: 0.0,
            pressed: None,
            pressed_outside: None,
            menu: None,
            seconds: 0.0,
            revisions: Vec::new(),
            is_stale: true,
            effects: Vec::new(),
        };
        form.focus = form.asked_focus(true).or_else(|| form.first_focus());
        form
    }

    /// Lets time pass, and takes in what the server has said of its inventories.
    pub fn advance(&mut self, seconds: f32, host: &dyn Host) {
        let (before, now) = (self.seconds, self.seconds + f64::from(seconds));
        self.seconds = now;
        let lists = || {
            self.layout
                .lists()
                .filter_map(|(_, list)| Some((list.id.as_ref()?, list.slot_size)))
        };
        let revisions =
            Vec::from_iter(lists().map(|(id, _)| Some(host.inventory(&id.location)?.revision)));
        let crafting = lists().find(|(id, _)| &*id.name == PREVIEW);
        let is_followed = self
            .slots
            .follow(seconds, crafting, &self.layout.ring, host);
        let has_moved = |element: &Element| match &element.kind {
            Kind::Animation(animation) => animation.frame(before) != animation.frame(now),
            Kind::Model(turntable) => turntable.moves(),
            _ => false,
        };
        let is_tooltip_due = (before..now).contains(&(self.hovered_at + TOOLTIP_SECONDS));
        self.is_stale |=
            is_followed || is_tooltip_due || self.layout.elements.iter().any(has_moved);
        if revisions != self.revisions {
            (self.revisions, self.is_stale) = (revisions, true);
            self.find_hover(host);
        }
    }

    /// Drops whatever the player was in the middle of. The held stack stays in its slot.
    pub fn interrupt(&mut self) {
        self.slots.let_go();
        self.pressed_outside = None;
        (self.pointer, self.hover, self.pressed, self.menu) = (None, None, None, None);
        self.is_stale = true;
    }

    /// What has been asked for since the last call, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.queue_actions();
        std::mem::take(&mut self.effects)
    }

    fn queue_actions(&mut self) {
        self.effects
            .extend(self.slots.actions.drain(..).map(Effect::Inventory));
    }

    /// What it was made from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What it was laid out for.
    pub fn window(&self) -> Window {
        self.layout.window
    }

    /// A line for each element that could not be read, up to a limit.
    pub fn problems(&self) -> &[String] {
        &self.layout.problems
    }

    /// The form's own rectangle.
    pub fn frame(&self) -> Rect {
        self.layout.frame
    }

    /// Where the last element of that name shows. `part` counts its tabs or links from 0, or the
    /// rows of a table or of an open dropdown.
    pub fn element_rect(&self, name: &str, part: Option<usize>) -> Option<Rect> {
        let index = self
            .layout
            .elements
            .iter()
            .rposition(|element| element.name == name)?;
        let place = self.layout.place(index);
        let rect = match (part, &self.layout.elements[index].kind) {
            (None, _) => place.rect,
            (Some(tab), Kind::Tabs(tabs)) => {
                tabs.shown(place.rect).find(|(other, _)| *other == tab)?.1
            }
            (Some(link), Kind::Page(page)) => {
                page.action_rect(place.rect, link)?.within(place.rect)
            }
            (Some(row), Kind::Table(table)) => table.row_rect(place.rect, row)?,
            (Some(row), Kind::Dropdown(dropdown)) => {
                let (_, menu) = self.menu.filter(|(open, _)| *open == index)?;
                return dropdown.menu.row_rect(menu, row);
            }
            _ => return None,
        };
        Some(rect.within(place.clip)).filter(|rect| !rect.is_empty())
    }

    /// Where a slot shows. The inventory is named as in `list[]`, and the first slot is 0.
    pub fn slot_rect(
        &self,
        location: &str,
        name: &str,
        index: usize,
        host: &dyn Host,
    ) -> Option<Rect> {
        let id = self.source.list(location, name).ok()??;
        let length = self.slots.items(&id, host).len();
        let mut lists = self
            .layout
            .lists()
            .filter(|(_, list)| list.id.as_ref() == Some(&id));
        let (element, list) = lists.find(|(_, list)| list.indices(length).contains(&index))?;
        let place = self.layout.place(element);
        Some(list.slot_rect(place.rect, index).within(place.clip)).filter(|rect| !rect.is_empty())
    }

    /// What such a slot shows.
    pub fn stack(
        &self,
        location: &str,
        name: &str,
        index: usize,
        host: &dyn Host,
    ) -> Option<ItemStack> {
        let list = self.source.list(location, name).ok()??;
        self.slots.shown(&Slot { list, index }, host)
    }

    /// Where the pointer was last.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// The stack on the pointer.
    pub fn held(&self, host: &dyn Host) -> Option<ItemStack> {
        Some(self.slots.carried(host)?.0)
    }

    /// The element that has the focus, and its name.
    pub fn focus(&self) -> Option<(usize, &str)> {
        let element = self.focus?.element;
        Some((element, &self.layout.elements[element].name))
    }

    /// Records what an [`crate::Editor`] holds now.
    pub fn set_text(&mut self, element: usize, text: &str) {
        if let Some(Kind::Field(field)) =
            self.layout.elements.get_mut(element).map(|it| &mut it.kind)
            && *field.editor.text != *text
        {
            field.editor.text = text.into();
            self.is_stale = true;
        }
    }

    fn kind(&self, element: usize) -> &Kind {
        &self.layout.elements[element].kind
    }

    fn asked_focus(&self, is_new: bool) -> Option<Target> {
        let (name, _) = self
            .layout
            .focus
            .as_ref()
            .filter(|(_, is_forced)| is_new || *is_forced)?;
        let is_named = |element: &Element| element.name == *name && element.kind.takes_focus();
        let element = self.layout.elements.iter().rposition(is_named)?;
        Some(Target {
            element,
            part: None,
        })
    }

    /// An empty field, any field, a table, or else the last button.
    fn first_focus(&self) -> Option<Target> {
        let rank = |(index, element): (usize, &Element)| match &element.kind {
            _ if element.pane.is_some() => None,
            Kind::Field(field) => Some((u8::from(!field.editor.text.is_empty()), index as isize)),
            Kind::Table(_) => Some((2, index as isize)),
            Kind::Button(_) => Some((3, -(index as isize))),
            _ => None,
        };
        let (_, index) = self
            .layout
            .elements
            .iter()
            .enumerate()
            .filter_map(rank)
            .min()?;
        Some(Target {
            element: index.unsigned_abs(),
            part: None,
        })
    }
}
