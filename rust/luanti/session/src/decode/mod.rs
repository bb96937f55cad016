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
mod opcode;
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
pub(crate) use media::MediaPush;
use reader::{Malformed, Reader, Result, finite, grid_position, in_nodes};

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
    MediaPush(MediaPush),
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
            opcode::HELLO
            | opcode::AUTH_ACCEPT
            | opcode::SRP_BYTES_S_B
            | opcode::NODEDEF
            | opcode::ANNOUNCE_MEDIA
            | opcode::MEDIA => Packet::Unusable(text),
            _ => Packet::problem(text),
        }]
    })
}

fn packets(opcode: u16, reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let packet = match opcode {
        opcode::HELLO => Packet::Hello(reader.codec()?),
        opcode::AUTH_ACCEPT => Packet::Accepted {
            report_interval: finite(
                reader
                    .codec::<spec::AuthAcceptSpec>()?
                    .recommended_send_interval,
            ),
        },
        opcode::ACCEPT_SUDO_MODE | opcode::DENY_SUDO_MODE => {
            Packet::Sudo(opcode == opcode::ACCEPT_SUDO_MODE)
        }
        opcode::SRP_BYTES_S_B => {
            let spec::SrpBytesSBSpec {
                s: salt,
                b: server_key,
            } = reader.codec()?;
            Packet::Challenge { salt, server_key }
        }
        opcode::ANNOUNCE_MEDIA => media::list(reader)?,
        opcode::MEDIA => media::files(reader)?,
        opcode::NODEDEF => return nodes::definitions(reader),
        opcode::ACCESS_DENIED => Packet::Denied {
            code: reader.u8()?,
            text: reader.newer(Reader::text)?.unwrap_or_default(),
        },
        opcode::BLOCKDATA => {
            let position = grid_position(reader.codec()?);
            let (packet, fault) = match nodes::block(*reader) {
                Ok((block, fault)) => (Update::Block(position, block).into(), fault),
                Err(fault) => (Packet::BadBlock(position), Some(fault)),
            };
            let problem =
                fault.map(|fault| Packet::problem(format!("map block {position}: {fault}")));
            return Ok([packet].into_iter().chain(problem).collect());
        }
        opcode::ADDNODE => match (
            grid_position(reader.codec()?),
            reader.node()?,
            reader.bool()?,
        ) {
            (position, node, true) => Update::SwapNode(position, node).into(),
            (position, node, false) => Update::Node(position, node).into(),
        },
        opcode::REMOVENODE => Update::Node(
            grid_position(reader.codec::<spec::RemovenodeSpec>()?.pos),
            Node::AIR,
        )
        .into(),
        opcode::INVENTORY => inventory::of_player(reader)?.into(),
        opcode::TIME_OF_DAY => {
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
        opcode::PLAYER_SPEED => {
            Update::PushPlayer(in_nodes(reader.codec::<spec::PlayerSpeedSpec>()?.added_vel)).into()
        }
        opcode::MEDIA_PUSH => media::push(reader)?,
        opcode::CHAT_MESSAGE => {
            reader.expect("chat version", 1..=1)?;
            let _kind = reader.u8()?;
            Packet::Event(Event::Chat {
                sender: reader.wide_text()?,
                text: reader.wide_text()?,
            })
        }
        opcode::ACTIVE_OBJECT_REMOVE_ADD => return objects::removed_and_added(reader),
        opcode::ACTIVE_OBJECT_MESSAGES => return objects::messages(reader),
        opcode::HP => Update::Hp {
            hp: reader.u16()?,
            shows_damage: reader.newer(Reader::bool)?.unwrap_or(true),
        }
        .into(),
        opcode::MOVE_PLAYER => {
            let spec::MovePlayerSpec { pos, pitch, yaw } = reader.codec()?;
            Update::MovePlayer {
                position: in_nodes(pos),
                pitch: finite(pitch),
                yaw: finite(yaw),
            }
            .into()
        }
        opcode::FOV => ViewpointChange::FieldOfView(FieldOfView {
            value: reader.f32()?,
            is_factor: reader.bool()?,
            seconds: reader.f32()?,
        })
        .into(),
        opcode::ITEMDEF => return items::definitions(reader),
        opcode::PLAY_SOUND => sounds::play(reader)?.into(),
        opcode::STOP_SOUND => SoundEvent::Stop(reader.codec()?).into(),
        opcode::PRIVILEGES => Update::Privileges(reader.list(Reader::text)?).into(),
        opcode::INVENTORY_FORMSPEC => ScreenChange::InventoryForm(reader.long_text()?).into(),
        opcode::DETACHED_INVENTORY => inventory::detached(reader)?.into(),
        opcode::SHOW_FORMSPEC => Packet::Event(Event::Formspec {
            text: reader.long_text()?,
            name: reader.text()?,
        }),
        opcode::MOVEMENT => Update::Movement(movement(&reader.codec()?)).into(),
        opcode::SPAWN_PARTICLE => particles::single(reader)?.into(),
        opcode::ADD_PARTICLESPAWNER => particles::spawner(reader)?.into(),
        opcode::CAMERA => {
            use CameraMode::*;
            ViewpointChange::Camera(reader.choice(&[Any, First, Third, ThirdFront], Any)?).into()
        }
        opcode::HUDADD => hud::add(reader)?.into(),
        opcode::HUDRM => Update::RemoveHud(reader.codec::<spec::HudrmSpec>()?.server_id).into(),
        opcode::HUDCHANGE => hud::change(reader)?.into(),
        opcode::HUD_SET_FLAGS => ScreenChange::Flags {
            set: reader.u32()?,
            mask: reader.u32()?,
        }
        .into(),
        opcode::HUD_SET_PARAM => screen::hotbar(reader)?.into(),
        opcode::BREATH => Update::Breath(reader.u16()?).into(),
        opcode::SET_SKY => sky::backdrop(reader)?.into(),
        opcode::OVERRIDE_DAY_NIGHT_RATIO => {
            let spec::OverrideDayNightRatioSpec {
                do_override,
                day_night_ratio,
            } = reader.codec()?;
            Update::DaylightOverride(
                do_override.then(|| f32::from(day_night_ratio) / f32::from(u16::MAX)),
            )
            .into()
        }
        opcode::LOCAL_PLAYER_ANIMATIONS => ViewpointChange::Animations(LocalAnimations {
            frames: reader.array(Reader::vec2)?,
            speed: reader.f32()?,
        })
        .into(),
        opcode::EYE_OFFSET => ViewpointChange::EyeOffsets(reader.array(Reader::nodes)?).into(),
        opcode::DELETE_PARTICLESPAWNER => {
            Update::Particles(ParticleEvent::DeleteSpawner(reader.u32()?)).into()
        }
        opcode::CLOUD_PARAMS => sky::clouds(reader)?.into(),
        opcode::FADE_SOUND => sounds::fade(reader)?.into(),
        opcode::UPDATE_PLAYER_LIST => screen::players(reader)?.into(),
        opcode::MODCHANNEL_MSG => Packet::Event(Event::ChannelMessage {
            channel: reader.text()?,
            sender: reader.text()?,
            message: reader.text()?,
        }),
        opcode::MODCHANNEL_SIGNAL => Packet::Event(channel_signal(reader)?),
        opcode::NODEMETA_CHANGED => return inventory::changed_metas(reader),
        opcode::SET_SUN => sky::sun(reader)?.into(),
        opcode::SET_MOON => sky::moon(reader)?.into(),
        opcode::SET_STARS => sky::stars(reader)?.into(),
        opcode::MOVE_PLAYER_REL => Update::ShiftPlayer(reader.nodes()?).into(),
        opcode::FORMSPEC_PREPEND => ScreenChange::FormPrepend(reader.text()?).into(),
        opcode::MINIMAP_MODES => screen::minimap(reader)?.into(),
        opcode::SET_LIGHTING => sky::lighting(reader)?.into(),
        opcode::SPAWN_PARTICLE_BATCH => return particles::batch(reader),
        // Limits on client mods, and the death screen of old servers.
        opcode::CSM_RESTRICTION_FLAGS | opcode::DEATHSCREEN_LEGACY => return Ok(Vec::new()),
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
