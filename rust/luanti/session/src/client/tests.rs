use crossbeam_channel::{Receiver, bounded};
use glam::Vec3;
use overseer_world::Body;

use super::*;
use crate::decode::samples::{self, Wire};
use crate::{PositionReport, State};

const CHAT: u16 = 0x32;
const CLIENT_READY: u16 = 0x43;
const GOT_BLOCKS: u16 = 0x24;
const POSITION: u16 = 0x23;

/// A client joined to a transport that stands in for the server, on a perfect link.
struct Pair<'a> {
    client: Client<'a>,
    server: Transport,
    events: Receiver<Event>,
    now: Instant,
    heard: Vec<Vec<u8>>,
}

/// Runs a test with room for `capacity` events in the owner's channel.
fn with_pair(capacity: usize, test: impl FnOnce(Pair<'_>)) {
    let (sender, events) = bounded(capacity);
    let (mut outbox, now) = (Outbox::new(sender), Instant::now());
    let config = Config::new("server", 30_000, "urist");
    test(Pair {
        client: Client::new(&config, [127, 0, 0, 1].into(), &mut outbox, now),
        server: Transport::new(config.timeout, now),
        events,
        now,
        heard: Vec::new(),
    });
}

impl Pair<'_> {
    fn run(&mut self, seconds: f32) -> Result<(), Failure> {
        for _ in 0..(seconds * 50.0) as u32 {
            self.now += Duration::from_millis(20);
            for datagram in self.server.poll_transmit(self.now) {
                self.client.handle_datagram(&datagram, self.now)?;
            }
            self.client.poll(self.now)?;
            for datagram in self.client.transport.poll_transmit(self.now) {
                self.server.handle_datagram(&datagram, self.now);
            }
            self.heard
                .extend(std::iter::from_fn(|| self.server.poll_message()));
        }
        Ok(())
    }

    fn tell(&mut self, wire: Wire) -> Result<(), Failure> {
        self.server.send(0, true, wire.0);
        self.run(0.1)
    }

    fn join(&mut self) {
        for wire in [
            samples::hello(47, 4),
            samples::accepted(),
            samples::node_defs(&[]),
            samples::media_list(&[]),
            samples::move_player([0.0; 3]),
        ] {
            self.tell(wire).unwrap();
        }
        assert_eq!(
            self.events.try_iter().last(),
            Some(Event::State(State::Playing))
        );
    }

    /// Takes the bodies of the packets with this opcode that the server has heard.
    fn take(&mut self, opcode: u16) -> Vec<Vec<u8>> {
        self.heard
            .extract_if(.., |packet| packet[..2] == opcode.to_be_bytes())
            .map(|packet| packet[2..].to_vec())
            .collect()
    }

    fn report(&mut self, position: Vec3) {
        self.client
            .handle_command(Command::Position(PositionReport::of(
                &Body {
                    position,
                    ..Body::default()
                },
                90.0,
                100.0,
            )));
    }

    /// The x of each reported position, in thousandths of a node.
    fn reported_x(&mut self) -> Vec<i32> {
        self.take(POSITION)
            .iter()
            .map(|body| i32::from_be_bytes(*body.first_chunk().unwrap()))
            .collect()
    }
}

#[test]
fn early_commands_wait_for_the_game_but_early_positions_are_void() {
    with_pair(64, |mut pair| {
        pair.client.handle_command(Command::Chat("hi".into()));
        pair.report(Vec3::X);
        pair.run(1.0).unwrap();
        assert!(pair.take(CHAT).is_empty());
        pair.join();
        assert_eq!(pair.take(CHAT), [b"\0\x02\0h\0i"]);
        assert!(pair.reported_x().is_empty());
    });
}

#[test]
fn a_slow_owner_keeps_the_player_out_of_the_world_and_does_not_time_out() {
    with_pair(64, |mut pair| {
        let config = Config {
            waits_until_ready: true,
            ..Config::new("server", 30_000, "urist")
        };
        pair.client.login = Login::new(config, [127, 0, 0, 1].into(), pair.now);
        for wire in [
            samples::hello(47, 4),
            samples::accepted(),
            samples::node_defs(&[]),
            samples::media_list(&[]),
        ] {
            pair.tell(wire).unwrap();
        }
        pair.run(60.0).unwrap();
        assert!(pair.take(CLIENT_READY).is_empty());
        pair.client.set_ready();
        pair.run(1.0).unwrap();
        assert_eq!(pair.take(CLIENT_READY).len(), 1);
    });
}

#[test]
fn the_newest_position_is_sent_five_times_and_never_undoes_a_teleport() {
    with_pair(64, |mut pair| {
        pair.join();
        pair.report(Vec3::X);
        pair.report(Vec3::X * 2.0);
        pair.run(2.0).unwrap();
        assert_eq!(pair.reported_x(), [2000; 5]);
        pair.report(Vec3::X * 3.0);
        pair.tell(samples::move_player([500.0, 0.0, 0.0])).unwrap();
        assert_eq!(pair.reported_x(), [50_000]);
    });
}

#[test]
fn a_frozen_player_is_reported_where_the_server_has_them() {
    with_pair(64, |mut pair| {
        pair.join();
        pair.tell(samples::add_player(&[samples::freeze()]))
            .unwrap();
        pair.report(Vec3::X * 0.3);
        pair.run(0.1).unwrap();
        assert_eq!(pair.reported_x(), [0]);
    });
}

#[test]
fn a_slow_owner_holds_back_the_map_but_not_the_acks_and_loses_nothing() {
    with_pair(10, |mut pair| {
        pair.join();
        let confirmed =
            |pair: &mut Pair<'_>| pair.take(GOT_BLOCKS).iter().map(|body| body[0]).sum::<u8>();
        (0..14).for_each(|_| pair.tell(samples::block(&[0])).unwrap());
        pair.run(60.0).unwrap();
        assert_eq!(
            (pair.server.end(pair.now), confirmed(&mut pair)),
            (None, 10)
        );
        assert_eq!(pair.events.try_iter().count(), 10);
        pair.run(0.1).unwrap();
        assert_eq!(
            (pair.events.try_iter().count(), confirmed(&mut pair)),
            (4, 4)
        );
    });
}

#[test]
fn only_untaken_events_count_towards_the_limit() {
    let (sender, events) = bounded(1024);
    let mut outbox = Outbox::new(sender);
    let mut push = || {
        outbox.push(Event::State(State::Playing), 1 << 20);
        outbox.deliver()
    };
    for _ in 0..500 {
        push().unwrap();
        events.try_recv().unwrap();
    }
    assert_eq!(
        (1..500).find(|_| push() == Err(Failure::Overloaded)),
        Some(128)
    );
}

#[test]
fn a_bad_block_is_confirmed_so_that_the_map_goes_on() {
    with_pair(64, |mut pair| {
        pair.join();
        pair.tell(Wire::packet(0x20).words(&[1, 2, 3])).unwrap();
        assert_eq!(pair.take(GOT_BLOCKS), [[1, 0, 1, 0, 2, 0, 3]]);
        assert!(matches!(
            pair.events.try_iter().collect::<Vec<_>>()[..],
            [Event::Problem(_)]
        ));
    });
}

#[test]
fn a_command_that_is_too_long_is_a_problem_and_not_sent() {
    with_pair(64, |mut pair| {
        pair.join();
        pair.heard.clear();
        pair.client.handle_command(Command::ChannelMessage {
            channel: "c".into(),
            message: "x".repeat(65_536),
        });
        pair.client.handle_command(Command::Fields {
            form: "f".into(),
            fields: vec![("a".into(), "x".repeat(640 * 1024))],
        });
        pair.run(1.0).unwrap();
        assert_eq!(
            pair.events
                .try_iter()
                .filter(|event| matches!(event, Event::Problem(_)))
                .count(),
            2
        );
        assert!(pair.heard.is_empty());
    });
}

#[test]
fn a_reason_that_follows_the_goodbye_is_still_given() {
    for (reason, failure) in [
        (
            samples::denied(11, "Bedtime"),
            Failure::Shutdown("Bedtime".into()),
        ),
        (samples::formspec(""), Failure::Closed),
    ] {
        with_pair(64, |mut pair| {
            pair.join();
            pair.client.handle_closed_port(pair.now);
            pair.client
                .handle_datagram(&pair.server.goodbye(), pair.now)
                .unwrap();
            pair.run(0.1).unwrap();
            assert_eq!(pair.tell(reason).and_then(|()| pair.run(1.0)), Err(failure));
        });
    }
}

#[test]
fn a_server_that_pings_but_never_lets_us_in_times_out() {
    with_pair(64, |mut pair| {
        assert_eq!(pair.run(29.0), Ok(()));
        assert_eq!(pair.run(2.0), Err(Failure::TimedOut));
    });
}
