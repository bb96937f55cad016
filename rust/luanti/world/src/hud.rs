//! The elements that the server puts on the player's screen.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

/// Far more than a game shows; further elements are refused.
const MAX_ELEMENTS: usize = 4096;

/// What a HUD element shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum HudKind {
    Image,
    #[default]
    Text,
    Statbar,
    Inventory,
    Waypoint,
    ImageWaypoint,
    Compass,
    Minimap,
    Hotbar,
    /// A kind from a newer server.
    Other,
}

/// One element. What each field means depends on the kind.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Hud {
    pub kind: HudKind,
    pub position: Vec2,
    pub name: String,
    pub scale: Vec2,
    pub text: String,
    pub number: u32,
    pub item: u32,
    pub direction: u32,
    pub alignment: Vec2,
    pub offset: Vec2,
    pub world_position: Vec3,
    pub size: Vec2,
    pub z_index: i16,
    pub text2: String,
    pub style: u32,
    pub hideable: bool,
}

/// A new value for one field of a [`Hud`].
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "named after the fields")]
pub enum HudChange {
    Position(Vec2),
    Name(String),
    Scale(Vec2),
    Text(String),
    Number(u32),
    Item(u32),
    Direction(u32),
    Alignment(Vec2),
    Offset(Vec2),
    WorldPosition(Vec3),
    Size(Vec2),
    ZIndex(i16),
    Text2(String),
    Style(u32),
    Hideable(bool),
}

/// The elements on screen, by the server's id.
#[derive(Debug, Clone, Default)]
pub struct Huds {
    elements: BTreeMap<u32, Hud>,
}

impl Huds {
    /// One element.
    pub fn get(&self, id: u32) -> Option<&Hud> {
        self.elements.get(&id)
    }

    /// Every element, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Hud)> {
        self.elements.iter().map(|(id, hud)| (*id, hud))
    }

    /// Adds or replaces an element. Returns false when there are too many.
    pub fn add(&mut self, id: u32, hud: Hud) -> bool {
        let fits = self.elements.len() < MAX_ELEMENTS || self.elements.contains_key(&id);
        if fits {
            self.elements.insert(id, hud);
        }
        fits
    }

    /// Removes an element. Returns false when there is none.
    pub fn remove(&mut self, id: u32) -> bool {
        self.elements.remove(&id).is_some()
    }

    /// Changes an element. Returns false when there is none.
    pub fn change(&mut self, id: u32, change: HudChange) -> bool {
        let Some(hud) = self.elements.get_mut(&id) else {
            return false;
        };
        match change {
            HudChange::Position(value) => hud.position = value,
            HudChange::Name(value) => hud.name = value,
            HudChange::Scale(value) => hud.scale = value,
            HudChange::Text(value) => hud.text = value,
            HudChange::Number(value) => hud.number = value,
            HudChange::Item(value) => hud.item = value,
            HudChange::Direction(value) => hud.direction = value,
            HudChange::Alignment(value) => hud.alignment = value,
            HudChange::Offset(value) => hud.offset = value,
            HudChange::WorldPosition(value) => hud.world_position = value,
            HudChange::Size(value) => hud.size = value,
            HudChange::ZIndex(value) => hud.z_index = value,
            HudChange::Text2(value) => hud.text2 = value,
            HudChange::Style(value) => hud.style = value,
            HudChange::Hideable(value) => hud.hideable = value,
        }
        true
    }
}
