//! Turns commands into packets, with `luanti-protocol` as the codec.

use glam::{IVec3, Vec3};
use luanti_protocol::CommandDirection;
use luanti_protocol::commands::CommandProperties;
use luanti_protocol::commands::client_to_server::{self as spec, ToServerCommand};
use luanti_protocol::types::{PlayerPos, ProtocolContext, v3f, v3s16};
use luanti_protocol::wire::ser::{Serialize, VecSerializer};

use crate::protocol::{MAP_FORMAT, UNITS_PER_NODE, VERSIONS};
use crate::transport::{MAX_MESSAGE, Transport};
use crate::{Command, PositionReport};

/// The server drops an answer to a form whose names and values reach this.
const MAX_FIELD_BYTES: usize = 640 * 1024;

/// Queues a packet on the channel that the protocol gives it, or says why it cannot go.
pub(crate) fn send(transport: &mut Transport, packet: &ToServerCommand) -> Result<(), String> {
    let context = ProtocolContext {
        dir: CommandDirection::ToServer,
        // What we send is laid out alike in every version.
        protocol_version: *VERSIONS.start(),
        ser_fmt: MAP_FORMAT,
    };
    let mut serializer = VecSerializer::new(context, 64);
    // Serializing fails only on a text or a list that is too long for its length field.
    let encoded = ToServerCommand::serialize(packet, &mut serializer).is_ok();
    let bytes = serializer.take();
    let too_much_text =
        matches!(packet, ToServerCommand::InventoryFields(_)) && bytes.len() >= MAX_FIELD_BYTES;
    if !encoded || too_much_text || bytes.len() > MAX_MESSAGE {
        return Err(format!(
            "a {} packet was not sent because it is too long",
            packet.command_name()
        ));
    }
    transport.send(
        packet.default_channel() as usize,
        packet.default_reliability(),
        bytes,
    );
    Ok(())
}

/// The packets that carry a command.
pub(crate) fn packets(command: Command) -> Vec<ToServerCommand> {
    vec![match command {
        Command::Position(report) => position(&report),
        Command::Chat(message) => spec::TSChatMessageSpec { message }.into(),
        Command::JoinChannel(channel_name) => spec::ModchannelJoinSpec { channel_name }.into(),
        Command::LeaveChannel(channel_name) => spec::ModchannelLeaveSpec { channel_name }.into(),
        Command::ChannelMessage { channel, message } => spec::TSModchannelMsgSpec {
            channel_name: channel,
            channel_msg: message,
        }
        .into(),
        Command::Fields { form, fields } => spec::InventoryFieldsSpec {
            client_formspec_name: form,
            fields,
        }
        .into(),
        Command::Respawn => {
            let fields = vec![("quit".to_owned(), "true".to_owned())];
            return packets(Command::Fields {
                form: "__builtin:death".to_owned(),
                fields,
            });
        }
        Command::DeletedBlocks(blocks) => {
            return block_lists(&blocks)
                .map(|blocks| spec::DeletedblocksSpec { blocks }.into())
                .collect();
        }
    }]
}

/// The packets that tell the server these blocks have come, which lets it send more.
pub(crate) fn got_blocks(blocks: &[IVec3]) -> impl Iterator<Item = ToServerCommand> {
    block_lists(blocks).map(|blocks| spec::GotblocksSpec { blocks }.into())
}

fn block_lists(blocks: &[IVec3]) -> impl Iterator<Item = Vec<v3s16>> {
    let narrow = |block: &IVec3| block.as_i16vec3();
    blocks.chunks(u8::MAX.into()).map(move |list| {
        list.iter()
            .map(narrow)
            .map(|at| v3s16::new(at.x, at.y, at.z))
            .collect()
    })
}

fn position(report: &PositionReport) -> ToServerCommand {
    let in_units = |nodes: Vec3| {
        let Vec3 { x, y, z } = nodes * UNITS_PER_NODE;
        v3f::new(x, y, z)
    };
    let controls = report.controls;
    let walk = controls.walk;
    // Up, down, left, right, jump, aux1 and sneak, from the lowest bit.
    let keys = [
        walk.y > 0.0,
        walk.y < 0.0,
        walk.x < 0.0,
        walk.x > 0.0,
        controls.jump,
        false,
        controls.sneak,
    ];
    let player_pos = PlayerPos {
        position: in_units(report.position),
        speed: in_units(report.velocity),
        pitch: report.pitch,
        yaw: report.yaw.rem_euclid(360.0),
        keys_pressed: keys
            .into_iter()
            .rev()
            .fold(0, |bits, key| bits << 1 | u32::from(key)),
        fov: report.fov.to_radians(),
        // In blocks. The cast stops at the largest range that the protocol can ask for.
        wanted_range: (report.range / overseer_world::BLOCK_SIZE as f32).ceil() as u8,
        camera_inverted: false,
        movement_speed: walk.length().min(1.0),
        movement_direction: walk.x.atan2(walk.y),
    };
    spec::PlayerPosCommand { player_pos }.into()
}
