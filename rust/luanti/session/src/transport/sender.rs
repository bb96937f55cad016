//! The sending half of one reliable channel.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::FIRST_SEQUENCE;
use super::datagram::{Body, PIECE_SIZE, Piece};

const MIN_WINDOW: usize = 32;
const MAX_WINDOW: usize = 1024;
const MIN_RESEND: Duration = Duration::from_millis(100);
const MAX_RESEND: Duration = Duration::from_secs(2);

/// How long an ack may take, learnt from the acks so far as in RFC 6298.
#[derive(Debug, Default)]
pub(super) struct RoundTrip {
    /// The smoothed time and its deviation.
    estimate: Option<(Duration, Duration)>,
    /// The longest that the last resent datagram's trip can have taken. Waiting this long until
    /// the next measurement lets one be made on a link that is slower than the estimate.
    bound: Duration,
}

impl RoundTrip {
    fn measure(&mut self, sample: Duration) {
        self.bound = Duration::ZERO;
        self.estimate = Some(match self.estimate {
            None => (sample, sample / 2),
            Some((mean, deviation)) => (
                (mean * 7 + sample) / 8,
                (deviation * 3 + mean.abs_diff(sample)) / 4,
            ),
        });
    }

    /// How long to wait after sending something for the `tries`th time.
    fn patience(&self, tries: u8) -> Duration {
        let first = self
            .estimate
            .map_or(Duration::from_millis(500), |(mean, deviation)| {
                mean + (deviation * 4).max(mean / 4)
            });
        first
            .max(MIN_RESEND)
            .max(self.bound * 5 / 4)
            .mul_f32(1.5_f32.powi(i32::from(tries.min(9)) - 1))
            .min(MAX_RESEND)
    }
}

#[derive(Debug)]
struct InFlight {
    body: Body,
    first_sent: Instant,
    last_sent: Instant,
    tries: u8,
}

#[derive(Debug)]
pub(super) struct Sender {
    waiting: VecDeque<Body>,
    /// From the oldest datagram without an ack onwards; `None` where the ack has come.
    in_flight: VecDeque<Option<InFlight>>,
    oldest_sequence: u16,
    next_message: u16,
    window: usize,
    last_loss: Option<Instant>,
}

impl Default for Sender {
    fn default() -> Self {
        Self {
            waiting: VecDeque::new(),
            in_flight: VecDeque::new(),
            oldest_sequence: FIRST_SEQUENCE,
            next_message: FIRST_SEQUENCE,
            window: 2 * MIN_WINDOW,
            last_loss: None,
        }
    }
}

impl Sender {
    pub fn push(&mut self, body: Body) {
        self.waiting.push_back(body);
    }

    /// Queues a message in pieces. The caller keeps it within 65,535 of them.
    pub fn push_split(&mut self, data: &[u8]) {
        let (message, count) = (self.next_message, data.len().div_ceil(PIECE_SIZE) as u16);
        self.next_message = message.wrapping_add(1);
        for (index, data) in (0..count).zip(data.chunks(PIECE_SIZE)) {
            self.push(Body::Piece(Piece {
                message,
                count,
                index,
                data: data.to_vec(),
            }));
        }
    }

    /// Datagrams that are unsent, or not known to have arrived.
    pub fn backlog(&self) -> usize {
        self.waiting.len() + self.in_flight.len()
    }

    /// When the oldest datagram without an ack was first sent.
    pub fn waiting_since(&self) -> Option<Instant> {
        Some(self.in_flight.front()?.as_ref()?.first_sent)
    }

    pub fn handle_ack(&mut self, sequence: u16, now: Instant, round_trip: &mut RoundTrip) {
        let place = usize::from(sequence.wrapping_sub(self.oldest_sequence));
        let Some(acked) = self.in_flight.get_mut(place).and_then(Option::take) else {
            return;
        };
        // After a resend there is no telling which copy the ack answers.
        if acked.tries == 1 {
            round_trip.measure(now - acked.last_sent);
            if !self.waiting.is_empty() {
                self.window = (self.window + 1).min(MAX_WINDOW);
            }
        } else {
            round_trip.bound = now - acked.first_sent;
        }
        while self.in_flight.pop_front_if(|slot| slot.is_none()).is_some() {
            self.oldest_sequence = self.oldest_sequence.wrapping_add(1);
        }
    }

    /// Hands `transmit` whatever is overdue, and as much that is new as the window allows.
    pub fn poll(
        &mut self,
        now: Instant,
        round_trip: &RoundTrip,
        mut transmit: impl FnMut(u16, &Body),
    ) {
        let sequence_at = |place: usize| self.oldest_sequence.wrapping_add(place as u16);
        for (place, slot) in self.in_flight.iter_mut().enumerate() {
            let Some(sent) = slot
                .as_mut()
                .filter(|sent| now - sent.last_sent >= round_trip.patience(sent.tries))
            else {
                continue;
            };
            // A burst of losses is one sign of a full link, not many.
            if self.last_loss.is_none_or(|loss| sent.first_sent > loss) {
                self.window = (self.window / 2).max(MIN_WINDOW);
                self.last_loss = Some(now);
            }
            sent.last_sent = now;
            sent.tries = sent.tries.saturating_add(1);
            transmit(sequence_at(place), &sent.body);
        }
        while self.in_flight.len() < self.window
            && let Some(body) = self.waiting.pop_front()
        {
            transmit(sequence_at(self.in_flight.len()), &body);
            self.in_flight.push_back(Some(InFlight {
                body,
                first_sent: now,
                last_sent: now,
                tries: 1,
            }));
        }
    }
}
