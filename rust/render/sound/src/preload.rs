//! The sounds that are worth fetching before their first use.

use std::collections::HashSet;

use overseer_world::{NodeSounds, World};

const OF_THE_PLAYER: [&str; 3] = ["player_damage", "player_falling_damage", "player_jump"];

/// The names of the sounds of walking, digging and placing. They are short, and must be on time.
pub fn everyday_sounds(world: &World) -> HashSet<&str> {
    let of_nodes = world.defs.iter().flat_map(|(_, def)| {
        let NodeSounds { footstep, dig, dug } = &def.sounds;
        [footstep, dig, dug]
    });
    let of_items = world.items.iter().map(|item| &item.sounds.place);
    let names = of_nodes.chain(of_items).map(|spec| spec.name.as_str());
    names.chain(OF_THE_PLAYER).collect()
}
