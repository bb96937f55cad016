//! Events on their way to an owner who may be slow to take them.

use std::collections::VecDeque;

use crossbeam_channel::{Sender, TrySendError};
use glam::IVec3;
use overseer_world::{BLOCK_VOLUME, ItemStack, Particle, Update};

use crate::{Event, Failure};

/// The most that untaken events may weigh: minutes of play on a busy server.
const MAX_BYTES: usize = 128 << 20;
/// What an event costs beyond the packet it came in.
const EVENT_BYTES: usize = 256;

/// Holds what the channel has no room for, so that the connection never waits for the owner.
#[derive(Debug)]
pub(crate) struct Outbox {
    channel: Sender<Event>,
    waiting: VecDeque<Event>,
    /// The weights of the events in the channel, then of those waiting.
    weights: VecDeque<usize>,
    bytes: usize,
}

impl Outbox {
    pub fn new(channel: Sender<Event>) -> Self {
        Self {
            channel,
            waiting: VecDeque::new(),
            weights: VecDeque::new(),
            bytes: 0,
        }
    }

    /// Adds an event that took `packet_bytes` on the wire.
    pub fn push(&mut self, event: Event, packet_bytes: usize) {
        let inflated = match &event {
            Event::World(Update::Block(_, block)) => {
                BLOCK_VOLUME + size_of_val(block.palette()) + block.meta_bytes()
            }
            Event::World(Update::Meta(_, meta)) => meta.bytes(),
            // Six bytes on the wire make an empty slot.
            Event::World(Update::Inventory(_) | Update::Detached(..)) => {
                packet_bytes / 6 * size_of::<ItemStack>()
            }
            Event::World(Update::Particles(_)) => size_of::<Particle>(),
            Event::MediaAdded { data, .. } | Event::SoundFetched { data, .. } => data.len(),
            _ => 0,
        };
        let weight = EVENT_BYTES + packet_bytes + inflated;
        self.bytes += weight;
        self.weights.push_back(weight);
        self.waiting.push_back(event);
    }

    /// Hands over what fits, and returns the blocks among it. The server hears of a block only
    /// then, and it sends few ahead, so a slow owner slows the map down.
    pub fn deliver(&mut self) -> Result<Vec<IVec3>, Failure> {
        let mut blocks = Vec::new();
        while let Some(event) = self.waiting.pop_front() {
            let block = block_position(&event);
            if let Err(TrySendError::Full(event)) = self.channel.try_send(event) {
                self.waiting.push_front(event);
                break;
            }
            blocks.extend(block);
        }
        let taken = self
            .weights
            .len()
            .saturating_sub(self.waiting.len() + self.channel.len());
        self.bytes -= self.weights.drain(..taken).sum::<usize>();
        if self.bytes > MAX_BYTES {
            return Err(Failure::Overloaded);
        }
        Ok(blocks)
    }

    /// Hands over everything, waiting for the owner to take it or to go away.
    pub fn finish(self, last: Event) {
        for event in self.waiting.into_iter().chain([last]) {
            if self.channel.send(event).is_err() {
                return;
            }
        }
    }
}

fn block_position(event: &Event) -> Option<IVec3> {
    match event {
        Event::World(Update::Block(position, _)) => Some(*position),
        _ => None,
    }
}
