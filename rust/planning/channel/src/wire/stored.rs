//! An observation as JSON, to be kept in a file. It is a layer of wire version 1, of any size that a
//! view can have, so the same checks guard both.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::layer::{self, FromTiles};
use super::value::Coordinate;
use crate::fault::LayerError;
use crate::observation::{
    Beyond, BeyondCodes, Cell, Observation, OrderMark, PaletteEntry, Sight, Slice,
};

const MAX_CELLS: usize = 256 * 256;

#[derive(Deserialize)]
struct Stored<'a> {
    y: Coordinate,
    #[serde(borrow)]
    layer: &'a RawValue,
    reach: Vec<u8>,
    #[serde(default)]
    beyond: Vec<BeyondCodes>,
}

impl Observation {
    /// From the JSON of a `layer` message, of which only the terrain, orders and overlays are read.
    pub fn from_layer(text: &str, y: i32) -> Result<Self, LayerError> {
        layer::read_within(text, y, MAX_CELLS, FromTiles::default())
    }
}

impl<'de> Deserialize<'de> for Observation {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Stored {
            y,
            layer,
            reach,
            beyond,
        } = Stored::deserialize(input)?;
        layer::read_within(layer.get(), y.0, MAX_CELLS, FromTiles { reach, beyond })
            .map_err(Error::custom)
    }
}

impl Serialize for Observation {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let slices: Vec<_> =
            (self.slices().iter().map(|each| slice(each, self.is_kept()))).collect();
        let layer = json!({
            "rect": self.rect(),
            "palette": self.palette().iter().map(entry).collect::<Value>(),
            "cells": slices[0]["cells"],
            "states": slices[0]["states"],
            "walls": slices[0]["walls"],
            "floors": slices[1]["cells"],
            "below": slices[1..],
            "dates": self.days(),
            "orders": self.marks().iter().map(mark).collect::<Value>(),
            "overlays": self.overlays(),
        });
        let beyond: Vec<_> = self.beyond().iter().map(Beyond::codes).collect();
        let reach = &self.overlays().reach;
        json!({ "y": self.level(), "layer": layer, "reach": reach, "beyond": beyond })
            .serialize(output)
    }
}

fn slice(slice: &Slice, is_kept: bool) -> Value {
    let state = |sight: &Sight| match sight {
        Sight::Unexplored => 0,
        Sight::Remembered => 1,
        Sight::Visible if is_kept => 1,
        Sight::Visible => 2,
        Sight::Unavailable => 3,
        Sight::Withheld => 4,
    };
    let wall = |wall: &Option<u16>| wall.map_or(Cell::Unknown, Cell::Node).code();
    json!({
        "cells": slice.cells().iter().copied().map(Cell::code).collect::<Value>(),
        "states": slice.sights().iter().map(state).collect::<Value>(),
        "walls": slice.walls().iter().map(wall).collect::<Value>(),
    })
}

fn entry(entry: &PaletteEntry) -> Value {
    let PaletteEntry {
        name,
        param2,
        open,
        is_ore,
        day,
    } = entry;
    json!({ "name": name, "texture": "", "param2": param2, "open": open, "ore": is_ore, "day": day })
}

/// A dig that is under way stays as far as it has got.
fn mark(mark: &OrderMark) -> Value {
    json!({
        "pos": mark.pos,
        "state": mark.state.name(),
        "kind": mark.kind,
        "reason": mark.reason,
        "node": mark.node,
        "param2": mark.param2,
        "progress": mark.dug_after(Duration::ZERO),
    })
}
