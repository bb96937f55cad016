//! B3D's basic values, read with bounds checks.

use glam::{Quat, Vec3};

use crate::model::ModelError;
use crate::model::builder::{NOT_FINITE, rotation};

/// The unread part of one chunk.
pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn has_more(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], ModelError> {
        self.0.split_off(..count).ok_or(ModelError::Truncated)
    }

    fn word(&mut self) -> Result<[u8; 4], ModelError> {
        let (word, rest) = self.0.split_first_chunk().ok_or(ModelError::Truncated)?;
        self.0 = rest;
        Ok(*word)
    }

    /// The next chunk's tag and contents.
    pub fn chunk(&mut self) -> Result<([u8; 4], Cursor<'a>), ModelError> {
        let (tag, length) = (self.word()?, self.count()?);
        Ok((tag, Cursor(self.bytes(length)?)))
    }

    pub fn int(&mut self) -> Result<i32, ModelError> {
        self.word().map(i32::from_le_bytes)
    }

    pub fn count(&mut self) -> Result<usize, ModelError> {
        usize::try_from(self.int()?).map_err(|_| ModelError::Damaged("a size or index is negative"))
    }

    pub fn any_float(&mut self) -> Result<f32, ModelError> {
        self.word().map(f32::from_le_bytes)
    }

    pub fn float(&mut self) -> Result<f32, ModelError> {
        Some(self.any_float()?)
            .filter(|value| value.is_finite())
            .ok_or(NOT_FINITE)
    }

    pub fn vector(&mut self) -> Result<Vec3, ModelError> {
        Ok(Vec3::new(self.float()?, self.float()?, self.float()?))
    }

    /// B3D puts w first, and its quaternions turn the opposite way to glam's.
    pub fn rotation(&mut self) -> Result<Quat, ModelError> {
        let (w, axis) = (self.float()?, self.vector()?);
        Ok(rotation([-axis.x, -axis.y, -axis.z, w]))
    }

    pub fn name(&mut self) -> Result<String, ModelError> {
        let length = self
            .0
            .iter()
            .position(|&byte| byte == 0)
            .ok_or(ModelError::Truncated)?;
        Ok(String::from_utf8_lossy(&self.bytes(length + 1)?[..length]).into_owned())
    }
}
