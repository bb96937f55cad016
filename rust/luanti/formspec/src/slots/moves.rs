//! The actions that are sent, each with its prediction.

use overseer_world::{InventoryAction, ItemStack};

use super::prediction::{counted, room};
use super::{ListId, PREVIEW, RESULT, Slot, Slots};
use crate::Host;

impl Slots {
    /// Moves as many of `count` as fit, and returns how many that is.
    pub(super) fn shift(&mut self, from: &Slot, to: &Slot, count: u16, host: &dyn Host) -> u16 {
        let Some((source, target)) = self.pair(from, to, host) else {
            return 0;
        };
        let count = count
            .min(source.count)
            .min(room(&target, &source, host.items()));
        if count > 0 {
            let changes = vec![
                (from.clone(), counted(&source, source.count - count)),
                (to.clone(), counted(&source, count_of(&target) + count)),
            ];
            self.prediction.expect(changes, host);
            self.send_move(from, to, count);
        }
        count
    }

    /// Exchanges two whole stacks, and returns the size of the one that comes back.
    pub(super) fn swap(&mut self, from: &Slot, to: &Slot, host: &dyn Host) -> Option<u16> {
        let (source, target) = self.pair(from, to, host)?;
        self.send_move(from, to, source.count);
        let count = target.count;
        self.prediction
            .expect(vec![(from.clone(), target), (to.clone(), source)], host);
        Some(count)
    }

    /// Both stacks, if the server would consider a move between them.
    fn pair(&self, from: &Slot, to: &Slot, host: &dyn Host) -> Option<(ItemStack, ItemStack)> {
        let is_allowed = from != to
            && &*from.list.name != PREVIEW
            && ![PREVIEW, RESULT].contains(&&*to.list.name);
        let source = self
            .prediction
            .stack(from, host)
            .filter(|stack| is_allowed && !stack.is_empty())?;
        Some((source, self.prediction.stack(to, host)?))
    }

    fn send_move(&mut self, from: &Slot, to: &Slot, count: u16) {
        self.actions.push(InventoryAction::Move {
            count,
            from: from.address(),
            to: to.address(),
        });
    }

    /// Tops up the list's stacks, and then fills its empty slots.
    pub(super) fn stow(&mut self, from: &Slot, list: &ListId, count: u16, host: &dyn Host) {
        let Some(source) = self
            .prediction
            .stack(from, host)
            .filter(|stack| !stack.is_empty())
        else {
            return;
        };
        let (count, targets) = (count.min(source.count), self.prediction.items(list, host));
        let mut order = Vec::from_iter(targets.iter().enumerate());
        order.sort_by_key(|(_, target)| target.is_empty());
        let (mut left, mut changes) = (count, Vec::new());
        for (index, target) in order {
            let slot = Slot {
                list: list.clone(),
                index,
            };
            let moved = left.min(room(target, &source, host.items()));
            if moved > 0 && slot != *from {
                left -= moved;
                changes.push((slot, counted(&source, count_of(target) + moved)));
            }
        }
        if left < count {
            changes.push((
                from.clone(),
                counted(&source, source.count - (count - left)),
            ));
            self.prediction.expect(changes, host);
        }
        // A bin that looks full may have been emptied.
        if count > 0 {
            self.actions.push(InventoryAction::MoveSomewhere {
                count,
                from: from.address(),
                to: list.location.clone(),
                list: list.name.to_string(),
            });
        }
    }

    /// Throws some of the held stack into the world.
    pub(super) fn throw(&mut self, count: u16, host: &dyn Host) {
        let Some((held, stack)) = self.holding(host) else {
            return;
        };
        let count = count.min(held.count).min(stack.count);
        if count > 0 {
            self.prediction.expect(
                vec![(held.slot.clone(), counted(&stack, stack.count - count))],
                host,
            );
            self.actions.push(InventoryAction::Drop {
                count,
                from: held.slot.address(),
            });
            self.set_count(held.count - count);
        }
    }
}

pub fn count_of(stack: &ItemStack) -> u16 {
    if stack.is_empty() { 0 } else { stack.count }
}
