//! The costly half of receiving: reassembly, parsing, validation and composing, for any thread.

use std::sync::Arc;
use std::time::Duration;

use crate::fault::{Fault, PartError, TileError};
use crate::reassembly::Assembler;
use crate::tiles::{ComposeJob, ComposedLayer, Reader, TileUpdate};
use crate::wire::{self, Incoming, Message};

/// A message that [`ChannelClient::handle_message`](crate::ChannelClient::handle_message) has admitted, or work
/// from [`ChannelClient::poll_packet`](crate::ChannelClient::poll_packet).
#[derive(Debug)]
pub struct Packet {
    pub(crate) slot: QueueSlot,
    pub(crate) job: Job,
}

#[derive(Debug)]
pub(crate) enum Job {
    Read {
        received: Duration,
        /// The `seq` of the latest `view` when this arrived.
        seq: i64,
        bytes: Vec<u8>,
    },
    Compose(ComposeJob),
}

/// A decoded [`Packet`], for [`ChannelClient::handle_decoded`](crate::ChannelClient::handle_decoded).
#[derive(Debug)]
pub struct Decoded {
    pub(crate) slot: QueueSlot,
    pub(crate) outcome: Outcome,
}

/// Holds a place in the client's queue until it is dropped.
#[derive(Debug)]
pub(crate) struct QueueSlot {
    pub opening: u64,
    pub _place: Arc<()>,
}

#[derive(Debug)]
pub(crate) enum Outcome {
    /// A whole version 1 message. Even a faulty one shows that the server is alive.
    Complete(Result<Message, Fault>),
    /// Nothing to act on: another version, a lone part, or something unreadable.
    Nothing(Option<Fault>),
    Tiles(Result<TileUpdate, TileError>),
    Composed(ComposedLayer),
}

/// Turns each [`Packet`] into a [`Decoded`]. Keep one for each client, and feed it in order.
#[derive(Debug, Default)]
pub struct Decoder {
    opening: u64,
    seq: i64,
    parts: Assembler,
    tiles: Reader,
}

impl Decoder {
    /// A decoder with no unfinished messages.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decodes one packet. The last part of a large layer takes a few milliseconds.
    pub fn decode(&mut self, packet: Packet) -> Decoded {
        if self.opening != packet.slot.opening {
            self.opening = packet.slot.opening;
            (self.parts, self.tiles) = Default::default();
        }
        let outcome = match packet.job {
            Job::Read {
                received,
                seq,
                bytes,
            } => {
                if std::mem::replace(&mut self.seq, seq) != seq {
                    self.parts.discard_unfinished();
                }
                (self.read(received, &bytes)).unwrap_or_else(|fault| Outcome::Nothing(Some(fault)))
            }
            Job::Compose(compose_job) => Outcome::Composed(compose_job.compose()),
        };
        Decoded {
            slot: packet.slot,
            outcome,
        }
    }

    fn read(&mut self, received: Duration, bytes: &[u8]) -> Result<Outcome, Fault> {
        let part = match wire::parse(bytes)? {
            Incoming::OtherVersion => return Ok(Outcome::Nothing(None)),
            Incoming::Message(message) => return Ok(Outcome::Complete(message)),
            Incoming::Tiles(chunk) => return Ok(Outcome::Tiles(self.tiles.read(&chunk?))),
            Incoming::Part(part) => part?,
        };
        let Some(whole) = self.parts.add(received, &part)? else {
            return Ok(Outcome::Nothing(None));
        };
        match wire::parse(&whole)? {
            Incoming::OtherVersion => Ok(Outcome::Nothing(None)),
            Incoming::Message(
                message @ (Ok(Message::Layer(_) | Message::Hello(_) | Message::Other) | Err(_)),
            ) => Ok(Outcome::Complete(message)),
            Incoming::Message(_) | Incoming::Part(_) | Incoming::Tiles(_) => {
                Err(PartError::Contents.into())
            }
        }
    }
}
