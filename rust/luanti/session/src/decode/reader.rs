//! Reading values out of a packet.

use glam::{IVec2, IVec3, Vec2, Vec3};
use luanti_protocol::CommandDirection;
use luanti_protocol::types::{ProtocolContext, v3f, v3s16};
use luanti_protocol::wire::deser::{Deserialize, Deserializer};
pub(super) use overseer_world::finite;
use overseer_world::{Aabb, Node, Pointable, Rgba, TileAnimation};

use crate::protocol::{MAP_FORMAT, UNITS_PER_NODE};

/// Why some bytes could not be decoded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Malformed(pub String);

impl From<std::io::Error> for Malformed {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

pub(super) type Result<T> = std::result::Result<T, Malformed>;

/// A length from the wire, in nodes.
pub(super) fn in_nodes(vector: v3f) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z).map(finite) / UNITS_PER_NODE
}

pub(super) fn grid_position(vector: v3s16) -> IVec3 {
    IVec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

/// The unread rest of a packet, and the protocol version it is in.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    pub version: u16,
}

impl<'a> Reader<'a> {
    /// A value that `luanti-protocol` decodes correctly.
    pub fn codec<T: Deserialize<Output = T>>(&mut self) -> Result<T> {
        let context = ProtocolContext {
            dir: CommandDirection::ToClient,
            protocol_version: self.version,
            ser_fmt: MAP_FORMAT,
        };
        let mut deserializer = Deserializer::new(context, self.rest);
        let value =
            T::deserialize(&mut deserializer).map_err(|error| Malformed(format!("{error:#}")))?;
        self.rest = deserializer.data;
        Ok(value)
    }

    /// Reads other bytes in the same version.
    pub fn over<'b>(&self, rest: &'b [u8]) -> Reader<'b> {
        let version = self.version;
        Reader { rest, version }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest
            .split_off(..count)
            .ok_or_else(|| Malformed("it ends too early".to_owned()))
    }

    /// A field that older servers leave off the end.
    pub fn newer<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.rest.is_empty() {
            Ok(None)
        } else {
            read(self).map(Some)
        }
    }

    /// A field after a byte that says whether it is there.
    pub fn flagged<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// Checks a format's version byte, or a count that never varies.
    pub fn expect(&mut self, what: &str, known: impl std::ops::RangeBounds<u8>) -> Result<()> {
        let found = self.u8()?;
        if known.contains(&found) {
            Ok(())
        } else {
            Err(Malformed(format!("{what} {found} is not supported")))
        }
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.codec()
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.codec()
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.codec()
    }

    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    pub fn f32(&mut self) -> Result<f32> {
        self.codec().map(finite)
    }

    pub fn vec2(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.f32()?, self.f32()?))
    }

    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    /// A length in the engine's units, as nodes.
    pub fn nodes(&mut self) -> Result<Vec3> {
        self.codec().map(in_nodes)
    }

    pub fn cell(&mut self) -> Result<IVec2> {
        Ok(IVec2::new(
            self.codec::<i16>()?.into(),
            self.codec::<i16>()?.into(),
        ))
    }

    /// Two corners, each read by `corner`.
    pub fn aabb(&mut self, corner: fn(&mut Self) -> Result<Vec3>) -> Result<Aabb> {
        Ok(Aabb::new(corner(self)?, corner(self)?))
    }

    pub fn rgb(&mut self) -> Result<Rgba> {
        Ok([self.u8()?, self.u8()?, self.u8()?, 255])
    }

    pub fn argb(&mut self) -> Result<Rgba> {
        Ok(self.u32()?.rotate_left(8).to_be_bytes())
    }

    pub fn node(&mut self) -> Result<Node> {
        Ok(Node {
            content: self.u16()?,
            param1: self.u8()?,
            param2: self.u8()?,
        })
    }

    /// One byte that picks from `choices`. A value from a newer server gives `other`.
    pub fn choice<T: Copy>(&mut self, choices: &[T], other: T) -> Result<T> {
        Ok(choices
            .get(usize::from(self.u8()?))
            .copied()
            .unwrap_or(other))
    }

    pub fn pointable(&mut self) -> Result<Pointable> {
        self.choice(
            &[Pointable::No, Pointable::Yes, Pointable::Blocking],
            Pointable::Yes,
        )
    }

    pub fn animation(&mut self) -> Result<TileAnimation> {
        Ok(match self.u8()? {
            1 => TileAnimation::Vertical {
                aspect_w: self.u16()?,
                aspect_h: self.u16()?,
                length: self.f32()?,
            },
            2 => TileAnimation::Sheet {
                frames_w: self.u8()?,
                frames_h: self.u8()?,
                frame_length: self.f32()?,
            },
            _ => TileAnimation::None,
        })
    }

    /// A part with a 16-bit length before it.
    pub fn part(&mut self) -> Result<Self> {
        let length = self.u16()?;
        Ok(Self {
            rest: self.take(length.into())?,
            ..*self
        })
    }

    /// A part with a 32-bit length before it.
    pub fn long_part(&mut self) -> Result<Self> {
        let length = self.u32()?;
        Ok(Self {
            rest: self.take(length as usize)?,
            ..*self
        })
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.part()?.rest).into_owned())
    }

    pub fn long_text(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.long_part()?.rest).into_owned())
    }

    pub fn wide_text(&mut self) -> Result<String> {
        Ok(String::from_utf16_lossy(&self.list(Self::u16)?))
    }

    /// Items with a 16-bit count before them.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| read(self)).collect()
    }

    pub fn array<T: Default, const N: usize>(
        &mut self,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut items = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = read(self)?;
        }
        Ok(items)
    }

    /// Names with ratings.
    pub fn groups<T: FromIterator<(String, i16)>>(&mut self) -> Result<T> {
        (0..self.u16()?)
            .map(|_| Ok((self.text()?, self.codec()?)))
            .collect()
    }
}
