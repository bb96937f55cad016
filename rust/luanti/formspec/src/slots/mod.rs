//! Picking items up and putting them down.
//!
//! The server knows nothing of a held stack: it stays in its slot until it is put somewhere.

mod drags;
mod moves;
mod prediction;

use std::rc::Rc;

use glam::Vec2;
use overseer_world::{InventoryAction, ItemStack, Location};

use self::moves::count_of;
use self::prediction::{Prediction, counted, room};
use crate::Host;

pub const PREVIEW: &str = "craftpreview";
const RESULT: &str = "craftresult";
/// What the middle button moves.
const HANDFUL: u16 = 10;

/// A button of the mouse, or a notch of its wheel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    WheelUp,
    WheelDown,
}

/// A press of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Click {
    /// Which.
    pub button: MouseButton,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether it is the second of a double click.
    pub is_double: bool,
}

impl MouseButton {
    /// Whether it is a notch of the wheel, which is never held down.
    pub fn is_wheel(self) -> bool {
        matches!(self, Self::WheelUp | Self::WheelDown)
    }

    /// How many of a held stack it puts down.
    fn share(self) -> u16 {
        match self {
            Self::Left => u16::MAX,
            Self::Middle => HANDFUL,
            Self::Right | Self::WheelUp => 1,
            Self::WheelDown => 0,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListId {
    pub location: Location,
    pub name: Rc<str>,
}

impl ListId {
    pub fn new(location: Location, name: &str) -> Self {
        Self {
            location,
            name: name.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub list: ListId,
    pub index: usize,
}

impl Slot {
    fn address(&self) -> overseer_world::Slot {
        overseer_world::Slot {
            location: self.list.location.clone(),
            list: self.list.name.to_string(),
            index: self.index as u16,
        }
    }
}

/// What the pointer is over.
#[derive(Debug, Clone, PartialEq)]
pub enum HoverTarget {
    /// With its size on the screen.
    Slot(Slot, Vec2),
    Form,
    Outside,
}

#[derive(Clone)]
struct Held {
    slot: Slot,
    count: u16,
    size: Vec2,
}

/// What a button that is still down is doing.
enum Drag {
    /// It picked the stack up, so letting go elsewhere puts it there.
    Carry,
    /// Shares the held stack among these when it is let go.
    Spread(Vec<Slot>),
    /// Repeats its click on each slot that it enters.
    Repeat,
    Spent,
}

pub type ListRing = [Option<ListId>];

#[derive(Default)]
pub struct Slots {
    /// To be sent.
    pub actions: Vec<InventoryAction>,
    prediction: Prediction,
    held: Option<Held>,
    drag: Option<(MouseButton, Drag)>,
    /// How many crafts were made with Shift, and have yet to be put away.
    crafts_to_stow: u32,
}

fn next_in<'a>(ring: &'a ListRing, list: &ListId) -> Option<&'a ListId> {
    let at = ring.iter().position(|other| other.as_ref() == Some(list))?;
    ring[(at + 1) % ring.len()]
        .as_ref()
        .filter(|next| *next != list)
}

impl Slots {
    pub fn items<'a>(&'a self, list: &ListId, host: &'a dyn Host) -> &'a [ItemStack] {
        self.prediction.items(list, host)
    }

    /// With the whole stack of its slot.
    fn holding(&self, host: &dyn Host) -> Option<(Held, ItemStack)> {
        let held = self.held.clone()?;
        let stack = self
            .prediction
            .stack(&held.slot, host)
            .filter(|stack| !stack.is_empty())?;
        Some((held, stack))
    }

    fn set_count(&mut self, count: u16) {
        self.held = self
            .held
            .take()
            .filter(|_| count > 0)
            .map(|held| Held { count, ..held });
    }

    /// How many each slot of a spread would get. The held stack's own takes its share back.
    fn shares(&self, host: &dyn Host) -> Vec<(Slot, u16)> {
        let (Some((_, Drag::Spread(slots))), Some((held, stack))) =
            (&self.drag, self.holding(host))
        else {
            return Vec::new();
        };
        let share = |slot: &Slot| {
            let target = self
                .prediction
                .stack(slot, host)
                .filter(|_| *slot != held.slot);
            let room = target.map_or(u16::MAX, |target| room(&target, &stack, host.items()));
            (slot.clone(), (held.count / slots.len() as u16).min(room))
        };
        slots
            .iter()
            .filter(|_| slots.len() > 1)
            .map(share)
            .collect()
    }

    /// What a slot shows: less what is held, and with its share of a spread.
    pub fn shown(&self, slot: &Slot, host: &dyn Host) -> Option<ItemStack> {
        let own = self.prediction.stack(slot, host)?;
        let is_spread_to =
            matches!(&self.drag, Some((_, Drag::Spread(slots))) if slots.contains(slot));
        let is_source = self.held.as_ref().is_some_and(|held| held.slot == *slot);
        let Some((held, stack)) = (is_spread_to || is_source)
            .then(|| self.holding(host))
            .flatten()
        else {
            return Some(own);
        };
        let taken = if is_source { held.count } else { 0 };
        let share = self
            .shares(host)
            .into_iter()
            .find(|(other, _)| other == slot)
            .map_or(0, |(_, share)| share);
        Some(
            match count_of(&own).saturating_sub(taken).saturating_add(share) {
                count if is_source || share > 0 => counted(&stack, count),
                _ => own,
            },
        )
    }

    /// The stack on the pointer, and the size to draw it at.
    pub fn carried(&self, host: &dyn Host) -> Option<(ItemStack, Vec2)> {
        let (held, stack) = self.holding(host)?;
        let shared: u16 = self.shares(host).iter().map(|(_, share)| share).sum();
        Some((counted(&stack, held.count - shared), held.size))
    }

    pub fn is_stroking(&self) -> bool {
        self.drag.is_some()
    }

    /// Leaves the held stack where it lies.
    pub fn let_go(&mut self) {
        (self.held, self.drag) = (None, None);
    }

    /// Takes in the server's word. `crafting` is the list of a `craftpreview` that shows, and the
    /// size of its slots. Returns whether anything looks different for it.
    pub fn follow(
        &mut self,
        seconds: f32,
        crafting: Option<(&ListId, Vec2)>,
        ring: &ListRing,
        host: &dyn Host,
    ) -> bool {
        let count = |slots: &Self| {
            (
                slots.held.as_ref().map(|held| held.count),
                slots.actions.len(),
            )
        };
        let (before, is_corrected) = (count(self), self.prediction.correct(seconds, host));
        self.set_count(
            self.holding(host)
                .map_or(0, |(held, stack)| match &*held.slot.list.name {
                    RESULT if self.crafts_to_stow == 0 => stack.count,
                    RESULT => 0,
                    _ => held.count.min(stack.count),
                }),
        );
        if let Some((preview, size)) = crafting.filter(|_| self.held.is_none()) {
            let beside = |name| ListId::new(preview.location.clone(), name);
            let slot = Slot {
                list: beside(RESULT),
                index: 0,
            };
            let made = |slots: &Self| {
                slots
                    .prediction
                    .stack(&slot, host)
                    .map_or(0, |stack| count_of(&stack))
            };
            if self.crafts_to_stow > 0 && made(self) > 0 {
                self.crafts_to_stow -= 1;
                if let Some(list) = next_in(ring, &beside("craft")) {
                    self.stow(&slot, list, u16::MAX, host);
                }
            }
            let count = made(self);
            self.held = (count > 0).then_some(Held { slot, count, size });
        }
        is_corrected || count(self) != before
    }
}
