//! A datagram: a flag byte, a length as a QUIC varint, and records end to end.

use wtransport::VarInt;
use wtransport::proto::bytes::{BytesReader, BytesWriter};

use crate::record::Record;

/// A twelfth would not fit the 1,200 bytes that every QUIC path carries.
pub const MAX_RECORDS: usize = 11;

/// Each is its flag byte: the channel's number, and a low bit for unreliable.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Channel {
    /// From the zone.
    Interest = 2 << 1 | 1,
    /// To the zone.
    Player = 3 << 1 | 1,
}

/// Frames up to [`MAX_RECORDS`].
pub fn write(channel: Channel, records: &[Record]) -> Vec<u8> {
    let length = records.len() * Record::SIZE;
    let mut bytes = Vec::with_capacity(3 + length);
    bytes.push(channel as u8);
    // A vector has no end to run into.
    let _ = bytes.put_varint(VarInt::from_u32(length as u32));
    records.iter().for_each(|record| record.write(&mut bytes));
    bytes
}

/// The whole records of a datagram. There are none if it is of another channel, or not as long as
/// it says.
pub fn read(channel: Channel, datagram: &[u8]) -> impl Iterator<Item = Record> {
    let body = datagram
        .strip_prefix(&[channel as u8])
        .and_then(|mut rest| {
            let length = rest.get_varint()?.into_inner();
            (length == rest.len() as u64).then_some(rest)
        });
    body.unwrap_or_default()
        .as_chunks()
        .0
        .iter()
        .map(Record::read)
}
