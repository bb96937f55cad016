//! What the server says about the player's interface, apart from HUD elements.

use std::collections::BTreeSet;

/// Far more than any server holds; further names are not listed.
const MAX_PLAYERS: usize = 4096;
const MAX_HOTBAR_SIZE: u32 = 32;

/// The parts of the built-in HUD that the server allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HudFlags(pub u32);

#[expect(missing_docs, reason = "named as in Luanti's API")]
impl HudFlags {
    pub const HOTBAR: Self = Self(1);
    pub const CROSSHAIR: Self = Self(1 << 2);
    pub const WIELDITEM: Self = Self(1 << 3);
    pub const MINIMAP_RADAR: Self = Self(1 << 6);
    pub const BASIC_DEBUG: Self = Self(1 << 7);
    pub const CHAT: Self = Self(1 << 8);

    /// Whether a part is allowed.
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }
}

/// What a minimap shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum MinimapKind {
    #[default]
    Off,
    Surface,
    Radar,
    Texture,
}

/// One of the modes that the minimap key steps through.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct MinimapMode {
    pub kind: MinimapKind,
    pub label: String,
    pub size: u16,
    pub texture: String,
    pub scale: u16,
}

/// A new value for one part of the [`Screen`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "named after the fields")]
pub enum ScreenChange {
    InventoryForm(String),
    FormPrepend(String),
    /// The bits in `mask` are cleared, then those in `set` are set.
    Flags {
        set: u32,
        mask: u32,
    },
    HotbarSize(u32),
    HotbarImage(String),
    HotbarSelectedImage(String),
    Minimap(Vec<MinimapMode>, usize),
    PlayersJoined(Vec<String>),
    PlayersLeft(Vec<String>),
}

/// The player's interface.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Screen {
    /// The formspec that the inventory key opens.
    pub inventory_form: String,
    /// Goes before every formspec.
    pub form_prepend: String,
    /// What may show.
    pub flags: HudFlags,
    /// From 1 to 32. The list `main` may be shorter.
    pub hotbar_size: usize,
    /// A texture, or empty.
    pub hotbar_image: String,
    /// A texture, or empty.
    pub hotbar_selected_image: String,
    /// `None` until the server replaces the client's own modes.
    pub minimap_modes: Option<Vec<MinimapMode>>,
    /// The mode that the server chose with them.
    pub minimap_mode: usize,
    /// Rises whenever the server sets the modes.
    pub minimap_revision: u64,
    /// Who is online.
    pub players: BTreeSet<String>,
    /// Rises with every change.
    pub revision: u64,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            inventory_form: String::new(),
            form_prepend: String::new(),
            flags: HudFlags(u32::MAX),
            hotbar_size: 8,
            hotbar_image: String::new(),
            hotbar_selected_image: String::new(),
            minimap_modes: None,
            minimap_mode: 0,
            minimap_revision: 0,
            players: BTreeSet::new(),
            revision: 0,
        }
    }
}

impl Screen {
    /// Takes in a new value.
    pub fn change(&mut self, change: ScreenChange) {
        self.revision += 1;
        match change {
            ScreenChange::InventoryForm(text) => self.inventory_form = text,
            ScreenChange::FormPrepend(text) => self.form_prepend = text,
            ScreenChange::Flags { set, mask } => self.flags.0 = self.flags.0 & !mask | set,
            ScreenChange::HotbarSize(size @ 1..=MAX_HOTBAR_SIZE) => {
                self.hotbar_size = size as usize;
            }
            ScreenChange::HotbarSize(_) => {}
            ScreenChange::HotbarImage(texture) => self.hotbar_image = texture,
            ScreenChange::HotbarSelectedImage(texture) => self.hotbar_selected_image = texture,
            ScreenChange::Minimap(modes, chosen) => {
                (self.minimap_modes, self.minimap_mode) = (Some(modes), chosen);
                self.minimap_revision += 1;
            }
            ScreenChange::PlayersJoined(names) => {
                let room = MAX_PLAYERS.saturating_sub(self.players.len());
                self.players.extend(names.into_iter().take(room));
            }
            ScreenChange::PlayersLeft(names) => names.iter().for_each(|name| {
                self.players.remove(name);
            }),
        }
    }
}
