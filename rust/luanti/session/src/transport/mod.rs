//! Luanti's reliable UDP, apart from any socket or clock.

mod assembler;
mod datagram;
mod receiver;
mod sender;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use assembler::Assembler;
use datagram::{Body, CHANNELS, Datagram, PIECE_SIZE};
use receiver::Receiver;
use sender::{RoundTrip, Sender};

/// Where the engine starts counting, just short of the wrap.
const FIRST_SEQUENCE: u16 = 65_500;
/// The longest message that 65,535 pieces can carry.
pub(crate) const MAX_MESSAGE: usize = PIECE_SIZE * u16::MAX as usize;
/// Frequent, because only sending shows that the server's port has closed.
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// Room for the longest message and a long one on another channel.
const MAX_RELIABLE_PIECES: usize = 64 << 20;
const MAX_UNRELIABLE_PIECES: usize = 4 << 20;
/// A lost piece of an unreliable message never comes.
const UNRELIABLE_PIECE_LIFE: Duration = Duration::from_secs(5);

/// Why a transport can carry no more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// The peer said goodbye.
    Goodbye,
    /// The peer sent nothing, or acked nothing, for the whole timeout.
    TimedOut,
    /// The peer's unfinished reliable messages went over the limit.
    Overflow,
}

/// One end of a connection with three ordered channels.
///
/// Give it each datagram that arrives with `handle_datagram` and each message to go with `send`.
/// After either, and every few milliseconds, call `poll_message`, `poll_transmit` and `end`.
#[derive(Debug)]
pub(crate) struct Transport {
    peer_id: u16,
    senders: [Sender; CHANNELS],
    receivers: [Receiver; CHANNELS],
    round_trip: RoundTrip,
    reliable_pieces: Assembler,
    unreliable_pieces: Assembler,
    /// Acks and unreliable messages, with their channels.
    unreliable: Vec<(usize, Body)>,
    messages: VecDeque<Vec<u8>>,
    timeout: Duration,
    answered: bool,
    last_heard: Instant,
    last_piece: Instant,
    next_ping: Instant,
    end: Option<End>,
}

impl Transport {
    /// The first ping is due at once. It makes a server give this end its peer id.
    pub fn new(timeout: Duration, now: Instant) -> Self {
        Self {
            peer_id: 0,
            senders: Default::default(),
            receivers: Default::default(),
            round_trip: RoundTrip::default(),
            reliable_pieces: Assembler::new(MAX_RELIABLE_PIECES),
            unreliable_pieces: Assembler::new(MAX_UNRELIABLE_PIECES),
            unreliable: Vec::new(),
            messages: VecDeque::new(),
            timeout,
            answered: false,
            last_heard: now,
            last_piece: now,
            next_ping: now,
            end: None,
        }
    }

    /// Queues a message of at most [`MAX_MESSAGE`] bytes. One that needs splitting goes reliably.
    pub fn send(&mut self, channel: usize, reliable: bool, message: Vec<u8>) {
        if message.len() > PIECE_SIZE {
            self.senders[channel].push_split(&message);
        } else if reliable {
            self.senders[channel].push(Body::Whole(message));
        } else {
            self.unreliable.push((channel, Body::Whole(message)));
        }
    }

    /// Takes a datagram from the peer. Junk is ignored.
    pub fn handle_datagram(&mut self, bytes: &[u8], now: Instant) {
        let Some(Datagram {
            channel,
            sequence,
            body,
        }) = Datagram::parse(bytes)
        else {
            return;
        };
        self.answered = true;
        self.last_heard = now;
        if let Some(sequence) = sequence {
            if self.receivers[channel].accept(sequence, body) {
                self.unreliable.push((channel, Body::Ack(sequence)));
            }
            while let Some(body) = self.receivers[channel].poll() {
                self.handle_body(channel, body, true, now);
            }
        } else if let Some(body) = body {
            self.handle_body(channel, body, false, now);
        }
    }

    fn handle_body(&mut self, channel: usize, body: Body, reliable: bool, now: Instant) {
        match body {
            Body::Ack(sequence) => {
                self.senders[channel].handle_ack(sequence, now, &mut self.round_trip)
            }
            Body::SetPeerId(id) if self.peer_id == 0 => self.peer_id = id,
            Body::SetPeerId(_) | Body::Ping => {}
            Body::Goodbye => self.end = Some(End::Goodbye),
            Body::Whole(message) => self.messages.push_back(message),
            Body::Piece(piece) if reliable => {
                self.last_piece = now;
                match self.reliable_pieces.add(channel, piece, now) {
                    Ok(message) => self.messages.extend(message),
                    // The piece has been acked, so going on would lose its message silently.
                    Err(assembler::ReassemblyOverflow) => self.end = Some(End::Overflow),
                }
            }
            Body::Piece(piece) => self.messages.extend(
                self.unreliable_pieces
                    .add(channel, piece, now)
                    .ok()
                    .flatten(),
            ),
        }
    }

    /// The next whole message from the peer.
    pub fn poll_message(&mut self) -> Option<Vec<u8>> {
        self.messages.pop_front()
    }

    /// The datagrams to send now.
    pub fn poll_transmit(&mut self, now: Instant) -> Vec<Vec<u8>> {
        self.unreliable_pieces.expire(now, UNRELIABLE_PIECE_LIFE);
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL.min(self.timeout / 4);
            self.senders[0].push(Body::Ping);
        }
        let mut datagrams = Vec::new();
        for (channel, sender) in self.senders.iter_mut().enumerate() {
            sender.poll(now, &self.round_trip, |sequence, body| {
                datagrams.push(body.encode(self.peer_id, channel, Some(sequence)));
            });
        }
        let unreliable = self.unreliable.drain(..);
        datagrams
            .extend(unreliable.map(|(channel, body)| body.encode(self.peer_id, channel, None)));
        datagrams
    }

    /// The datagram that tells the peer we have gone.
    pub fn goodbye(&self) -> Vec<u8> {
        Body::Goodbye.encode(self.peer_id, 0, None)
    }

    /// Why the connection is over, if it is.
    pub fn end(&self, now: Instant) -> Option<End> {
        let waiting_since = self
            .senders
            .iter()
            .filter_map(Sender::waiting_since)
            .fold(self.last_heard, Instant::min);
        self.end
            .or((now - waiting_since >= self.timeout).then_some(End::TimedOut))
    }

    /// Whether the peer has ever sent anything.
    pub fn answered(&self) -> bool {
        self.answered
    }

    /// When a long message last grew. A slow download is not a stall.
    pub fn last_piece(&self) -> Instant {
        self.last_piece
    }

    /// Reliable datagrams that are not known to have arrived.
    pub fn backlog(&self) -> usize {
        self.senders.iter().map(Sender::backlog).sum()
    }
}
