//! Modifiers that change each pixel on its own. They work on sRGB values, as Luanti's do.

use std::array;
use std::f32::consts::FRAC_PI_2;

use csscolorparser::Color;
use image::Rgba;

/// Hues are in degrees; saturation and lightness are fractions.
pub(super) enum Filter {
    Brighten,
    NoAlpha,
    MakeAlpha([i32; 3]),
    Opacity(u8),
    Invert([bool; 4]),
    Multiply(Rgba<u8>),
    Screen(Rgba<u8>),
    /// Moves all four channels towards a colour, by a ratio out of 255.
    Colorize(Rgba<u8>, u8),
    /// Replaces the colour and keeps the alpha.
    Paint(Rgba<u8>),
    Hsl {
        hue: f32,
        saturation: f32,
        lightness: f32,
    },
    ColorizeHsl {
        hue: f32,
        saturation: f32,
        lightness: f32,
    },
    /// A straight line from old values to new ones.
    Levels {
        slope: f32,
        offset: f32,
    },
}

impl Filter {
    /// Both arguments run from -127 to 127.
    pub fn contrast(contrast: i32, brightness: i32) -> Self {
        const MIDDLE: f32 = 127.5;
        let (contrast, brightness) = (contrast as f32 / 128.0, brightness as f32 / 127.0);
        // Brightness alone flattens the line just enough not to clip. Contrast then turns it
        // towards the vertical or the horizontal.
        let angle = (1.0 - brightness.abs()).atan();
        let room = if contrast > 0.0 {
            FRAC_PI_2 - angle
        } else {
            angle
        };
        let slope = (angle + contrast * room).tan();
        Self::Levels {
            slope,
            offset: MIDDLE * (1.0 - slope + brightness * slope.max(1.0)),
        }
    }

    /// How many ordinary passes over an image this takes as long as.
    pub fn passes(&self) -> u32 {
        match self {
            Self::Hsl { .. } | Self::ColorizeHsl { .. } => 6,
            _ => 1,
        }
    }

    pub fn apply(&self, pixel: Rgba<u8>) -> Rgba<u8> {
        let Rgba([red, green, blue, alpha]) = pixel;
        let with_alpha = |alpha| Rgba([red, green, blue, alpha]);
        let each = |value: &dyn Fn(usize) -> u8| Rgba([value(0), value(1), value(2), alpha]);
        let from_hsl = |hue, saturation, lightness| {
            let color = Color::from_hsla(hue, saturation, lightness, 1.0).to_rgba8();
            each(&|channel| color[channel])
        };
        match *self {
            Self::Brighten => each(&|channel| pixel[channel].midpoint(255)),
            Self::NoAlpha => with_alpha(255),
            Self::MakeAlpha(key) if key == [red, green, blue].map(i32::from) => with_alpha(0),
            Self::MakeAlpha(_) => pixel,
            Self::Opacity(ratio) => with_alpha(multiply(alpha, ratio)),
            Self::Invert(chosen) => {
                Rgba(array::from_fn(
                    |c| if chosen[c] { !pixel[c] } else { pixel[c] },
                ))
            }
            Self::Multiply(color) => each(&|channel| multiply(pixel[channel], color[channel])),
            Self::Screen(color) => each(&|channel| !multiply(!pixel[channel], !color[channel])),
            Self::Colorize(..) | Self::Paint(_) if alpha == 0 => pixel,
            Self::Colorize(color, ratio) => Rgba(array::from_fn(|channel| {
                mix(pixel[channel], color[channel], ratio)
            })),
            Self::Paint(color) => each(&|channel| color[channel]),
            Self::Hsl {
                hue,
                saturation,
                lightness,
            } => {
                let [h, s, l, _] = Color::from_rgba8(red, green, blue, 255).to_hsla();
                from_hsl(
                    h + hue,
                    (s * (1.0 + saturation)).min(1.0),
                    lighten(l, lightness),
                )
            }
            Self::ColorizeHsl {
                hue,
                saturation,
                lightness,
            } => {
                let grey = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
                // In Luanti, this also makes every pixel opaque.
                Self::NoAlpha.apply(from_hsl(hue, saturation, lighten(grey / 255.0, lightness)))
            }
            Self::Levels { slope, offset } => {
                each(&|channel| (slope * f32::from(pixel[channel]) + offset).round() as u8)
            }
        }
    }
}

fn multiply(a: u8, b: u8) -> u8 {
    (u16::from(a) * u16::from(b) / 255) as u8
}

fn mix(from: u8, to: u8, ratio: u8) -> u8 {
    ((u16::from(from) * u16::from(!ratio) + u16::from(to) * u16::from(ratio) + 127) / 255) as u8
}

/// Moves part of the way to white, or to black when `amount` is negative.
fn lighten(value: f32, amount: f32) -> f32 {
    value + amount * if amount < 0.0 { value } else { 1.0 - value }
}
