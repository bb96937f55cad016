//! Inventories as the server has last told them, and what a player may ask of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec3;

use crate::ItemStack;

/// The most slots in one inventory, counting each list as one more.
pub const MAX_SLOTS: usize = 131_072;
/// The most slots in all the detached inventories, counting each inventory as 16 more, and text
/// as the slots that would take as much memory.
const MAX_DETACHED_SLOTS: usize = 1 << 20;

/// Whose inventory.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Location {
    /// The local player's.
    Player,
    /// One that belongs to no one, by name.
    Detached(String),
    /// A node's.
    Node(IVec3),
}

/// One slot of one list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    /// Whose inventory.
    pub location: Location,
    /// The list's name.
    pub list: String,
    /// Counted from 0.
    pub index: u16,
}

/// What a player asks the server to do. A `count` of 0 means the whole stack.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum InventoryAction {
    /// Moves items, or swaps two stacks that do not mix.
    Move { count: u16, from: Slot, to: Slot },
    /// Moves items to wherever they fit in a list.
    MoveSomewhere {
        count: u16,
        from: Slot,
        to: Location,
        list: String,
    },
    /// Throws items into the world.
    Drop { count: u16, from: Slot },
    /// Crafts this many times, into the list `craftresult`.
    Craft { count: u16, location: Location },
}

/// A row of slots.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct InventoryList {
    /// The columns of a crafting grid, or 0.
    pub width: u32,
    /// An empty slot holds [`ItemStack::default`].
    pub items: Vec<ItemStack>,
}

/// Every list of an inventory by name, with `None` for one that has not changed.
pub type InventoryUpdate = Vec<(String, Option<InventoryList>)>;

/// Named lists.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Inventory {
    lists: BTreeMap<String, InventoryList>,
    /// Changes whenever the server sends the inventory, even unchanged, which is how it refuses a
    /// move. No two inventories share a value.
    pub revision: u64,
}

impl Inventory {
    /// One list.
    pub fn list(&self, name: &str) -> Option<&InventoryList> {
        self.lists.get(name)
    }

    /// The stack in a slot, if there is such a slot.
    pub fn stack(&self, list: &str, index: usize) -> Option<&ItemStack> {
        self.list(list)?.items.get(index)
    }

    /// Takes in the server's word. A list that it does not name is gone, and so are those past
    /// [`MAX_SLOTS`].
    pub fn update(&mut self, update: InventoryUpdate) {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        let (mut old, mut slots) = (std::mem::take(&mut self.lists), 0);
        self.lists = update
            .into_iter()
            .filter_map(|(name, list)| {
                let list = list.or_else(|| old.remove(&name))?;
                slots += 1 + list.items.len();
                (slots <= MAX_SLOTS).then_some((name, list))
            })
            .collect();
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
    }

    /// About how many bytes it takes.
    pub fn bytes(&self) -> usize {
        let stacks = self.lists.values().flat_map(|list| &list.items);
        let text = |stack: &ItemStack| {
            let meta = stack
                .meta
                .iter()
                .map(|(key, value)| 64 + key.len() + value.len());
            stack.name.len() + meta.sum::<usize>()
        };
        let names: usize = self.lists.keys().map(String::len).sum();
        self.slots() * size_of::<ItemStack>() + names + stacks.map(text).sum::<usize>()
    }

    fn slots(&self) -> usize {
        self.lists.values().map(|list| 1 + list.items.len()).sum()
    }
}

/// The inventories that belong to no player and no node.
#[derive(Debug, Clone, Default)]
pub(crate) struct Detached {
    by_name: HashMap<String, Inventory>,
    slots: usize,
}

impl Detached {
    pub fn get(&self, name: &str) -> Option<&Inventory> {
        self.by_name.get(name)
    }

    /// Updates an inventory, or removes it. Returns false when it had to go for lack of room.
    pub fn update(&mut self, name: String, update: Option<InventoryUpdate>) -> bool {
        let weight =
            |inventory: &Inventory| 16 + (name.len() + inventory.bytes()) / size_of::<ItemStack>();
        let old = self.by_name.remove(&name);
        self.slots -= old.as_ref().map_or(0, weight);
        let Some(update) = update else { return true };
        let mut inventory = old.unwrap_or_default();
        inventory.update(update);
        let fits = self.slots + weight(&inventory) <= MAX_DETACHED_SLOTS;
        if fits {
            self.slots += weight(&inventory);
            self.by_name.insert(name, inventory);
        }
        fits
    }
}
