//! Turns commands into packets, with `luanti-protocol` as the codec.

use glam::{IVec3, Vec3};
use luanti_protocol::CommandDirection;
use luanti_protocol::commands::CommandProperties;
use luanti_protocol::commands::client_to_server::{self as spec, ToServerCommand};
use luanti_protocol::types::{self as wire, PlayerPos, ProtocolContext, v2f, v2u32, v3f, v3s16};
use luanti_protocol::wire::ser::{Serialize, VecSerializer};
use overseer_world::{Interaction, InventoryAction, Location, Target};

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
    let too_much_text = matches!(
        packet,
        ToServerCommand::InventoryFields(_) | ToServerCommand::NodemetaFields(_)
    ) && bytes.len() >= MAX_FIELD_BYTES;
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

/// The packets that carry a command. `latest` is where the player is, once that is known.
pub(crate) fn packets(command: Command, latest: Option<&PositionReport>) -> Vec<ToServerCommand> {
    vec![match command {
        Command::Position(report) => spec::PlayerPosCommand {
            player_pos: position(&report),
        }
        .into(),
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
        Command::NodeFields {
            position,
            form,
            fields,
        } => spec::NodemetaFieldsSpec {
            p: cell(position),
            form_name: form,
            fields,
        }
        .into(),
        Command::Inventory(action) => spec::InventoryActionSpec {
            action: inventory_action(action),
        }
        .into(),
        Command::Interact {
            action,
            target,
            wield_index,
        } => {
            let Some(report) = latest else {
                return Vec::new();
            };
            spec::InteractSpec {
                action: interaction(action),
                item_index: wield_index,
                pointed_thing: pointed_thing(target),
                player_pos: position(report),
            }
            .into()
        }
        Command::Wield(item) => spec::PlayeritemSpec { item }.into(),
        Command::Damage(damage) => spec::DamageSpec { damage }.into(),
        Command::SoundsEnded(ids) => spec::RemovedSoundsSpec { ids }.into(),
        Command::WindowInfo {
            size,
            gui_scaling,
            hud_scaling,
            max_form_size,
            touch,
        } => spec::UpdateClientInfoSpec {
            render_target_size: v2u32::new(size.x, size.y),
            real_gui_scaling: gui_scaling,
            real_hud_scaling: hud_scaling,
            max_fs_size: v2f::new(max_form_size.x, max_form_size.y),
            touch_controls: touch,
        }
        .into(),
        // The downloads and the login make their own packets.
        Command::FetchSounds(_) | Command::ChangePassword { .. } => return Vec::new(),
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
    blocks
        .chunks(u8::MAX.into())
        .map(|list| list.iter().copied().map(cell).collect())
}

fn cell(position: IVec3) -> v3s16 {
    let narrow = position.as_i16vec3();
    v3s16::new(narrow.x, narrow.y, narrow.z)
}

fn interaction(action: Interaction) -> wire::InteractAction {
    match action {
        Interaction::Punch => wire::InteractAction::StartDigging,
        Interaction::StopDigging => wire::InteractAction::StopDigging,
        Interaction::FinishDigging => wire::InteractAction::DiggingCompleted,
        Interaction::Place => wire::InteractAction::Place,
        Interaction::Use => wire::InteractAction::Use,
        Interaction::SecondaryUse => wire::InteractAction::Activate,
    }
}

fn pointed_thing(target: Target) -> wire::PointedThing {
    match target {
        Target::Nothing => wire::PointedThing::Nothing,
        Target::Node { under, above } => wire::PointedThing::Node {
            under_surface: cell(under),
            above_surface: cell(above),
        },
        Target::Object(object_id) => wire::PointedThing::Object { object_id },
    }
}

fn inventory_action(action: InventoryAction) -> wire::InventoryAction {
    let owner = |location| match location {
        Location::Player => wire::InventoryLocation::CurrentPlayer,
        Location::Detached(name) => wire::InventoryLocation::Detached { name },
        Location::Node(position) => wire::InventoryLocation::NodeMeta {
            pos: cell(position),
        },
    };
    // A slot past the protocol's last turns negative, which the server refuses.
    let (count, from, to, to_list, to_i) = match action {
        InventoryAction::Move { count, from, to } => (
            count,
            from,
            to.location,
            to.list,
            Some(to.index.cast_signed()),
        ),
        InventoryAction::MoveSomewhere {
            count,
            from,
            to,
            list,
        } => (count, from, to, list, None),
        InventoryAction::Drop { count, from } => {
            return wire::InventoryAction::Drop {
                count,
                from_inv: owner(from.location),
                from_list: from.list,
                from_i: from.index.cast_signed(),
            };
        }
        InventoryAction::Craft { count, location } => {
            return wire::InventoryAction::Craft {
                count,
                craft_inv: owner(location),
            };
        }
    };
    wire::InventoryAction::Move {
        count,
        from_inv: owner(from.location),
        from_list: from.list,
        from_i: from.index.cast_signed(),
        to_inv: owner(to),
        to_list,
        to_i,
    }
}

fn position(report: &PositionReport) -> PlayerPos {
    let in_units = |nodes: Vec3| {
        let Vec3 { x, y, z } = nodes * UNITS_PER_NODE;
        v3f::new(x, y, z)
    };
    let controls = report.controls;
    let walk = controls.walk;
    // Up, down, left, right, jump, aux1, sneak, dig, place and zoom, from the lowest bit.
    let keys = [
        walk.y > 0.0,
        walk.y < 0.0,
        walk.x < 0.0,
        walk.x > 0.0,
        controls.jump,
        controls.aux1,
        controls.sneak,
        controls.dig,
        controls.place,
        controls.zoom,
    ];
    PlayerPos {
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
        camera_inverted: report.looks_back,
        movement_speed: walk.length().min(1.0),
        movement_direction: walk.x.atan2(walk.y),
    }
}
