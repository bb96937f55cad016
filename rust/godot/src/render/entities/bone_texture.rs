//! One texture with the bones of every actor.
//!
//! The actor shaders move vertices themselves. A frame therefore costs one upload, where Godot's
//! skeletons would cost an upload and a compute pass for each actor.

use glam::Affine3A;
use godot::classes::ImageTexture;
use godot::classes::image::Format;
use godot::prelude::*;

use crate::axes;
use crate::frame::resources;

/// Bones in a row of the texture. Each takes three texels.
const ROW: usize = 256;
const BONE_BYTES: usize = size_of::<[[f32; 4]; 3]>();
/// For all actors together.
pub const MAX_BONES: usize = 1 << 16;

pub struct BoneTexture {
    pub texture: Gd<ImageTexture>,
    bytes: Vec<u8>,
    taken: usize,
    changed: bool,
}

impl BoneTexture {
    pub fn new() -> Self {
        Self {
            texture: ImageTexture::new_gd(),
            bytes: Vec::new(),
            taken: 0,
            changed: false,
        }
    }

    /// The first of `count` places, for this frame. An actor that gets the places that it had in
    /// the last frame finds its bones still there.
    pub fn take(&mut self, count: usize) -> Option<usize> {
        let (first, end) = (self.taken, self.taken + count);
        if end > MAX_BONES {
            return None;
        }
        if end * BONE_BYTES > self.bytes.len() {
            let places = end.next_power_of_two().max(ROW);
            self.bytes.resize(places * BONE_BYTES, 0);
        }
        self.taken = end;
        Some(first)
    }

    pub fn write(&mut self, first: usize, matrices: impl Iterator<Item = Affine3A>) {
        let places = self.bytes[first * BONE_BYTES..].chunks_exact_mut(BONE_BYTES);
        for (place, matrix) in places.zip(matrices) {
            let Transform3D { basis, origin } = axes::transform(matrix.into());
            let [a, b, c] = basis.rows;
            let numbers = [
                a.x, a.y, a.z, origin.x, b.x, b.y, b.z, origin.y, c.x, c.y, c.z, origin.z,
            ];
            place.copy_from_slice(numbers.map(f32::to_ne_bytes).as_flattened());
        }
        self.changed = true;
    }

    /// Ends the frame.
    pub fn upload(&mut self) {
        self.taken = 0;
        let rows = self.bytes.len() / BONE_BYTES / ROW;
        if std::mem::take(&mut self.changed)
            && let Some(image) =
                resources::image((ROW * 3, rows), false, Format::RGBAF, &self.bytes)
        {
            match self.texture.get_height() == rows as i32 {
                true => self.texture.update(&image),
                false => self.texture.set_image(&image),
            }
        }
    }
}
