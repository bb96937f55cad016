use std::fs;
use std::path::Path;

use super::*;
use crate::decode::decode;
use crate::decode::samples::{self, Wire};
use crate::{Media, Progress};

const FILES: [(&str, &str); 2] = [("a.png", "abc"), ("../b.png", "second")];
/// The SHA-1 of "abc".
const CACHED_A: &str = "media-1/a9993e364706816aba3e25717850c26c9cd0d89d";

struct Joining {
    login: Login,
    out: Output,
}

impl Joining {
    fn new(cache_dir: Option<&Path>) -> Self {
        let config = Config {
            cache_dir: cache_dir.map(Path::to_owned),
            ..Config::new("server", 30_000, "urist")
        };
        Self {
            login: Login::new(config, [127, 0, 0, 1].into(), Instant::now()),
            out: Output::default(),
        }
    }

    /// A new name that has got as far as the list of media.
    fn loading(cache_dir: Option<&Path>) -> Self {
        let mut joining = Self::new(cache_dir);
        for wire in [
            samples::hello(47, 4),
            samples::accepted(),
            samples::node_defs(&[]),
            samples::media_list(&FILES),
        ] {
            joining.receive(&wire).unwrap();
        }
        joining
    }

    fn receive(&mut self, wire: &Wire) -> Result<(), Failure> {
        for packet in decode(&wire.0, self.login.version) {
            self.login.handle(packet, Instant::now(), &mut self.out)?;
        }
        self.login.poll(Instant::now(), &mut self.out)
    }

    fn requested(&self) -> Vec<String> {
        let names = |packet: &ToServerCommand| match packet {
            ToServerCommand::RequestMedia(request) => request.files.clone(),
            _ => Vec::new(),
        };
        self.out.packets.iter().flat_map(names).collect()
    }

    fn problems(&self) -> Vec<&str> {
        self.out
            .events
            .iter()
            .filter_map(|event| {
                if let Event::Problem(text) = event {
                    Some(&**text)
                } else {
                    None
                }
            })
            .collect()
    }
}

fn media(files: &[(&str, &str)]) -> Event {
    Event::Media(
        files
            .iter()
            .map(|(name, data)| (name.to_string(), data.as_bytes().to_vec()))
            .collect::<Media>(),
    )
}

#[test]
fn a_new_name_registers_loads_and_plays_once_placed() {
    use luanti_protocol::commands::CommandProperties;
    let mut joining = Joining::loading(None);
    joining.receive(&samples::media_files(&FILES)).unwrap();
    assert_eq!(joining.out.events.last(), Some(&media(&FILES)));
    assert!(!joining.login.is_playing());
    joining.receive(&samples::move_player([0.0; 3])).unwrap();
    let sent: Vec<_> = joining
        .out
        .packets
        .iter()
        .map(CommandProperties::command_name)
        .collect();
    assert_eq!(sent, ["FirstSrp", "Init2", "RequestMedia", "ClientReady"]);
    joining
        .out
        .events
        .retain(|event| matches!(event, Event::State(_)));
    assert_eq!(
        joining.out.events,
        [State::LoggingIn, State::Loading, State::Playing].map(Event::State)
    );
}

#[test]
fn the_wrong_kind_of_name_fails_before_anything_of_the_password_is_sent() {
    let (legacy, known, new) = (1, 2, 4);
    let (unknown, taken) = (
        Err(Failure::UnknownName("urist".into())),
        Err(Failure::NameTaken("urist".into())),
    );
    for (access, ways, expected) in [
        (Access::LogIn, new, unknown),
        (Access::LogIn, known, Ok(())),
        (Access::Register, new, Ok(())),
        (Access::Register, known, taken.clone()),
        (Access::Register, legacy, taken),
    ] {
        let mut joining = Joining::new(None);
        joining.login.config.access = access;
        assert_eq!(joining.receive(&samples::hello(47, ways)), expected);
        assert_eq!(joining.out.packets.len(), usize::from(expected.is_ok()));
    }
}

#[test]
fn the_greeting_is_repeated_until_it_is_answered() {
    let Joining { mut login, mut out } = Joining::new(None);
    let start = Instant::now();
    for tenth in 0..12 {
        login
            .poll(start + Duration::from_millis(100) * tenth, &mut out)
            .unwrap();
    }
    assert_eq!(out.packets.len(), 3);
}

#[test]
fn the_cache_spares_downloads_and_a_damaged_entry_is_fetched_again() {
    let folder = tempfile::tempdir().unwrap();
    Joining::loading(Some(folder.path()))
        .receive(&samples::media_files(&FILES))
        .unwrap();
    let warm = Joining::loading(Some(folder.path()));
    assert!(warm.out.events.ends_with(&[
        Event::Progress(Progress {
            done: 2,
            cached: 2,
            total: 2
        }),
        Event::World(Update::Translations(Arc::default())),
        media(&FILES)
    ]));

    fs::write(folder.path().join(CACHED_A), "damaged").unwrap();
    let mut damaged = Joining::loading(Some(folder.path()));
    assert_eq!(damaged.requested(), ["a.png"]);
    damaged.receive(&samples::media_files(&FILES[..1])).unwrap();
    assert_eq!(fs::read(folder.path().join(CACHED_A)).unwrap(), b"abc");
    assert_eq!(
        fs::read_dir(folder.path().join("media-1")).unwrap().count(),
        2
    );
}

#[test]
fn wrong_missing_and_unasked_files_are_reported_and_left_out() {
    let mut joining = Joining::loading(None);
    joining
        .receive(&samples::media_files(&[("a.png", "forged"), ("c.png", "")]))
        .unwrap();
    let expected = [
        r#"media file "a.png" does not match its hash"#,
        r#"media file "c.png" was not asked for"#,
        r#"media file "../b.png" never came"#,
    ];
    assert_eq!(joining.problems(), expected);
    assert_eq!(joining.out.events.last(), Some(&media(&[])));
}

#[test]
fn a_cache_that_cannot_be_written_is_one_problem() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut joining = Joining::loading(Some(not_a_folder.path()));
    joining.receive(&samples::media_files(&FILES)).unwrap();
    assert_eq!(joining.problems().len(), 1);
    assert_eq!(joining.out.events.last(), Some(&media(&FILES)));
}

#[test]
fn each_denial_has_its_own_sentence() {
    let sentence = |mut joining: Joining, code, text| {
        joining
            .receive(&samples::denied(code, text))
            .unwrap_err()
            .to_string()
    };
    for (code, text, expected) in [
        (0, "", "Wrong password for this name."),
        (
            8,
            "",
            "This name cannot be used: someone is already playing under it.",
        ),
        (
            10,
            "\n\x1b(T@mod)Banned.\x1bE",
            "The server refused to let you in: Banned.",
        ),
        (11, "", "The server shut down."),
        (12, "Oops", "The server crashed: Oops"),
    ] {
        assert_eq!(sentence(Joining::new(None), code, text), expected);
    }
    let mut joined = Joining::loading(None);
    joined.receive(&samples::media_files(&FILES)).unwrap();
    assert_eq!(
        sentence(joined, 10, "Kicked: Go away"),
        "You were kicked from the server: Go away"
    );
}

#[test]
fn a_server_that_cannot_be_joined_fails_at_once() {
    for wire in [
        samples::hello(46, 4),
        samples::hello(54, 4),
        samples::hello(47, 0),
        Wire::packet(0x3a),
    ] {
        assert!(matches!(
            Joining::new(None).receive(&wire),
            Err(Failure::Protocol(_))
        ));
    }
}

#[test]
fn acceptance_before_the_proof_is_not_obeyed() {
    let mut joining = Joining::new(None);
    joining.receive(&samples::hello(47, 2)).unwrap();
    joining.receive(&samples::accepted()).unwrap();
    assert_eq!(
        joining.problems(),
        ["a packet for joining came out of turn"]
    );
}

#[test]
fn names_are_checked_before_anything_is_sent() {
    assert_eq!(check_name("Urist_McMiner-2"), Ok(()));
    for name in ["", "two words", "é", "a_name_of_21_letters_"] {
        assert!(
            matches!(check_name(name), Err(Failure::NameRefused(_))),
            "{name}"
        );
    }
}

#[test]
fn a_new_password_is_sent_only_once_the_server_takes_the_old_one() {
    let mut joining = Joining::loading(None);
    let enrolments = |joining: &Joining| {
        let is_one = |packet: &&ToServerCommand| matches!(packet, ToServerCommand::FirstSrp(_));
        joining.out.packets.iter().filter(is_one).count()
    };
    let (granted, denied) = (Wire::packet(0x04), Wire::packet(0x05));
    for (answer, is_granted) in [(&denied, false), (&granted, true)] {
        joining.out = Output::default();
        (joining.login).change_password(&"old".into(), "new".into(), &mut joining.out);
        assert_eq!(enrolments(&joining), 0);
        joining.receive(answer).unwrap();
        assert_eq!(enrolments(&joining), usize::from(is_granted));
        assert!((joining.out.events).contains(&Event::PasswordAnswered(is_granted)));
    }
    joining.receive(&granted).unwrap();
    assert_eq!(enrolments(&joining), 1);
    assert_eq!(
        joining.problems(),
        ["a packet for joining came out of turn"]
    );
}
