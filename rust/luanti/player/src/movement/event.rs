//! What a step of the body gives others to do.

use overseer_world::{ContentId, SoundSpec, World};

/// The engine's gain for the player's own sounds.
const GAIN: f32 = 0.5;

/// Something that the body did.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveEvent {
    /// It took a step, or a stroke or a rung.
    Footstep {
        /// What it touched.
        node: ContentId,
    },
    /// It left the ground.
    Jumped,
    /// It came down on a node.
    Landed {
        /// What it touched.
        node: ContentId,
    },
    /// It came down hard. The server must be told.
    Fell {
        /// In health points.
        damage: u16,
    },
}

impl MoveEvent {
    /// What the player hears of it.
    pub fn sound(self, world: &World) -> Option<SoundSpec> {
        let named = |name: &str| SoundSpec::new(name, GAIN);
        let is_heard = world.player()?.properties.makes_footstep_sound;
        match self {
            Self::Footstep { node } | Self::Landed { node } => {
                is_heard.then(|| world.defs.get(node).sounds.footstep.clone())
            }
            Self::Jumped => is_heard.then(|| named("player_jump")),
            Self::Fell { .. } => Some(named("player_falling_damage")),
        }
    }
}
