//! What lists will hold once the server has carried out the moves that it has been sent.

use std::collections::{HashMap, HashSet};

use overseer_world::{ItemDefs, ItemStack};

use super::{ListId, Slot};
use crate::Host;

/// A guess that the server has not answered by then is given up.
const PATIENCE_SECONDS: f32 = 3.0;
/// For each list. Older ones are forgotten, which can only make a correction come early.
const MAX_STEPS: usize = 64;

#[derive(Default)]
pub struct Prediction {
    guesses: HashMap<ListId, PredictedList>,
}

struct PredictedList {
    /// The list after each unanswered move.
    steps: Vec<Vec<ItemStack>>,
    /// The inventory's revision when it was last compared.
    revision: u64,
    age: f32,
}

pub fn is_alike(a: &ItemStack, b: &ItemStack) -> bool {
    (&a.name, a.wear, &a.meta) == (&b.name, b.wear, &b.meta)
}

/// How many of `stack` fit in a slot that holds `target`.
pub fn room(target: &ItemStack, stack: &ItemStack, items: &ItemDefs) -> u16 {
    match target.is_empty() {
        true => u16::MAX,
        false if is_alike(target, stack) => items
            .get(&stack.name)
            .stack_max
            .saturating_sub(target.count),
        false => 0,
    }
}

pub fn counted(stack: &ItemStack, count: u16) -> ItemStack {
    match count {
        0 => ItemStack::default(),
        _ => ItemStack {
            count,
            ..stack.clone()
        },
    }
}

fn servers<'a>(id: &ListId, host: &'a dyn Host) -> Option<(&'a [ItemStack], u64)> {
    let inventory = host.inventory(&id.location)?;
    Some((&inventory.list(&id.name)?.items, inventory.revision))
}

impl Prediction {
    /// Empty if there is no such list.
    pub fn items<'a>(&'a self, id: &ListId, host: &'a dyn Host) -> &'a [ItemStack] {
        let guess = self.guesses.get(id).and_then(|guess| guess.steps.last());
        let items = guess.map(Vec::as_slice);
        items.unwrap_or_else(|| servers(id, host).unwrap_or_default().0)
    }

    pub fn stack(&self, slot: &Slot, host: &dyn Host) -> Option<ItemStack> {
        self.items(&slot.list, host).get(slot.index).cloned()
    }

    /// Records the outcome of one move.
    pub fn expect(&mut self, changes: Vec<(Slot, ItemStack)>, host: &dyn Host) {
        let mut lists: HashMap<ListId, Vec<ItemStack>> = HashMap::new();
        for (Slot { list, index }, stack) in changes {
            let items = lists
                .entry(list)
                .or_insert_with_key(|id| self.items(id, host).to_vec());
            items[index] = stack;
        }
        for (id, items) in lists {
            let revision = servers(&id, host).map_or(0, |(_, revision)| revision);
            let guess = self.guesses.entry(id).or_insert(PredictedList {
                steps: Vec::new(),
                revision,
                age: 0.0,
            });
            guess
                .steps
                .drain(..guess.steps.len().saturating_sub(MAX_STEPS));
            guess.steps.push(items);
            guess.age = 0.0;
        }
    }

    /// The server's answers carry no numbers. One that matches a step means that the later moves
    /// in that inventory are still on their way, and any other replaces the guess. Returns whether
    /// one was dropped.
    pub fn correct(&mut self, seconds: f32, host: &dyn Host) -> bool {
        let before = self.guesses.len();
        let (mut answered, mut confirmed) = (HashSet::new(), HashSet::new());
        for (id, guess) in &mut self.guesses {
            let (items, revision) = servers(id, host).unwrap_or_default();
            guess.age += seconds;
            if std::mem::replace(&mut guess.revision, revision) != revision {
                answered.insert(id.location.clone());
                if let Some(reached) = guess.steps.iter().position(|step| step == items) {
                    guess.steps.drain(..=reached);
                    confirmed.insert(id.location.clone());
                }
            }
        }
        self.guesses.retain(|ListId { location, .. }, guess| {
            let is_wrong = answered.contains(location) && !confirmed.contains(location);
            !is_wrong && !guess.steps.is_empty() && guess.age < PATIENCE_SECONDS
        });
        self.guesses.len() != before
    }
}
