//! Backgrounds, images, boxes and models.

use std::rc::Rc;

use glam::Vec2;
use overseer_world::ItemStack;

use super::Reader;
use super::grid::Fit;
use crate::layout::Kind;
use crate::style::{Property, Style};
use crate::syntax::{self, Read, color, integer, is_yes, number, ordinal, pair, split, unescape};
use crate::widgets::{AnimatedImage, ModelView, Panel};
use crate::{ModelPreview, Rect, TextureFrame};

const MAX_MODELS: usize = 64;
const MAX_MODEL_TEXTURES: usize = 256;
/// The opacity of a box whose colour gives none.
const BOX_ALPHA: u8 = 0x8c;

fn picture(texture: &str, middle: &str) -> Read<TextureFrame> {
    let middle = (!middle.is_empty()).then(|| syntax::insets(middle));
    Ok(TextureFrame::new(
        unescape(texture).into(),
        middle.transpose()?,
    ))
}

impl Reader<'_> {
    pub(super) fn bgcolor(&mut self, parts: &[&str]) -> Read {
        let [frame, shown, window] = self.arguments(parts, 1)?;
        let [behind_window, behind_frame] = &mut self.backdrops;
        (behind_window.1, behind_frame.1) = match shown {
            "both" => (true, true),
            "neither" => (false, false),
            "" if parts.len() == 1 || self.version >= 3 => (behind_window.1, behind_frame.1),
            _ => (is_yes(shown), !is_yes(shown)),
        };
        for (text, backdrop) in [(frame, behind_frame), (window, behind_window)] {
            if !text.is_empty() {
                backdrop.0 = color(text)?;
            }
        }
        Ok(())
    }

    pub(super) fn background(&mut self, parts: &[&str]) -> Read {
        let [at, size, texture, fills, middle] = self.arguments(parts, 3)?;
        let (at, size, grid) = (pair(at)?, pair(size)?, self.grid);
        let rect = match is_yes(fills) {
            // It belongs to the form, whatever scroll container it is in.
            false => grid
                .rect(at, size, Fit::Background)
                .moved(self.layout.frame.min - grid.origin),
            true => {
                let inset = if grid.is_real {
                    grid.point(at) - grid.origin
                } else {
                    -at.trunc()
                };
                self.layout.frame.adjusted(inset, -inset)
            }
        };
        let animation = AnimatedImage::still(picture(texture, middle)?);
        self.add("", rect, &Style::default(), Kind::Background(animation));
        Ok(())
    }

    pub(super) fn image(&mut self, parts: &[&str]) -> Read {
        let (rect, picture) = match *parts {
            [at, texture] => {
                let picture = picture(texture, "")?;
                let size = self.host.texture_size(&picture.texture).unwrap_or_default();
                (Rect::new(self.grid.point(pair(at)?), size), picture)
            }
            _ => {
                let [at, size, texture, middle] = self.arguments(parts, 2)?;
                (
                    self.grid.read(at, size, Fit::Slots)?,
                    picture(texture, middle)?,
                )
            }
        };
        let style = self.styles.of(&["image"], &picture.texture);
        self.add("", rect, &style, Kind::Image(AnimatedImage::still(picture)));
        Ok(())
    }

    pub(super) fn animated_image(&mut self, parts: &[&str]) -> Read {
        let [at, size, name, texture, frames, millis, first, middle] = self.arguments(parts, 6)?;
        let rect = self.grid.read(at, size, Fit::Slots)?;
        let mut picture = picture(texture, middle)?;
        picture.frames = integer(frames).max(1) as u32;
        picture.frame = ordinal(first).unwrap_or(0) as u32 % picture.frames;
        let frame_seconds = f64::from(integer(millis)) / 1000.0;
        let style = self.styles.of(&["image", "animated_image"], name);
        self.add(
            name,
            rect,
            &style,
            Kind::Animation(AnimatedImage {
                picture,
                frame_seconds,
            }),
        );
        Ok(())
    }

    pub(super) fn item_image(&mut self, parts: &[&str]) -> Read {
        let [at, size, item] = self.arguments(parts, 3)?;
        let rect = self.grid.read(at, size, Fit::Slots)?;
        let style = self.styles.of(&["item_image"], "");
        // The engine does not unescape this one, so forms have it both ways.
        let item = if item.contains("\\\\") {
            unescape(item)
        } else {
            item.to_owned()
        };
        self.add("", rect, &style, Kind::Item(ItemStack::parse(&item)));
        Ok(())
    }

    pub(super) fn panel(&mut self, parts: &[&str]) -> Read {
        let [at, size, given] = self.arguments(parts, 3)?;
        let rect = self.grid.read(at, size, Fit::Spaces)?;
        let style = self.styles.of(&["box"], "");
        let look = style.at(0);
        let panel = match color(given) {
            Ok(mut color) => {
                let has_alpha = match given.strip_prefix('#') {
                    Some(digits) => digits.len().is_multiple_of(4),
                    None => given.contains('#'),
                };
                color[3] = if has_alpha { color[3] } else { BOX_ALPHA };
                Panel {
                    colors: [color; 4],
                    ..Panel::default()
                }
            }
            Err(_) => Panel {
                colors: look.colors(Property::Colors).unwrap_or_default(),
                border_colors: look.colors(Property::BorderColors).unwrap_or_default(),
                border_widths: look.widths(Property::BorderWidths).unwrap_or_default(),
            },
        };
        self.add("", rect, &style, Kind::Box(panel));
        Ok(())
    }

    pub(super) fn model(&mut self, parts: &[&str]) -> Read {
        let [
            at,
            size,
            name,
            mesh,
            textures,
            angles,
            spins,
            follows,
            frames,
            speed,
        ] = self.arguments(parts, 5)?;
        let rect = self.grid.read(at, size, Fit::Slots)?;
        self.models += 1;
        if self.models > MAX_MODELS {
            return Err(format!("the form has more than {MAX_MODELS} models"));
        }
        let name = unescape(name);
        let style = self.styles.of(&["model"], &name);
        let angles = Vec::from_iter(split(angles, ',').map(number));
        let turntable = ModelView {
            portrait: Rc::new(ModelPreview {
                mesh: unescape(mesh),
                textures: split(textures, ',')
                    .take(MAX_MODEL_TEXTURES)
                    .map(unescape)
                    .collect(),
                frames: pair(frames).map_or([0.0, f32::INFINITY], Into::into),
            }),
            background: style.at(0).color(Property::BgColor).unwrap_or_default(),
            angles: angles.get(..2).map_or(Vec2::ZERO, Vec2::from_slice),
            spins: is_yes(spins),
            follows_pointer: follows.is_empty() || is_yes(follows),
            frames_a_second: number(speed),
        };
        self.add(&name, rect, &style, Kind::Model(turntable));
        Ok(())
    }
}
