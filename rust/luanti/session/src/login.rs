//! The way from the first packet to playing, apart from any socket or clock.

mod change;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use luanti_protocol::commands::client_to_server::{self as spec, ToServerCommand};
use luanti_protocol::commands::server_to_client::HelloSpec;
use overseer_world::{Translations, Update};

use self::change::Account;
use crate::auth::{self, SrpHandshake};
use crate::decode::Packet;
use crate::media::Downloads;
use crate::protocol::{MAP_FORMAT, VERSIONS};
use crate::{Access, Config, Event, Failure, Media, Password, State, translation};

/// The first packet is unreliable, so it is repeated until the server answers.
const GREETING_INTERVAL: Duration = Duration::from_millis(500);
/// The engine release that goes with our newest protocol version.
const ENGINE_VERSION: [u8; 2] = [5, 17];
const FORMSPEC_VERSION: u16 = 10;
const MAX_NAME_LENGTH: usize = 20;

enum Stage {
    /// Holds when to greet next.
    Greeting(Instant),
    Proving(SrpHandshake),
    AwaitingAcceptance,
    AwaitingDefinitions,
    AwaitingMediaList,
    Downloading,
    /// Everything has been handed over, and the owner cannot show it yet.
    AwaitingOwner,
    /// The server ignores commands until it has made the player, which its first move shows.
    AwaitingPlace,
    Playing,
}

/// What the login wants done, in order.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub packets: Vec<ToServerCommand>,
    pub events: Vec<Event>,
}

impl Output {
    pub fn problem(&mut self, text: String) {
        self.events.push(Event::Problem(text));
    }
}

/// Every packet passes through `handle`, and `poll` is called every few milliseconds.
pub(crate) struct Login {
    config: Config,
    server: IpAddr,
    stage: Stage,
    account: Account,
    /// Whether the player may enter the world once the media has come.
    is_owner_ready: bool,
    /// Present once the server has listed its media.
    downloads: Option<Downloads>,
    translations: Arc<Translations>,
    /// The protocol version that the server has picked.
    pub version: u16,
    /// When joining last got further.
    pub last_progress: Instant,
}

/// Refuses a name that no server takes, saying why.
pub(crate) fn check_name(name: &str) -> Result<(), Failure> {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    if (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(allowed) {
        return Ok(());
    }
    Err(Failure::NameRefused(format!(
        "a name has 1 to {MAX_NAME_LENGTH} characters, from a-z, A-Z, 0-9, - and _."
    )))
}

impl Login {
    pub fn new(config: Config, server: IpAddr, now: Instant) -> Self {
        Self {
            is_owner_ready: !config.waits_until_ready,
            config,
            server,
            stage: Stage::Greeting(now),
            account: Account::default(),
            downloads: None,
            translations: Arc::default(),
            version: *VERSIONS.start(),
            last_progress: now,
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing)
    }

    /// Whether `poll` has work to do at once.
    pub fn is_busy(&self) -> bool {
        self.downloads.as_ref().is_some_and(Downloads::is_busy)
    }

    pub fn set_ready(&mut self) {
        self.is_owner_ready = true;
    }

    pub fn fetch_sounds(&mut self, names: Vec<String>) {
        if let Some(downloads) = &mut self.downloads {
            downloads.fetch_sounds(names);
        }
    }

    pub fn change_password(&mut self, old: &Password, new: Password, out: &mut Output) {
        (self.account).change_password(&self.config.name, old, new, out);
    }

    pub fn poll(&mut self, now: Instant, out: &mut Output) -> Result<(), Failure> {
        if matches!(self.stage, Stage::Greeting(due) if now >= due) {
            let greeting = spec::InitSpec {
                serialization_ver_max: MAP_FORMAT,
                supp_compr_modes: 0,
                min_net_proto_version: *VERSIONS.start(),
                max_net_proto_version: *VERSIONS.end(),
                player_name: self.config.name.clone(),
            };
            out.packets.push(greeting.into());
            self.stage = Stage::Greeting(now + GREETING_INTERVAL);
        }
        if let Some(downloads) = &mut self.downloads {
            if downloads.is_looking_elsewhere() {
                self.last_progress = now;
            }
            downloads.poll(out)?;
            if let Some(media) = downloads.take_first() {
                let sounds = downloads.offered_sounds();
                self.finish_loading(media, out);
                out.events
                    .extend((!sounds.is_empty()).then_some(Event::SoundsOffered(sounds)));
            }
        }
        if matches!(self.stage, Stage::AwaitingOwner) {
            // However long the owner takes, the server has not stalled.
            self.last_progress = now;
            if self.is_owner_ready {
                self.enter_world(out);
            }
        }
        Ok(())
    }

    /// Takes a packet. Those that are not about joining come out again as events.
    pub fn handle(
        &mut self,
        packet: Packet,
        now: Instant,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let Some(packet) = self.account.handle(&self.config.name, packet, out)? else {
            return Ok(());
        };
        let packet = match (&mut self.downloads, packet) {
            (Some(downloads), Packet::MediaFiles { files, last }) => {
                self.last_progress = now;
                return downloads.handle_files(files, last, out);
            }
            (Some(downloads), Packet::MediaPush(push)) => {
                downloads.handle_push(push, out);
                return Ok(());
            }
            (_, packet) => packet,
        };
        self.stage = match (
            std::mem::replace(&mut self.stage, Stage::AwaitingPlace),
            packet,
        ) {
            (stage, Packet::Denied { code, text }) => {
                return Err(denial(
                    code,
                    &self.translations.plain(&text),
                    matches!(stage, Stage::AwaitingPlace | Stage::Playing),
                ));
            }
            (Stage::Greeting(_), Packet::Hello(hello)) => self.authenticate(&hello, out)?,
            (Stage::Proving(proof), Packet::Challenge { salt, server_key }) => {
                respond(&proof, &salt, &server_key, out)?;
                Stage::AwaitingAcceptance
            }
            (Stage::AwaitingAcceptance, Packet::Accepted { .. }) => {
                out.packets.push(
                    spec::Init2Spec {
                        lang: Some(self.config.language.clone()),
                    }
                    .into(),
                );
                out.events.push(Event::State(State::Loading));
                Stage::AwaitingDefinitions
            }
            (
                Stage::AwaitingDefinitions,
                Packet::Event(event @ Event::World(Update::NodeDefs(_))),
            ) => {
                out.events.push(event);
                Stage::AwaitingMediaList
            }
            (Stage::AwaitingMediaList, Packet::MediaList { files, remotes }) => {
                self.downloads = Some(Downloads::new(files, &remotes, &self.config, self.server));
                Stage::Downloading
            }
            (
                Stage::AwaitingPlace,
                Packet::Event(event @ Event::World(Update::MovePlayer { .. })),
            ) => {
                out.events.extend([event, Event::State(State::Playing)]);
                Stage::Playing
            }
            (stage, packet) => {
                self.stage = stage;
                out.events.push(match packet {
                    Packet::Unusable(text) if self.is_playing() => Event::Problem(text),
                    Packet::Unusable(text) => return Err(Failure::Protocol(text)),
                    Packet::Event(event) if !matches!(event, Event::World(Update::NodeDefs(_))) => {
                        event
                    }
                    _ => Event::Problem("a packet for joining came out of turn".to_owned()),
                });
                return Ok(());
            }
        };
        self.last_progress = now;
        Ok(())
    }

    fn authenticate(&mut self, hello: &HelloSpec, out: &mut Output) -> Result<Stage, Failure> {
        let Config {
            name,
            password,
            access,
            ..
        } = &self.config;
        if !VERSIONS.contains(&hello.proto_ver) || hello.serialization_ver != MAP_FORMAT {
            return Err(Failure::Protocol(format!(
                "it speaks protocol {}, and Luanti 5.11 or newer is needed",
                hello.proto_ver
            )));
        }
        self.version = hello.proto_ver;
        out.events.push(Event::Protocol(self.version));
        out.events.push(Event::State(State::LoggingIn));
        let ways = &hello.auth_mechs;
        if ways.srp || ways.legacy_password {
            if *access == Access::Register {
                return Err(Failure::NameTaken(name.clone()));
            }
            self.account.is_legacy = !ways.srp;
            Ok(Stage::Proving(prove(name, password, !ways.srp, out)))
        } else if ways.first_srp {
            if *access == Access::LogIn {
                return Err(Failure::UnknownName(name.clone()));
            }
            enrol(name, password, out);
            Ok(Stage::AwaitingAcceptance)
        } else {
            Err(Failure::Protocol(
                "it offers no known way to log in".to_owned(),
            ))
        }
    }

    /// The server answers this by putting the body in the world, where it can be hurt.
    fn enter_world(&mut self, out: &mut Output) {
        let [major_ver, minor_ver] = ENGINE_VERSION;
        let ready = spec::ClientReadySpec {
            major_ver,
            minor_ver,
            patch_ver: 0,
            reserved: 0,
            full_ver: concat!("Overseer ", env!("CARGO_PKG_VERSION")).to_owned(),
            formspec_ver: Some(FORMSPEC_VERSION),
        };
        out.packets.push(ready.into());
        self.stage = Stage::AwaitingPlace;
    }

    fn finish_loading(&mut self, mut media: Media, out: &mut Output) {
        let (translations, problems) = translation::take_from(&mut media);
        self.translations = Arc::new(translations);
        out.events.extend(problems.into_iter().map(Event::Problem));
        let translations = Update::Translations(Arc::clone(&self.translations));
        out.events
            .extend([Event::World(translations), Event::Media(media)]);
        self.stage = Stage::AwaitingOwner;
    }
}

/// Begins to prove a password.
fn prove(name: &str, password: &Password, is_legacy: bool, out: &mut Output) -> SrpHandshake {
    let password = if is_legacy {
        auth::legacy_password(name, password)
    } else {
        password.clone()
    };
    let proof = SrpHandshake::new(name, password, rand::random());
    let start = spec::SrpBytesASpec {
        bytes_a: proof.client_key.clone(),
        based_on: (!is_legacy).into(),
    };
    out.packets.push(start.into());
    proof
}

/// Answers the server's half of a proof.
fn respond(
    proof: &SrpHandshake,
    salt: &[u8],
    server_key: &[u8],
    out: &mut Output,
) -> Result<(), Failure> {
    let unsafe_key = || Failure::Protocol("its login key is not valid".to_owned());
    let bytes_m = proof.answer(salt, server_key).ok_or_else(unsafe_key)?;
    out.packets.push(spec::SrpBytesMSpec { bytes_m }.into());
    Ok(())
}

/// Gives the server what it will store in place of a password.
fn enrol(name: &str, password: &Password, out: &mut Output) {
    let salt = rand::random::<[u8; 16]>().to_vec();
    let account = spec::FirstSrpSpec {
        verification_key: auth::verifier(name, password, &salt),
        salt,
        is_empty: password.0.is_empty(),
    };
    out.packets.push(account.into());
}

/// The meaning of the engine's access-denied codes.
fn denial(code: u8, text: &str, joined: bool) -> Failure {
    // The engine puts these words before a kick's reason, and our sentence has them already.
    let text = text.trim().trim_start_matches("Kicked: ").to_owned();
    let or = |reason: &str| {
        if text.is_empty() {
            reason.to_owned()
        } else {
            text.clone()
        }
    };
    match code {
        0 => Failure::WrongPassword,
        1 => Failure::Refused(or("it did not understand this client.")),
        2 => Failure::Refused(or("it is running a single-player game.")),
        3 => Failure::Refused(or("it does not accept this client's protocol version.")),
        4 | 5 => Failure::NameRefused(or("the server does not allow it.")),
        6 => Failure::Refused(or("it is full.")),
        7 => Failure::Refused(or("it does not allow an empty password.")),
        8 => Failure::NameRefused(or("someone is already playing under it.")),
        9 => Failure::Refused(or("it had an internal error.")),
        11 => Failure::Shutdown(text),
        12 => Failure::Crashed(text),
        _ if joined => Failure::Kicked(text),
        _ => Failure::Refused(or("it gave no reason.")),
    }
}
