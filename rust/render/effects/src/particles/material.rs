//! What a particle is drawn with, and which part of that it shows.

use fastrand::Rng;
use glam::{UVec2, Vec2, Vec4};
use overseer_world::{AlphaMode, BlendMode, DrawType, Node, NodeDefs, Particle, TileAnimation};

use crate::light::rgb;

/// What particles must have in common to be drawn together.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ParticleMaterial {
    /// A texture string.
    pub texture: String,
    /// How it mixes with what is behind it.
    pub blend: BlendMode,
    /// A palette, and the place out of 256 in it of a factor for the texture.
    pub palette: Option<(String, u8)>,
}

/// The part of its texture that a particle shows.
pub(super) struct UvRect {
    animation: TileAnimation,
    /// A node's particle shows this corner and size within the first frame.
    scrap: Option<Vec4>,
    pub tint: glam::Vec3,
}

impl UvRect {
    /// Takes the texture's name out of `particle`, and may give it a size. `None` if it is unseen.
    pub fn of(
        particle: &mut Particle,
        defs: &NodeDefs,
        random: &mut Rng,
    ) -> Option<(ParticleMaterial, Self)> {
        if let Some(node) = particle.traits.node {
            return Self::of_node(particle, node, defs, random);
        }
        let texture = &mut particle.traits.texture;
        let look = ParticleMaterial {
            texture: std::mem::take(&mut texture.name),
            blend: texture.blend,
            palette: None,
        };
        let cutout = Self {
            animation: texture.animation.unwrap_or(particle.traits.animation),
            scrap: None,
            tint: glam::Vec3::ONE,
        };
        Some((look, cutout))
    }

    fn of_node(
        particle: &mut Particle,
        node: Node,
        defs: &NodeDefs,
        random: &mut Rng,
    ) -> Option<(ParticleMaterial, Self)> {
        let def = Some(defs.get(node.content)).filter(|def| def.draw_type != DrawType::Airlike)?;
        let tile = &def.tiles[match particle.traits.node_tile {
            chosen @ 1..=6 => usize::from(chosen) - 1,
            _ => random.usize(..6),
        }];
        let size = f32::from(random.u8(1..=8)) / 64.0;
        if particle.size <= 0.0 {
            particle.size = size * 10.0;
        }
        let side = 2.0 * size / f32::from(tile.scale.max(1));
        let corner = Vec2::new(random.f32(), random.f32()) * (1.0 - side);
        let index = def.palette_index(node.param2);
        let index = index.filter(|_| tile.color.is_none() && !def.palette.is_empty());
        let look = ParticleMaterial {
            texture: tile.name.clone(),
            blend: match def.alpha {
                AlphaMode::Blend => BlendMode::Alpha,
                _ => BlendMode::Clip,
            },
            palette: index.map(|index| (def.palette.clone(), index)),
        };
        let cutout = Self {
            animation: tile.animation,
            scrap: Some(corner.extend(side).extend(side)),
            tint: rgb(index.map_or(tile.color.unwrap_or(def.color), |_| [u8::MAX; 4])),
        };
        Some((look, cutout))
    }

    /// The corner and size to show, as fractions of a texture of `pixels`.
    pub fn rectangle(&self, pixels: UVec2, age: f32, lifetime: f32) -> Vec4 {
        // A length below zero means that many loops in the particle's life.
        let loop_seconds = |length: f32, frames: f32| match length {
            ..0.0 => lifetime / -length + 0.1,
            _ => length * frames,
        };
        let (grid, size, seconds) = match self.animation {
            TileAnimation::None => return self.scrap.unwrap_or(Vec4::new(0.0, 0.0, 1.0, 1.0)),
            TileAnimation::Vertical {
                aspect_w,
                aspect_h,
                length,
            } => {
                let height = pixels.x * u32::from(aspect_h) / u32::from(aspect_w.max(1));
                let height = height.min(pixels.y).max(1);
                let size = Vec2::new(1.0, height as f32 / pixels.y as f32);
                (
                    UVec2::new(1, pixels.y / height),
                    size,
                    loop_seconds(length, 1.0),
                )
            }
            TileAnimation::Sheet {
                frames_w,
                frames_h,
                frame_length,
            } => {
                let grid = UVec2::new(frames_w.into(), frames_h.into()).max(UVec2::ONE);
                let seconds = loop_seconds(frame_length, grid.element_product() as f32);
                (grid, grid.as_vec2().recip(), seconds)
            }
        };
        let scale = size.extend(size.x).extend(size.y);
        if let Some(scrap) = self.scrap {
            return scrap * scale;
        }
        let frame = ((age / seconds).fract() * grid.element_product() as f32) as u32;
        Vec4::new((frame % grid.x) as f32, (frame / grid.x) as f32, 1.0, 1.0) * scale
    }
}
