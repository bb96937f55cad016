//! Which form is to be shown, where its text comes from, and where its answers go.

use glam::IVec3;
use overseer_formspec::Source;
use overseer_session::Command;
use overseer_world::{Location, World};

#[derive(Clone, PartialEq)]
pub enum FormSource {
    /// From `core.show_formspec`.
    Sent {
        name: String,
        text: String,
    },
    /// The player's own. The server may show another text in its place, which lasts until the
    /// player's own changes from the second text here.
    Inventory(Option<(String, String)>),
    Node(IVec3),
    /// From a script.
    Given {
        name: String,
        text: String,
    },
}

impl FormSource {
    pub fn name(&self) -> &str {
        match self {
            Self::Sent { name, .. } | Self::Given { name, .. } => name,
            Self::Inventory(_) | Self::Node(_) => "",
        }
    }

    /// Whether one is a new version of the other.
    pub fn is_same_form(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Node(here), Self::Node(there)) => here == there,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.name() == other.name()
            }
        }
    }

    /// Empty when there is no such form any more.
    pub fn text<'a>(&'a self, world: &'a World) -> &'a str {
        match self {
            Self::Sent { text, .. } | Self::Given { text, .. } => text,
            Self::Inventory(Some((text, own))) if *own == world.screen.inventory_form => text,
            Self::Inventory(_) => &world.screen.inventory_form,
            Self::Node(position) => world
                .meta(*position)
                .map_or("", |meta| meta.field("formspec")),
        }
    }

    pub fn source(&self, world: &World) -> Source {
        let (context, meta) = match self {
            Self::Inventory(_) => (Some(Location::Player), None),
            Self::Node(position) => (Some(Location::Node(*position)), world.meta(*position)),
            Self::Sent { .. } | Self::Given { .. } => (None, None),
        };
        Source {
            text: self.text(world).to_owned(),
            prepend: world.screen.form_prepend.clone(),
            context,
            player: world.player_name().to_owned(),
            variables: meta.map(|meta| meta.fields.clone()),
        }
    }

    /// The server knows nothing of a script's form.
    pub fn answer(&self, fields: Vec<(String, String)>) -> Option<Command> {
        let form = self.name().to_owned();
        match *self {
            Self::Sent { .. } | Self::Inventory(_) => Some(Command::Fields { form, fields }),
            Self::Node(position) => Some(Command::NodeFields {
                position,
                form,
                fields,
            }),
            Self::Given { .. } => None,
        }
    }

    /// For a report.
    pub fn title(&self) -> String {
        match self {
            Self::Inventory(_) => "the inventory form".into(),
            Self::Node(_) => "a node's form".into(),
            _ => format!("form {:?}", self.name()),
        }
    }
}
