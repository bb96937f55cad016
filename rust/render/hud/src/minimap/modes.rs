//! The modes that the minimap key steps through.

use overseer_translation::tr;
use overseer_world::MinimapKind::{self, Off, Radar, Surface, Texture};
use overseer_world::{HudFlags, MinimapMode, Screen};

/// Until the server sends its own.
const USUAL: [(MinimapKind, u16); 7] = [
    (Off, 0),
    (Surface, 256),
    (Surface, 128),
    (Surface, 64),
    (Radar, 512),
    (Radar, 256),
    (Radar, 128),
];

/// The player's place in the list of modes.
#[derive(Debug, Default)]
pub struct Modes {
    index: usize,
    revision: u64,
}

impl Modes {
    /// The mode to show. It follows the server's choice, and is never a radar that is forbidden.
    pub fn current(&mut self, screen: &Screen) -> MinimapMode {
        if std::mem::replace(&mut self.revision, screen.minimap_revision) != self.revision {
            self.index = screen.minimap_mode;
        }
        let has_radar = screen.flags.has(HudFlags::MINIMAP_RADAR);
        let is_allowed = |mode: &MinimapMode| mode.kind != Radar || has_radar;
        while nth(screen, self.index).is_some_and(|mode| !is_allowed(&mode)) {
            self.index += 1;
        }
        if nth(screen, self.index).is_none() {
            self.index = 0;
        }
        nth(screen, self.index)
            .filter(is_allowed)
            .unwrap_or_default()
    }

    /// Goes on to the next mode, and gives its label, with escapes.
    pub fn step(&mut self, screen: &Screen) -> String {
        self.current(screen);
        self.index += 1;
        let mode = self.current(screen);
        match mode.kind {
            _ if !mode.label.is_empty() => mode.label,
            Off => tr!("Minimap off"),
            Surface => tr!("Minimap: surface, {0} nodes across", super::pixels(&mode)),
            Radar => tr!("Minimap: radar, {0} nodes across", super::pixels(&mode)),
            Texture => tr!("Minimap: picture"),
        }
    }
}

fn nth(screen: &Screen, index: usize) -> Option<MinimapMode> {
    match &screen.minimap_modes {
        Some(modes) => modes.get(index).cloned(),
        None => USUAL.get(index).map(|&(kind, size)| MinimapMode {
            kind,
            size,
            ..MinimapMode::default()
        }),
    }
}
