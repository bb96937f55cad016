//! What numbers from outside are held to, whether a server has sent them or a file holds them.

use serde::{Deserialize, Deserializer};

/// The most light that a node can give.
pub const MAX_LIGHT_SOURCE: u8 = 14;
/// Larger numbers are cut to this, so that sums and products of a few of them stay finite.
const MAX_NUMBER: f32 = 1e9;

/// A finite number in place of any other. Mods can put NaN and infinity in most fields.
pub fn finite(number: f32) -> f32 {
    if number.is_nan() {
        0.0
    } else {
        number.clamp(-MAX_NUMBER, MAX_NUMBER)
    }
}

pub(crate) fn read_finite<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    f32::deserialize(input).map(finite)
}

pub(crate) fn read_light_source<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    Ok(u8::deserialize(input)?.min(MAX_LIGHT_SOURCE))
}
