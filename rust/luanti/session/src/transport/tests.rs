use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::datagram::Piece;
use super::*;

const TIMEOUT: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(20);

/// Two transports on a link that loses, repeats and reorders datagrams.
struct Link {
    ends: [Transport; 2],
    received: [Vec<Vec<u8>>; 2],
    /// When each datagram arrives, and at which end.
    travelling: Vec<(Instant, usize, Vec<u8>)>,
    now: Instant,
    random: StdRng,
    loss: f64,
    delay_ms: std::ops::Range<u64>,
    sent: usize,
}

impl Link {
    fn new(seed: u64, loss: f64, delay_ms: std::ops::Range<u64>) -> Self {
        let now = Instant::now();
        let ends = [(); 2].map(|()| Transport::new(TIMEOUT, now));
        Self {
            ends,
            received: Default::default(),
            travelling: Vec::new(),
            now,
            random: StdRng::seed_from_u64(seed),
            loss,
            delay_ms,
            sent: 0,
        }
    }

    fn tick(&mut self) {
        self.now += TICK;
        for (_, to, datagram) in self.travelling.extract_if(.., |(due, ..)| *due <= self.now) {
            self.ends[to].handle_datagram(&datagram, self.now);
        }
        for (from, end) in self.ends.iter_mut().enumerate() {
            assert_eq!(end.end(self.now), None);
            self.received[from].extend(std::iter::from_fn(|| end.poll_message()));
            for datagram in end.poll_transmit(self.now) {
                assert!(datagram.len() <= 512);
                self.sent += usize::from(from == 0);
                let copies = usize::from(!self.random.random_bool(self.loss))
                    + usize::from(self.random.random_bool(self.loss / 2.0));
                for _ in 0..copies {
                    let delay =
                        Duration::from_millis(self.random.random_range(self.delay_ms.clone()));
                    self.travelling
                        .push((self.now + delay, 1 - from, datagram.clone()));
                }
            }
        }
    }

    fn run_until_received(&mut self, counts: [usize; 2]) {
        let deadline = self.now + Duration::from_secs(3600);
        while self.received[0].len() < counts[0] || self.received[1].len() < counts[1] {
            assert!(self.now < deadline, "messages are missing");
            self.tick();
        }
    }
}

fn lone() -> (Transport, Instant) {
    let now = Instant::now();
    (Transport::new(TIMEOUT, now), now)
}

fn piece(message: u16, count: u16, index: u16, length: usize) -> Body {
    Body::Piece(Piece {
        message,
        count,
        index,
        data: vec![7; length],
    })
}

#[test]
fn messages_arrive_once_and_in_order_on_a_bad_link() {
    for seed in 0..8 {
        let mut link = Link::new(seed, 0.15, 10..120);
        let mut sent = [Vec::new(), Vec::new()];
        for number in 0..300 {
            let (from, channel) = (number % 2, number % 3);
            let lengths = [2, 60, PIECE_SIZE, PIECE_SIZE + 1, 2 * PIECE_SIZE, 9000];
            let mut message = vec![0; lengths[link.random.random_range(0..lengths.len())]];
            link.random.fill(&mut message[..]);
            message[0] = channel as u8;
            sent[from].push(message.clone());
            link.ends[from].send(channel, true, message);
        }
        link.run_until_received([150, 150]);
        (0..200).for_each(|_| link.tick());
        for (sent, received) in sent.iter_mut().zip(link.received.iter_mut().rev()) {
            // Order holds within a channel only, and this sort is stable.
            sent.sort_by_key(|message| message[0]);
            received.sort_by_key(|message| message[0]);
            assert!(sent == received, "seed {seed}");
        }
    }
}

#[test]
fn order_survives_every_sequence_number_being_used() {
    let mut link = Link::new(1, 0.02, 5..40);
    let sent: Vec<_> = (0..70_000_u32)
        .map(|number| number.to_be_bytes().to_vec())
        .collect();
    sent.iter()
        .for_each(|message| link.ends[0].send(1, true, message.clone()));
    link.run_until_received([0, sent.len()]);
    assert!(link.received[1] == sent);
}

#[test]
fn a_slow_clean_link_gets_a_wide_window_and_few_resends() {
    let mut link = Link::new(2, 0.0, 400..401);
    let start = link.now;
    link.ends[0].send(1, true, vec![0; 4000 * PIECE_SIZE]);
    link.run_until_received([0, 1]);
    assert!(link.sent < 4300, "{} datagrams", link.sent);
    // At its first width, the window would take 50 simulated seconds.
    assert!(link.now - start < Duration::from_secs(15));
}

#[test]
fn pings_keep_an_idle_link_up() {
    let mut link = Link::new(3, 0.2, 10..50);
    (0..6000).for_each(|_| link.tick());
    assert_eq!(link.ends[0].end(link.now), None);
}

#[test]
fn silence_times_out_and_junk_does_not_count_as_an_answer() {
    let (mut transport, start) = lone();
    let mut bad_channel = Body::Ping.encode(1, 0, None);
    bad_channel[6] = 3;
    for junk in [
        &[][..],
        &[1],
        &[0xff; 100],
        &bad_channel,
        &Body::Ack(1).encode(1, 0, None)[..9],
    ] {
        transport.handle_datagram(junk, start + TIMEOUT / 2);
    }
    assert!(!transport.answered());
    assert_eq!(transport.end(start + TIMEOUT - TICK), None);
    assert_eq!(transport.end(start + TIMEOUT), Some(End::TimedOut));
}

#[test]
fn a_peer_that_talks_but_never_acks_times_out() {
    let (mut transport, start) = lone();
    transport.poll_transmit(start);
    transport.handle_datagram(&Body::Ping.encode(1, 0, None), start + TIMEOUT);
    assert_eq!(transport.end(start + TIMEOUT), Some(End::TimedOut));
}

#[test]
fn the_opening_has_the_engines_bytes_and_a_resend_carries_the_new_peer_id() {
    let (mut transport, start) = lone();
    assert_eq!(
        transport.poll_transmit(start),
        [b"\x4f\x45\x74\x03\0\0\0\x03\xff\xdc\0\x02"]
    );
    transport.handle_datagram(b"\x4f\x45\x74\x03\0\x01\0\x03\xff\xdc\0\x01\x12\x34", start);
    let resend_and_ack = [
        &b"\x4f\x45\x74\x03\x12\x34\0\x03\xff\xdc\0\x02"[..],
        b"\x4f\x45\x74\x03\x12\x34\0\0\0\xff\xdc",
    ];
    assert_eq!(
        transport.poll_transmit(start + Duration::from_millis(600)),
        resend_and_ack
    );
}

#[test]
fn a_datagram_too_far_ahead_gets_no_ack() {
    let (mut transport, now) = lone();
    transport.poll_transmit(now);
    for (ahead, acks) in [(4095, 1), (4096, 0)] {
        transport.handle_datagram(
            &Body::Ping.encode(1, 0, Some(FIRST_SEQUENCE.wrapping_add(ahead))),
            now,
        );
        assert_eq!(transport.poll_transmit(now).len(), acks);
    }
}

#[test]
fn unfinished_reliable_messages_end_the_connection_at_either_limit() {
    for (messages, pieces, length) in [(65, 1, 1), (2, 30_000, 1400)] {
        let (mut transport, now) = lone();
        let bodies = (0..messages).flat_map(|message| {
            (0..pieces).map(move |index| piece(message, u16::MAX, index, length))
        });
        for (number, body) in (0..=u16::MAX).zip(bodies) {
            transport.handle_datagram(
                &body.encode(1, 0, Some(FIRST_SEQUENCE.wrapping_add(number))),
                now,
            );
        }
        assert_eq!(transport.end(now), Some(End::Overflow));
    }
}

#[test]
fn unfinished_unreliable_messages_are_capped_and_expire() {
    let (mut transport, start) = lone();
    for message in 0..1000 {
        transport.handle_datagram(&piece(message, 2, 0, 10).encode(1, 0, None), start);
    }
    let mut complete = |now| {
        transport.poll_transmit(now);
        for index in [1, 1, 5, 0] {
            transport.handle_datagram(&piece(5000, 2, index, 3).encode(1, 0, None), now);
        }
        transport.poll_message()
    };
    assert_eq!(complete(start), None);
    assert_eq!(complete(start + UNRELIABLE_PIECE_LIFE), Some(vec![7; 6]));
}

#[test]
fn garbage_on_one_channel_leaves_the_others_working() {
    let (mut transport, now) = lone();
    let mut random = StdRng::seed_from_u64(4);
    for _ in 0..50_000 {
        let mut datagram = Body::Ping.encode(1, 0, None)[..7].to_vec();
        datagram.extend(
            (0..random.random_range(0..14))
                .map(|_| [0, 1, 2, 3, 0xdc, 0xff][random.random_range(0..6)]),
        );
        transport.handle_datagram(&datagram, now);
    }
    transport.handle_datagram(
        &Body::Whole(b"still here".to_vec()).encode(1, 1, Some(FIRST_SEQUENCE)),
        now,
    );
    assert_eq!(
        std::iter::from_fn(|| transport.poll_message())
            .last()
            .unwrap(),
        b"still here"
    );
}
