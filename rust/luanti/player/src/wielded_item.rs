//! What the player holds, and what that can do.

use overseer_world::{ItemDef, ItemStack, NodeDef, World};

/// The reach of a hand that states none.
const DEFAULT_RANGE: f32 = 4.0;

/// The wielded item, or else the hand.
pub(crate) struct WieldedItem<'a> {
    world: &'a World,
    /// The definition of the wielded item, or else of the hand.
    pub def: &'a ItemDef,
}

impl<'a> WieldedItem<'a> {
    pub fn of(world: &'a World) -> Self {
        let stack = world.wielded().or(world.hand());
        let def = world.items.get(stack.map_or("", |stack| &stack.name));
        Self { world, def }
    }

    pub fn range(&self) -> f32 {
        let items = &self.world.items;
        let own = self.world.wielded().and_then(|stack| stack.range(items));
        own.or_else(|| self.of_hand(|hand| hand.range(items)))
            .unwrap_or(DEFAULT_RANGE)
    }

    /// The seconds that a node takes and the group that decides it. What the item cannot dig, the
    /// hand still may.
    pub fn dig_time(&self, node: &NodeDef) -> Option<(f32, String)> {
        let items = &self.world.items;
        let own = self.world.wielded().and_then(|stack| stack.tool(items));
        let hand = self.of_hand(|hand| hand.tool(items));
        let hand = hand.or_else(|| ItemStack::default().tool(items));
        [own, Some(hand.unwrap_or_default())]
            .iter()
            .flatten()
            .find_map(|tool| {
                let (seconds, group) = tool.dig_time(&node.groups)?;
                Some((seconds, group.to_owned()))
            })
    }

    /// Seconds until a punch has its full strength again.
    pub fn full_punch_interval(&self) -> f32 {
        let items = &self.world.items;
        let own = self.world.wielded().and_then(|stack| stack.tool(items));
        let tool = own.or_else(|| self.of_hand(|hand| hand.tool(items)));
        tool.map_or(0.0, |tool| tool.full_punch_interval)
    }

    fn of_hand<T>(&self, read: impl FnOnce(&ItemStack) -> T) -> T {
        read(self.world.hand().unwrap_or(&ItemStack::default()))
    }
}
