//! The session's thread and socket, against loopback ports that each test owns.
#![expect(clippy::unwrap_used, reason = "helpers of tests")]

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use overseer_session::{Command, Config, Event, Failure, SendError, Session};

const PATIENCE: Duration = Duration::from_secs(60);
const PING: &[u8] = b"\x4f\x45\x74\x03\0\x01\0\x03\xff\xdc\0\x02";

fn silent_server() -> (UdpSocket, Config) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let config = Config::new("127.0.0.1", socket.local_addr().unwrap().port(), "urist");
    (socket, config)
}

/// Waits for a control datagram of this kind: 0 for an ack, 3 for a goodbye.
fn wait_for_control(socket: &UdpSocket, kind: u8) {
    let (mut buffer, deadline) = ([0; 512], Instant::now() + PATIENCE);
    while socket.recv(&mut buffer).unwrap() < 9 || buffer[7..9] != [0, kind] {
        assert!(Instant::now() < deadline);
    }
}

/// Answers once, and waits until the session has heard it.
fn answer(socket: &UdpSocket) {
    let (_, client) = socket.recv_from(&mut [0; 512]).unwrap();
    socket.send_to(PING, client).unwrap();
    wait_for_control(socket, 0);
}

fn failure(session: &Session) -> Failure {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(Event::Failed(failure)) = session.try_recv() {
            return failure;
        }
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_closed_port_means_that_nothing_is_listening() {
    let (socket, config) = silent_server();
    // A socket that talks only to itself refuses others, and keeps the port from being reused.
    socket.connect(socket.local_addr().unwrap()).unwrap();
    let place = format!("127.0.0.1 port {}", config.port);
    let session = Session::connect(config);
    assert_eq!(failure(&session), Failure::NothingListening(place));
    assert_eq!(session.send(Command::Wield(0)), Err(SendError::Ended));
}

#[test]
fn a_silent_port_gives_no_answer() {
    let (_socket, config) = silent_server();
    let session = Session::connect(Config {
        timeout: Duration::from_millis(200),
        ..config
    });
    assert!(matches!(failure(&session), Failure::NoAnswer(_)));
}

#[test]
fn a_port_that_closes_later_means_that_the_server_has_gone() {
    let (socket, config) = silent_server();
    let session = Session::connect(config);
    answer(&socket);
    socket.connect(socket.local_addr().unwrap()).unwrap();
    assert_eq!(failure(&session), Failure::ServerGone);
}

#[test]
fn dropping_the_session_says_goodbye() {
    let (socket, config) = silent_server();
    let session = Session::connect(config);
    answer(&socket);
    drop(session);
    wait_for_control(&socket, 3);
}

#[test]
fn commands_are_refused_rather_than_piled_up() {
    let (_socket, config) = silent_server();
    let session = Session::connect(config);
    assert_eq!(
        (0..2000).position(|_| session.send(Command::Wield(0)) == Err(SendError::Full)),
        Some(1024)
    );
}

#[test]
fn the_password_is_not_printed() {
    let config = Config {
        password: "hunter2".into(),
        ..Config::new("server", 30_000, "urist")
    };
    assert!(!format!("{config:?}").contains("hunter2"));
}
