//! Readers for the wire's number and list conventions.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

const MAX_COORDINATE: i64 = 31_000;
/// Past this, a JSON number cannot tell neighbouring integers apart.
const MAX_EXACT: f64 = (1u64 << 53) as f64;
/// A parser's complaint can quote its input, which may be a megabyte long.
const MAX_CAUSE_CHARS: usize = 200;
// Text for the player is cut at these lengths.
const MAX_LABEL_CHARS: usize = 80;
const MAX_PROSE_CHARS: usize = 400;

/// An integer, which Luanti may write as `7.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Integer(pub i64);

impl Integer {
    pub fn from_f64(number: f64) -> Option<Self> {
        let whole = number as i64;
        (whole as f64 == number && number.abs() <= MAX_EXACT).then_some(Self(whole))
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_f64(f64::deserialize(input)?)
            .ok_or_else(|| Error::custom("expected a whole number"))
    }
}

/// A whole number of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Count(#[serde(deserialize_with = "count")] pub u32);

pub(crate) fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    u32::try_from(Integer::deserialize(input)?.0).map_err(Error::custom)
}

/// For a quantity that may be fractional, and is rounded down. Anything else reads as `None`.
pub(crate) fn amount<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    let number: Option<f64> = optional(input)?;
    Ok(number
        .filter(|&number| number >= 0.0)
        .map(|number| number as u32))
}

/// For one short line of text. Anything but text reads as empty.
pub(crate) fn label<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    optional(input).map(|text: String| first_line(&text))
}

/// For a sentence or two. Anything but text reads as empty.
pub(crate) fn prose<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    optional(input).map(|text: String| text.chars().take(MAX_PROSE_CHARS).collect())
}

pub(crate) fn first_line(text: &str) -> String {
    let line = text.chars().take_while(|&letter| letter != '\n');
    line.take(MAX_LABEL_CHARS).collect()
}

/// A whole number within the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Coordinate(#[serde(deserialize_with = "coordinate")] pub i32);

pub(crate) fn coordinate<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    let Integer(number) = Integer::deserialize(input)?;
    if number.abs() > MAX_COORDINATE {
        return Err(Error::custom("expected a coordinate within 31,000 of zero"));
    }
    Ok(number as i32)
}

/// A value that reads as `None` when it has the wrong form, leaving the rest of the message usable.
pub(super) struct Lenient<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(input)?;
        Ok(Self(serde_json::from_str(raw.get()).ok()))
    }
}

/// For a field that takes its default when it has the wrong form.
pub(crate) fn optional<'de, D, T>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Lenient::deserialize(input)?.0.unwrap_or_default())
}

/// For a field that may be left out, but may not be `null`.
pub(super) fn not_null<'de, D, T>(input: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(input).map(Some)
}

/// The well-formed entries among the first `limit` of a list.
pub(super) fn entries<'a, T: Deserialize<'a>>(
    list: &[&'a RawValue],
    limit: usize,
) -> impl Iterator<Item = T> {
    list.iter()
        .take(limit)
        .filter_map(|raw| serde_json::from_str(raw.get()).ok())
}

/// As [`entries`], for a list of objects. serde would also fill a struct from a list.
pub(crate) fn objects<'a, T: Deserialize<'a>>(
    list: &[&'a RawValue],
    limit: usize,
) -> impl Iterator<Item = T> {
    (list.iter().take(limit))
        .filter(|raw| raw.get().starts_with('{'))
        .filter_map(|raw| serde_json::from_str(raw.get()).ok())
}

/// For a list of objects of which the first `LIMIT` are read. Anything else reads as empty.
pub(crate) fn object_list<'de, const LIMIT: usize, D, T>(input: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    let list: Vec<&RawValue> = optional(input)?;
    Ok(objects(&list, LIMIT).collect())
}

pub(super) fn cause(error: &serde_json::Error) -> String {
    error.to_string().chars().take(MAX_CAUSE_CHARS).collect()
}

/// Reads `#rrggbb`.
pub(crate) fn colour<'de, D: Deserializer<'de>>(input: D) -> Result<Option<[u8; 3]>, D::Error> {
    optional(input).map(|text: String| hex_colour(&text))
}

pub(crate) fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}

/// For a name that is sent back to the server, and so must be short.
pub(crate) fn id<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Some(String::deserialize(input)?)
        .filter(|id| (1..=64).contains(&id.len()))
        .ok_or_else(|| serde::de::Error::custom("expected an id of 1 to 64 bytes"))
}
