//! Turns the server's packets into plain values.
//!
//! `luanti-protocol` decodes the packets of plain numbers. The rest is read here, because that
//! crate refuses text that is not UTF-8, lacks newer fields and inflates data without a limit.

mod hud;
mod inflate;
mod inventory;
mod items;
mod media;
mod nodes;
mod objects;
mod particles;
mod reader;
#[cfg(test)]
pub(crate) mod samples;
mod screen;
mod sky;
mod sounds;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod version_tests;

use glam::IVec3;
use luanti_protocol::commands::server_to_client as spec;
use overseer_world::{
    CameraMode, FieldOfView, LocalAnimations, Movement, Node, ParticleEvent, ScreenChange,
    SkyChange, SoundEvent, Update, ViewpointChange,
};

use crate::media::cache::Hash;
use crate::{ChannelSignal, Event};
pub(crate) use media::Push;
use reader::{Malformed, Reader, Result, finite, grid_position, in_nodes};

const HELLO: u16 = 0x02;
const AUTH_ACCEPT: u16 = 0x03;
const ACCEPT_SUDO_MODE: u16 = 0x04;
const DENY_SUDO_MODE: u16 = 0x05;
const MEDIA: u16 = 0x38;
const NODEDEF: u16 = 0x3a;
const ANNOUNCE_MEDIA: u16 = 0x3c;
const SRP_BYTES_S_B: u16 = 0x60;

/// One thing that the server said. A packet on the wire can hold none or many.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Packet {
    Hello(spec::HelloSpec),
    /// The server's half of the password proof.
    Challenge {
        salt: Vec<u8>,
        server_key: Vec<u8>,
    },
    /// The login worked. Positions should be reported this many seconds apart.
    Accepted {
        report_interval: f32,
    },
    /// Whether the server will take a new password.
    Sudo(bool),
    Denied {
        code: u8,
        text: String,
    },
    MediaList {
        files: Vec<(String, Hash)>,
        /// The addresses of web servers that have the files too, with commas between.
        remotes: String,
    },
    MediaPush(Push),
    MediaFiles {
        files: Vec<(String, Vec<u8>)>,
        last: bool,
    },
    /// A block that could not be read. The server still waits to hear that it came.
    BadBlock(IVec3),
    /// A packet that joining cannot do without could not be read.
    Unusable(String),
    Event(Event),
}

impl Packet {
    fn problem(text: String) -> Self {
        Self::Event(Event::Problem(text))
    }
}

impl From<Update> for Packet {
    fn from(update: Update) -> Self {
        Self::Event(Event::World(update))
    }
}

impl From<SkyChange> for Packet {
    fn from(change: SkyChange) -> Self {
        Update::Sky(Box::new(change)).into()
    }
}

impl From<ScreenChange> for Packet {
    fn from(change: ScreenChange) -> Self {
        Update::Screen(change).into()
    }
}

impl From<SoundEvent> for Packet {
    fn from(event: SoundEvent) -> Self {
        Update::Sound(event).into()
    }
}

impl From<ViewpointChange> for Packet {
    fn from(change: ViewpointChange) -> Self {
        Update::Viewpoint(change).into()
    }
}

/// Decodes one packet in a protocol version. What cannot be read becomes a problem.
pub(crate) fn decode(bytes: &[u8], version: u16) -> Vec<Packet> {
    let mut reader = Reader {
        rest: bytes,
        version,
    };
    let Ok(opcode) = reader.u16() else {
        return vec![Packet::problem("a packet has no opcode".to_owned())];
    };
    packets(opcode, &mut reader).unwrap_or_else(|error| {
        let text = format!("packet {opcode:#04x} cannot be read: {error}");
        vec![match opcode {
            HELLO | AUTH_ACCEPT | SRP_BYTES_S_B | NODEDEF | ANNOUNCE_MEDIA | MEDIA => {
                Packet::Unusable(text)
            }
            _ => Packet::problem(text),
        }]
    })
}

fn packets(opcode: u16, reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let packet = match opcode {
        HELLO => Packet::Hello(reader.codec()?),
        AUTH_ACCEPT => Packet::Accepted {
            report_interval: finite(
                reader
                    .codec::<spec::AuthAcceptSpec>()?
                    .recommended_send_interval,
            ),
        },
        ACCEPT_SUDO_MODE | DENY_SUDO_MODE => Packet::Sudo(opcode == ACCEPT_SUDO_MODE),
        SRP_BYTES_S_B => {
            let spec::SrpBytesSBSpec {
                s: salt,
                b: server_key,
            } = reader.codec()?;
            Packet::Challenge { salt, server_key }
        }
        ANNOUNCE_MEDIA => media::list(reader)?,
        MEDIA => media::files(reader)?,
        NODEDEF => return nodes::definitions(reader),
        0x0a => Packet::Denied {
            code: reader.u8()?,
            text: reader.newer(Reader::text)?.unwrap_or_default(),
        },
        0x20 => {
            let position = grid_position(reader.codec()?);
            let (packet, fault) = match nodes::block(*reader) {
                Ok((block, fault)) => (Update::Block(position, block).into(), fault),
                Err(fault) => (Packet::BadBlock(position), Some(fault)),
            };
            let problem =
                fault.map(|fault| Packet::problem(format!("map block {position}: {fault}")));
            return Ok([packet].into_iter().chain(problem).collect());
        }
        0x21 => match (
            grid_position(reader.codec()?),
            reader.node()?,
            reader.bool()?,
        ) {
            (position, node, true) => Update::SwapNode(position, node).into(),
            (position, node, false) => Update::Node(position, node).into(),
        },
        0x22 => Update::Node(
            grid_position(reader.codec::<spec::RemovenodeSpec>()?.pos),
            Node::AIR,
        )
        .into(),
        0x27 => inventory::of_player(reader)?.into(),
        0x29 => {
            let spec::TimeOfDaySpec {
                time_of_day,
                time_speed,
            } = reader.codec()?;
            Update::Time {
                time: f32::from(time_of_day % 24_000) / 24_000.0,
                speed: time_speed.map_or(0.0, finite),
            }
            .into()
        }
        0x2b => {
            Update::PushPlayer(in_nodes(reader.codec::<spec::PlayerSpeedSpec>()?.added_vel)).into()
        }
        0x2c => media::push(reader)?,
        0x2f => {
            reader.expect("chat version", 1..=1)?;
            let _kind = reader.u8()?;
            Packet::Event(Event::Chat {
                sender: reader.wide_text()?,
                text: reader.wide_text()?,
            })
        }
        0x31 => return objects::removed_and_added(reader),
        0x32 => return objects::messages(reader),
        0x33 => Update::Hp {
            hp: reader.u16()?,
            shows_damage: reader.newer(Reader::bool)?.unwrap_or(true),
        }
        .into(),
        0x34 => {
            let spec::MovePlayerSpec { pos, pitch, yaw } = reader.codec()?;
            Update::MovePlayer {
                position: in_nodes(pos),
                pitch: finite(pitch),
                yaw: finite(yaw),
            }
            .into()
        }
        0x36 => ViewpointChange::FieldOfView(FieldOfView {
            value: reader.f32()?,
            is_factor: reader.bool()?,
            seconds: reader.f32()?,
        })
        .into(),
        0x3d => return items::definitions(reader),
        0x3f => sounds::play(reader)?.into(),
        0x40 => SoundEvent::Stop(reader.codec()?).into(),
        0x41 => Update::Privileges(reader.list(Reader::text)?).into(),
        0x42 => ScreenChange::InventoryForm(reader.long_text()?).into(),
        0x43 => inventory::detached(reader)?.into(),
        0x44 => Packet::Event(Event::Formspec {
            text: reader.long_text()?,
            name: reader.text()?,
        }),
        0x45 => Update::Movement(movement(&reader.codec()?)).into(),
        0x46 => particles::single(reader)?.into(),
        0x47 => particles::spawner(reader)?.into(),
        0x48 => {
            use CameraMode::*;
            ViewpointChange::Camera(reader.choice(&[Any, First, Third, ThirdFront], Any)?).into()
        }
        0x49 => hud::add(reader)?.into(),
        0x4a => Update::RemoveHud(reader.codec::<spec::HudrmSpec>()?.server_id).into(),
        0x4b => hud::change(reader)?.into(),
        0x4c => ScreenChange::Flags {
            set: reader.u32()?,
            mask: reader.u32()?,
        }
        .into(),
        0x4d => screen::hotbar(reader)?.into(),
        0x4e => Update::Breath(reader.u16()?).into(),
        0x4f => sky::backdrop(reader)?.into(),
        0x50 => {
            let spec::OverrideDayNightRatioSpec {
                do_override,
                day_night_ratio,
            } = reader.codec()?;
            Update::DaylightOverride(
                do_override.then(|| f32::from(day_night_ratio) / f32::from(u16::MAX)),
            )
            .into()
        }
        0x51 => ViewpointChange::Animations(LocalAnimations {
            frames: reader.array(Reader::vec2)?,
            speed: reader.f32()?,
        })
        .into(),
        0x52 => ViewpointChange::EyeOffsets(reader.array(Reader::nodes)?).into(),
        0x53 => Update::Particles(ParticleEvent::DeleteSpawner(reader.u32()?)).into(),
        0x54 => sky::clouds(reader)?.into(),
        0x55 => sounds::fade(reader)?.into(),
        0x56 => screen::players(reader)?.into(),
        0x57 => Packet::Event(Event::ChannelMessage {
            channel: reader.text()?,
            sender: reader.text()?,
            message: reader.text()?,
        }),
        0x58 => Packet::Event(channel_signal(reader)?),
        0x59 => return inventory::changed_metas(reader),
        0x5a => sky::sun(reader)?.into(),
        0x5b => sky::moon(reader)?.into(),
        0x5c => sky::stars(reader)?.into(),
        0x5d => Update::ShiftPlayer(reader.nodes()?).into(),
        0x61 => ScreenChange::FormPrepend(reader.text()?).into(),
        0x62 => screen::minimap(reader)?.into(),
        0x63 => sky::lighting(reader)?.into(),
        0x64 => return particles::batch(reader),
        // Limits on client mods, and the death screen of old servers.
        0x2a | 0x37 => return Ok(Vec::new()),
        _ => return Err(Malformed("its opcode is unknown".to_owned())),
    };
    Ok(vec![packet])
}

fn movement(settings: &spec::MovementSpec) -> Movement {
    Movement {
        acceleration_default: finite(settings.acceleration_default),
        acceleration_air: finite(settings.acceleration_air),
        acceleration_fast: finite(settings.acceleration_fast),
        speed_walk: finite(settings.speed_walk),
        speed_crouch: finite(settings.speed_crouch),
        speed_fast: finite(settings.speed_fast),
        speed_climb: finite(settings.speed_climb),
        speed_jump: finite(settings.speed_jump),
        liquid_fluidity: finite(settings.liquid_fluidity),
        liquid_fluidity_smooth: finite(settings.liquid_fluidity_smooth),
        liquid_sink: finite(settings.liquid_sink),
        gravity: finite(settings.gravity),
    }
}

fn channel_signal(reader: &mut Reader<'_>) -> Result<Event> {
    let (code, channel) = (reader.u8()?, reader.text()?);
    let signal = match (code, reader.newer(Reader::u8)?) {
        (0, _) => ChannelSignal::Joined,
        (1, _) => ChannelSignal::JoinFailed,
        (2, _) => ChannelSignal::Left,
        (3, _) => ChannelSignal::LeaveFailed,
        (4, _) => ChannelSignal::NotRegistered,
        (5, Some(1)) => ChannelSignal::Writable,
        (5, Some(2)) => ChannelSignal::ReadOnly,
        _ => return Err(Malformed(format!("channel signal {code} is unknown"))),
    };
    Ok(Event::ChannelSignal { channel, signal })
}
