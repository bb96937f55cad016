//! Overlays that the server's mods add. The server says how each looks, so the client knows none by name.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::entries::upright;
use crate::geometry::Rect;
use crate::wire::{amount, colour, id, label, objects, optional, prose};

const MAX_SHAPES: usize = 2048;

/// An overlay that the server offers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct ModOverlay {
    /// What its toggle and its shapes know it by.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What it is called.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// How it is drawn.
    #[serde(default, deserialize_with = "optional")]
    pub kind: OverlayKind,
    /// Its colour in sRGB, where a shape has none of its own.
    #[serde(default, deserialize_with = "colour")]
    pub colour: Option<[u8; 3]>,
}

/// How a [`ModOverlay`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OverlayKind {
    /// A tint with a border. A kind that this client does not know reads as this.
    #[default]
    Area,
    /// A dot in each cell.
    Point,
    /// A tint that is stronger where the value is higher.
    Heat,
}

/// Some cells of a layer's level that are in a [`ModOverlay`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct OverlayShape {
    /// The id of its overlay.
    #[serde(deserialize_with = "id")]
    pub overlay: String,
    /// It may reach outside the layer.
    #[serde(deserialize_with = "upright")]
    pub rect: Rect,
    /// What Inspect says there. It may be empty.
    #[serde(default, deserialize_with = "prose")]
    pub text: String,
    /// Its own colour, in sRGB.
    #[serde(default, deserialize_with = "colour", serialize_with = "write_colour")]
    pub colour: Option<[u8; 3]>,
    /// Its value in a heat map, from 0 to 100.
    #[serde(default, deserialize_with = "amount")]
    pub percent: Option<u32>,
}

impl OverlayKind {
    /// Its name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Point => "point",
            Self::Heat => "heat",
        }
    }
}

pub(super) fn shapes<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<OverlayShape>, D::Error> {
    optional(input).map(|list: Vec<&RawValue>| objects(&list, MAX_SHAPES).collect())
}

fn write_colour<S: Serializer>(colour: &Option<[u8; 3]>, output: S) -> Result<S::Ok, S::Error> {
    let text = colour.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    text.serialize(output)
}
