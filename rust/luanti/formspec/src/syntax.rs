//! The smallest parts of a formspec: separators, escapes, numbers and colours.

use glam::Vec2;
use overseer_world::Rgba;

use crate::Rect;

/// Larger numbers are cut to this, so that sums and products of them stay finite.
const MAX_NUMBER: f32 = 1e6;

/// What is wrong with an element.
pub type Read<T = ()> = Result<T, String>;

/// Cuts at each separator that no backslash precedes. The parts keep their backslashes.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    text.split(move |next| {
        let is_cut = next == separator && !is_escaped;
        is_escaped = next == '\\' && !is_escaped;
        is_cut
    })
}

pub fn unescape(text: &str) -> String {
    let mut is_escaped = false;
    let mut plain = text.to_owned();
    plain.retain(|next| {
        is_escaped = next == '\\' && !is_escaped;
        !is_escaped
    });
    plain
}

/// The number at the start, or 0. Forms in use rely on this leniency.
fn leading(text: &str) -> f64 {
    let text = text.trim_start();
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let length = text.bytes().take(32).take_while(is_numeric).count();
    let mut starts = (1..=length).rev().map(|end| text[..end].parse().ok());
    starts.find_map(|number| number).unwrap_or(0.0)
}

pub fn number(text: &str) -> f32 {
    (leading(text) as f32).clamp(-MAX_NUMBER, MAX_NUMBER)
}

pub fn integer(text: &str) -> i32 {
    leading(text) as i32
}

/// A place in a list whose first is 1.
pub fn ordinal(text: &str) -> Option<usize> {
    usize::try_from(integer(text)).ok()?.checked_sub(1)
}

pub fn is_yes(text: &str) -> bool {
    let is = |word| text.trim().eq_ignore_ascii_case(word);
    is("true") || is("yes") || is("y") || integer(text) != 0
}

pub fn pair(text: &str) -> Read<Vec2> {
    let mut parts = split(text, ',');
    match [parts.next(), parts.next(), parts.next()] {
        [Some(x), Some(y), None] => Ok(Vec2::new(number(x), number(y))),
        _ => Err(format!("{:?} is not two numbers", excerpt(text))),
    }
}

/// Distances from the top left and, when negative, from the bottom right.
pub fn insets(text: &str) -> Read<Rect> {
    let parts = Vec::from_iter(split(text, ',').take(5).map(|part| number(part).trunc()));
    let (min, max) = match parts[..] {
        [all] => (Vec2::splat(all), Vec2::splat(-all)),
        [x, y] => (Vec2::new(x, y), -Vec2::new(x, y)),
        [left, top, right, bottom] => (Vec2::new(left, top), Vec2::new(right, bottom)),
        _ => return Err(format!("{:?} is not 1, 2 or 4 numbers", excerpt(text))),
    };
    Ok(Rect { min, max })
}

pub fn color(text: &str) -> Read<Rgba> {
    let color = overseer_media::parse_color(text).map(|color| color.0);
    color.ok_or_else(|| format!("{:?} is not a colour", excerpt(text)))
}

/// As much as a report should quote.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}
