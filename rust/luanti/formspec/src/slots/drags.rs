//! What each press, drag and release does to the held stack.

use glam::Vec2;
use overseer_world::{InventoryAction, ItemStack};

use super::moves::count_of;
use super::prediction::is_alike;
use super::{
    Click, Drag, HANDFUL, Held, HoverTarget, ListId, ListRing, MouseButton, PREVIEW, RESULT, Slot,
    Slots, next_in,
};
use crate::Host;

impl Slots {
    pub fn press(&mut self, spot: &HoverTarget, click: Click, ring: &ListRing, host: &dyn Host) {
        if self.drag.is_some() {
            return;
        }
        if !click.shift {
            self.crafts_to_stow = 0;
        }
        let drag = match spot {
            HoverTarget::Form => Drag::Spent,
            HoverTarget::Outside => {
                self.throw(click.button.share(), host);
                Drag::Spent
            }
            HoverTarget::Slot(slot, _) if &*slot.list.name == PREVIEW => {
                self.craft(slot, click, host);
                Drag::Spent
            }
            HoverTarget::Slot(slot, size) => match self.holding(host) {
                Some(holding) => self.put(slot, holding, click, ring, host),
                None => self.take(slot, *size, click, ring, host),
            },
        };
        self.drag = (!click.button.is_wheel()).then_some((click.button, drag));
    }

    fn craft(&mut self, preview: &Slot, click: Click, host: &dyn Host) {
        let is_hand_free = self
            .held
            .as_ref()
            .is_none_or(|held| &*held.slot.list.name == RESULT);
        // The preview may lag behind the grid, so an empty one is no reason not to ask.
        let name = self
            .prediction
            .stack(preview, host)
            .unwrap_or_default()
            .name;
        let count = match click.button {
            MouseButton::Middle => HANDFUL,
            MouseButton::Left if click.shift => host.items().get(&name).stack_max,
            _ => 1,
        };
        if is_hand_free {
            self.crafts_to_stow += u32::from(click.shift);
            self.actions.push(InventoryAction::Craft {
                count,
                location: preview.list.location.clone(),
            });
        }
    }

    /// A press with an empty hand.
    fn take(
        &mut self,
        slot: &Slot,
        size: Vec2,
        click: Click,
        ring: &ListRing,
        host: &dyn Host,
    ) -> Drag {
        let there = self
            .prediction
            .stack(slot, host)
            .map_or(0, |stack| count_of(&stack));
        let count = there.min(match click.button {
            MouseButton::Right if !click.shift => there.div_ceil(2),
            MouseButton::WheelDown => 1,
            MouseButton::WheelUp => 0,
            button => button.share(),
        });
        if click.shift {
            if let Some(list) = next_in(ring, &slot.list) {
                self.stow(slot, list, count, host);
            }
            return Drag::Repeat;
        }
        self.held = (count > 0).then(|| Held {
            slot: slot.clone(),
            count,
            size,
        });
        Drag::Carry
    }

    /// A press with something held.
    fn put(
        &mut self,
        slot: &Slot,
        (held, stack): (Held, ItemStack),
        click: Click,
        ring: &ListRing,
        host: &dyn Host,
    ) -> Drag {
        let there = self.prediction.stack(slot, host).unwrap_or_default();
        let (is_own, is_match) = (held.slot == *slot, is_alike(&there, &stack));
        match click.button {
            _ if click.shift && is_match && !is_own => {
                if let Some(list) = next_in(ring, &slot.list) {
                    for other in self.alike(&slot.list, &held, &stack, host) {
                        self.stow(&other, list, u16::MAX, host);
                    }
                }
            }
            MouseButton::Left if is_own && click.is_double && self.gather(&held, &stack, host) => {}
            MouseButton::Left if is_match || there.is_empty() => {
                return Drag::Spread(vec![slot.clone()]);
            }
            MouseButton::WheelDown if is_own => {
                self.set_count(stack.count.min(held.count.saturating_add(1)))
            }
            MouseButton::WheelDown => _ = is_match && self.pick_up(slot, 1, host),
            button => {
                self.put_down(slot, button.share(), host);
                return Drag::Repeat;
            }
        }
        Drag::Spent
    }

    /// The other slots of a list that hold the same as the hand.
    fn alike(&self, list: &ListId, held: &Held, stack: &ItemStack, host: &dyn Host) -> Vec<Slot> {
        let stacks = self.prediction.items(list, host).iter().enumerate();
        let slots = stacks
            .filter(|(_, other)| is_alike(other, stack))
            .map(|(index, _)| Slot {
                list: list.clone(),
                index,
            });
        slots.filter(|slot| *slot != held.slot).collect()
    }

    /// Returns whether there was anything to gather.
    fn gather(&mut self, held: &Held, stack: &ItemStack, host: &dyn Host) -> bool {
        let others = self.alike(&held.slot.list, held, stack, host);
        others
            .iter()
            .filter(|other| self.pick_up(other, u16::MAX, host))
            .count()
            > 0
    }

    /// Adds to the held stack. Returns whether any fitted.
    fn pick_up(&mut self, from: &Slot, count: u16, host: &dyn Host) -> bool {
        let Some(held) = self.held.clone() else {
            return false;
        };
        let moved = self.shift(from, &held.slot, count, host);
        self.set_count(held.count.saturating_add(moved));
        moved > 0
    }

    /// Swaps with a different item.
    fn put_down(&mut self, slot: &Slot, count: u16, host: &dyn Host) {
        let Some((held, stack)) = self.holding(host) else {
            return;
        };
        let count = count.min(held.count);
        let left = match self.accepts(slot, &stack, host) {
            _ if held.slot == *slot => held.count - count,
            true => held.count - self.shift(&held.slot, slot, count, host),
            // Nothing can be put in the slot that a craft is held from.
            false if &*held.slot.list.name == RESULT => held.count,
            false => self.swap(&held.slot, slot, host).unwrap_or(held.count),
        };
        self.set_count(left);
    }

    fn accepts(&self, slot: &Slot, stack: &ItemStack, host: &dyn Host) -> bool {
        let there = self
            .prediction
            .stack(slot, host)
            .filter(|_| &*slot.list.name != PREVIEW);
        there.is_some_and(|there| there.is_empty() || is_alike(&there, stack))
    }

    /// The pointer has come to another spot.
    pub fn enter(&mut self, spot: &HoverTarget, shift: bool, ring: &ListRing, host: &dyn Host) {
        let HoverTarget::Slot(slot, size) = spot else {
            return;
        };
        let holding = self.holding(host);
        let fits = holding
            .as_ref()
            .is_some_and(|(_, stack)| self.accepts(slot, stack, host));
        match (&mut self.drag, holding) {
            (Some((_, Drag::Spread(slots))), Some((held, _)))
                if fits && slots.len() < held.count.into() && !slots.contains(slot) =>
            {
                slots.push(slot.clone());
            }
            (Some((MouseButton::Left, Drag::Carry)), Some(_)) => {
                _ = fits && self.pick_up(slot, u16::MAX, host)
            }
            (&mut Some((button, Drag::Repeat)), Some(_)) if fits && button != MouseButton::Left => {
                self.put_down(slot, button.share(), host);
            }
            (
                &mut Some((button @ MouseButton::Left, Drag::Carry) | (button, Drag::Repeat)),
                None,
            ) => {
                let is_carry = matches!(self.drag, Some((_, Drag::Carry)));
                if shift != is_carry && &*slot.list.name != PREVIEW {
                    self.take(
                        slot,
                        *size,
                        Click {
                            button,
                            shift,
                            is_double: false,
                        },
                        ring,
                        host,
                    );
                }
            }
            _ => {}
        }
    }

    pub fn release(&mut self, spot: &HoverTarget, button: MouseButton, host: &dyn Host) {
        let shares = self.shares(host);
        let drag = self.drag.take_if(|(down, _)| *down == button);
        let (Some((_, drag)), Some((held, stack))) = (drag, self.holding(host)) else {
            return;
        };
        match (drag, spot) {
            (Drag::Carry, HoverTarget::Outside) => self.throw(u16::MAX, host),
            (Drag::Carry, HoverTarget::Slot(slot, _))
                if *slot != held.slot && self.accepts(slot, &stack, host) =>
            {
                self.put_down(slot, u16::MAX, host);
            }
            (Drag::Spread(slots), _) if slots.len() == 1 => {
                self.put_down(&slots[0], u16::MAX, host)
            }
            (Drag::Spread(_), _) => {
                for (slot, share) in shares.iter().filter(|(_, share)| *share > 0) {
                    self.put_down(slot, *share, host);
                }
            }
            _ => {}
        }
    }
}
