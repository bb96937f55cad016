//! The list of media, the files, and files that are added during play.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::reader::{Malformed, Reader, Result};
use super::{Packet, inflate};
use crate::media::cache::Hash;
use crate::protocol::{VERSIONS, since};
use crate::transport::MAX_MESSAGE;

/// Room for the most files there can be, with long names.
const MAX_NAME_BYTES: usize = 16 << 20;

/// A file that the server adds during play.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MediaPush {
    pub name: String,
    pub hash: Hash,
    /// Whether it is worth keeping for another visit.
    pub cache: bool,
    /// To give back once we have it.
    pub token: u32,
}

pub(super) fn list(reader: &mut Reader<'_>) -> Result<Packet> {
    let files = if reader.version >= since::ZSTD {
        let table = inflate::long_part(reader, MAX_NAME_BYTES)?;
        let mut names = reader.over(&table);
        let lengths: Vec<_> = (0..count(&mut names)?)
            .map(|_| names.u16())
            .collect::<Result<_>>()?;
        let entry = |length: u16| {
            let name = String::from_utf8_lossy(names.take(length.into())?).into_owned();
            let hash = hash(&name, reader.take(size_of::<Hash>())?)?;
            Ok((name, hash))
        };
        lengths.into_iter().map(entry).collect::<Result<_>>()?
    } else {
        reader.list(|reader| {
            let name = reader.text()?;
            let bytes = STANDARD_NO_PAD.decode(reader.text()?.trim_end_matches('='));
            let hash = hash(&name, &bytes.unwrap_or_default())?;
            Ok((name, hash))
        })?
    };
    Ok(Packet::MediaList {
        files,
        remotes: reader.text()?,
    })
}

pub(super) fn files(reader: &mut Reader<'_>) -> Result<Packet> {
    let (bunches, bunch) = (reader.u16()?, reader.u16()?);
    let (mut files, mut room) = (Vec::new(), MAX_MESSAGE);
    for _ in 0..count(reader)? {
        let name = reader.text()?;
        let data = if reader.version >= since::ZSTD {
            inflate::long_part(reader, room)?
        } else {
            reader.long_part()?.rest.to_vec()
        };
        room = room.saturating_sub(data.len());
        files.push((name, data));
    }
    Ok(Packet::MediaFiles {
        files,
        last: bunch.wrapping_add(1) == bunches,
    })
}

pub(super) fn push(reader: &mut Reader<'_>) -> Result<Packet> {
    let (bytes, name) = (reader.part()?.rest, reader.text()?);
    Ok(Packet::MediaPush(MediaPush {
        hash: hash(&name, bytes)?,
        name,
        // Luanti 5.11 sends the opposite by mistake.
        cache: reader.bool()? != (reader.version == *VERSIONS.start()),
        token: reader.u32()?,
    }))
}

fn count(reader: &mut Reader<'_>) -> Result<u16> {
    u16::try_from(reader.u32()?)
        .map_err(|_| Malformed("it holds more than 65,535 files".to_owned()))
}

fn hash(name: &str, bytes: &[u8]) -> Result<Hash> {
    Hash::try_from(bytes).map_err(|_| Malformed(format!("{name:?} has no SHA-1 hash")))
}
