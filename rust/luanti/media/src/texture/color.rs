//! Luanti's `ColorString`.

use csscolorparser::{Color, NAMED_COLORS};
use image::Rgba;

/// Reads `#RGB`, `#RGBA`, `#RRGGBB`, `#RRGGBBAA`, or a CSS name with an optional `#A` or `#AA`.
pub fn parse_color(text: &str) -> Option<Rgba<u8>> {
    let (name, digits) = text.split_once('#').unwrap_or((text, ""));
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    if name.is_empty() {
        return text.parse().ok().map(|color: Color| Rgba(color.to_rgba8()));
    }
    let &[red, green, blue] = NAMED_COLORS.get(name.into())?;
    let alpha = match digits.len() {
        0 => 255,
        1 => u8::from_str_radix(digits, 16).ok()? * 0x11,
        2 => u8::from_str_radix(digits, 16).ok()?,
        _ => return None,
    };
    Some(Rgba([red, green, blue, alpha]))
}
