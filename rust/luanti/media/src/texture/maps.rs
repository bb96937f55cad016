//! Normal and specular maps, which go through the same steps as the colours they belong to.

use image::{Rgba, RgbaImage};

use super::TextureError;
use super::parse::{Step, any_file};
use super::reshape::scaled;
use crate::Library;
use crate::packs::stem;

/// LabPBR's reflectances from here up name metals.
const FIRST_METAL: u8 = 230;

/// How a texture's surface takes light. Each image is linear, opaque and of the texture's size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maps {
    /// Tangent-space normals as Godot and OpenGL take them: red points to the image's right, green
    /// to its top and blue out of it. Flat is (128, 128, 255).
    pub normal: Option<RgbaImage>,
    /// Red is perceptual roughness, green is metalness, and blue is how much of its own colour the
    /// surface emits. Plain is (255, 0, 0).
    pub specular: Option<RgbaImage>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Map {
    Normal,
    Specular,
}

/// Converts a pixel of a pack's file to the convention of [`Maps`].
type Convert = fn([u8; 4]) -> [u8; 3];

pub(crate) fn is_map(stem: &str) -> bool {
    let mut kinds = [Map::Normal, Map::Specular]
        .into_iter()
        .flat_map(Map::kinds);
    kinds.any(|(suffix, _)| stem.ends_with(suffix))
}

pub(super) fn render(library: &Library, steps: &[Step]) -> Result<Option<Maps>, TextureError> {
    let one = |map: Map| {
        if !any_file(steps, &|name| map.find(library, name).is_some()) {
            return Ok(None);
        }
        let mut image = super::render::render(library, steps, Some(map))?;
        for pixel in image.pixels_mut() {
            if pixel[3] == 0 {
                *pixel = map.plain(0);
            }
            pixel[3] = 255;
        }
        Ok(Some(image))
    };
    let (normal, specular) = (one(Map::Normal)?, one(Map::Specular)?);
    Ok((normal.is_some() || specular.is_some()).then_some(Maps { normal, specular }))
}

impl Map {
    pub fn plain(self, alpha: u8) -> Rgba<u8> {
        Rgba(match self {
            Self::Normal => [128, 128, 255, alpha],
            Self::Specular => [255, 0, 0, alpha],
        })
    }

    /// Takes the colour out of an image, and keeps its shape.
    pub fn flatten(self, image: &mut RgbaImage) {
        for pixel in image.pixels_mut() {
            *pixel = self.plain(pixel[3]);
        }
    }

    /// The pack's map for the file `name`, and how to read it.
    pub fn find(self, library: &Library, name: &str) -> Option<(String, Convert)> {
        self.kinds().iter().find_map(|&(suffix, convert)| {
            let file = format!("{}{suffix}.png", stem(name));
            // A game's own `compass_n.png` is a picture, and so is a pack's copy of it.
            let is_picture = suffix != "_normal" && library.file(&file).is_some();
            (library.packs.find(&file).is_some() && !is_picture).then_some((file, convert))
        })
    }

    fn kinds(self) -> &'static [(&'static str, Convert)] {
        match self {
            Self::Normal => &[
                ("_n", lab_normal),
                ("_normal", |[x, y, z, _height]| [x, y, z]),
            ],
            Self::Specular => &[("_s", lab_specular)],
        }
    }
}

/// Puts a map in place of an image's colours. The image's alpha still says what covers what.
pub(super) fn transfer(image: &mut RgbaImage, map: RgbaImage, convert: Convert) {
    let map = scaled(map, image.dimensions());
    for (pixel, source) in image.pixels_mut().zip(map.pixels()) {
        pixel.0[..3].copy_from_slice(&convert(source.0));
    }
}

/// LabPBR's green points down, and it leaves out the third axis.
fn lab_normal([x, y, _occlusion, _height]: [u8; 4]) -> [u8; 3] {
    let square = |value: u8| (f32::from(value) / 127.5 - 1.0).powi(2);
    let z = (1.0 - square(x) - square(y)).max(0.0).sqrt();
    [x, opposite(y), (z * 127.5 + 128.0) as u8]
}

/// LabPBR's emission runs to 254, so that an image without alpha emits nothing.
fn lab_specular([smoothness, reflectance, _porosity, emission]: [u8; 4]) -> [u8; 3] {
    let metalness = if reflectance >= FIRST_METAL { 255 } else { 0 };
    let emission = u32::from(emission) % 255 * 255 / 254;
    [!smoothness, metalness, emission as u8]
}

/// Negates one axis of a normal, so that flat stays flat.
pub(super) fn opposite(value: u8) -> u8 {
    (!value).saturating_add(1)
}
