use glam::{Vec2, Vec3};
use overseer_world::*;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::samples::{self, Wire};
use super::{Packet, decode};
use crate::{ChannelSignal, Event};

fn read(wire: &Wire) -> Vec<Packet> {
    decode(&wire.0, 47)
}

/// The world after a packet, and the packet's problems.
fn applied(wire: &Wire) -> (World, Vec<String>) {
    let (mut world, mut problems) = (World::new("urist"), Vec::new());
    for packet in read(wire) {
        match packet {
            Packet::Event(Event::World(update)) => drop(world.apply(update)),
            Packet::Event(Event::Problem(text)) | Packet::Unusable(text) => problems.push(text),
            _ => {}
        }
    }
    (world, problems)
}

#[test]
fn a_definition_keeps_its_fields_and_a_bad_one_costs_only_itself() {
    let (world, problems) = applied(&samples::node_defs(&[
        Wire(vec![13, 0, 9]),
        samples::slab().bytes(b"newer fields"),
    ]));
    assert_eq!(
        problems,
        ["node definition 0: it ends too early"].map(str::to_owned)
    );
    let def = world.defs.get(1);
    assert_eq!(
        (def.name.as_str(), def.group("cracky"), def.draw_type),
        ("test:slab", 3, DrawType::NodeBox)
    );
    assert_eq!(
        (def.pointable, def.alpha, def.light_source),
        (Pointable::Blocking, AlphaMode::Clip, 14)
    );
    assert_eq!(
        (def.color, def.post_effect_color, def.damage_per_second),
        ([9, 8, 7, 255], [10, 20, 30, 64], 4)
    );
    assert_eq!(
        def.node_box,
        NodeBox::Fixed(vec![Aabb::new(Vec3::splat(-0.5), Vec3::new(0.5, 0.0, 0.5))])
    );
    let tile = Tile {
        name: "a.png".into(),
        animation: TileAnimation::Vertical {
            aspect_w: 16,
            aspect_h: 8,
            length: 2.0,
        },
        backface_culling: true,
        color: Some([1, 2, 3, 255]),
        scale: 4,
        align_style: AlignStyle::World,
        ..Tile::default()
    };
    assert_eq!(def.special_tiles[5], tile);
}

#[test]
fn a_block_lands_at_its_place_even_with_too_much_metadata() {
    let (world, problems) = applied(&samples::block(&vec![0; 32 << 20]));
    assert_eq!(
        problems,
        ["map block [1, -2, 3]: it inflates to more than 16 MiB"]
    );
    assert_eq!(
        world.map.node([17, -32, 48].into()),
        Some(Node {
            content: 258,
            param1: 7,
            param2: 9
        })
    );
}

#[test]
fn an_empty_block_and_one_that_asks_for_a_huge_window_are_refused() {
    let header = Wire::packet(0x20).words(&[1, 2, 3]);
    let mut greedy = samples::block(&[0]);
    // The frame's window descriptor, raised to 64 MiB.
    greedy.0[header.0.len() + 5] = (26 - 10) << 3;
    for wire in [header, greedy] {
        assert!(matches!(
            read(&wire)[..],
            [Packet::BadBlock(_), Packet::Event(Event::Problem(_))]
        ));
    }
}

#[test]
fn definitions_that_inflate_past_the_limit_are_refused() {
    let (_, problems) = applied(&samples::deflated_node_defs(&vec![0; 65 << 20]));
    assert_eq!(
        problems,
        ["packet 0x3a cannot be read: it inflates to more than 64 MiB"]
    );
}

#[test]
fn an_object_arrives_in_nodes_despite_a_message_of_unknown_kind() {
    let (world, problems) = applied(&samples::add_player(&[
        Wire(vec![200]),
        samples::properties(),
        samples::freeze(),
    ]));
    assert_eq!(problems, ["object 9: kind 200 is unknown"]);
    let object = world.objects.get(9).unwrap();
    assert_eq!(
        (object.position, object.rotation.y),
        (Vec3::new(1.0, 2.0, 3.0), 90.0)
    );
    let properties = &object.properties;
    assert_eq!(
        [
            &properties.mesh,
            &properties.textures[0],
            &properties.infotext
        ],
        ["worker.b3d", "skin.png", "\u{fffd}"]
    );
    assert_eq!(
        (properties.nametag_color, properties.nametag_background),
        ([1, 2, 3, 255], None)
    );
    assert_eq!(
        (
            world.body.eye_height,
            world.body.step_height,
            world.body.collision_box.max.y
        ),
        (1.5, 0.6, 1.75)
    );
    assert!(world.body.physics.is_frozen());
}

#[test]
fn a_flood_of_object_messages_is_one_problem() {
    let (_, problems) = applied(&samples::object_messages(&vec![Wire(vec![200]); 70_000]));
    assert_eq!(
        problems,
        ["packet 0x32 cannot be read: it holds more than 65536 messages"]
    );
}

#[test]
fn a_hud_element_keeps_its_fields() {
    let (world, _) = applied(&samples::hud());
    let hud = world.huds.get(5).unwrap();
    assert_eq!(
        (&*hud.name, &*hud.text, hud.size, hud.z_index),
        ("name", "text", Vec2::new(3.0, 4.0), -3)
    );
}

fn plain_packets() -> Vec<(Wire, Packet)> {
    let chat = Event::Chat {
        sender: String::new(),
        text: "a😀".into(),
    };
    let message = Event::ChannelMessage {
        channel: "c".into(),
        sender: "urist".into(),
        message: "m".into(),
    };
    let refusal = Event::ChannelSignal {
        channel: "c".into(),
        signal: ChannelSignal::JoinFailed,
    };
    let moved = Update::MovePlayer {
        position: Vec3::new(0.0, 1e8, -2.5),
        pitch: 15.0,
        yaw: 90.0,
    };
    vec![
        (
            Wire::packet(0x2f)
                .bytes(&[1, 1])
                .words(&[0, 3, 0x61, 0xd83d, 0xde00]),
            Packet::Event(chat),
        ),
        (
            Wire::packet(0x57).part("c").part("urist").part("m"),
            Packet::Event(message),
        ),
        (
            Wire::packet(0x58).bytes(&[1]).part("c"),
            Packet::Event(refusal),
        ),
        (
            samples::move_player([f32::NAN, f32::INFINITY, -25.0]),
            moved.into(),
        ),
        (
            Wire::packet(0x5d).floats(&[0.0, 30.0, 0.0]),
            Update::ShiftPlayer(Vec3::Y * 3.0).into(),
        ),
        (
            Wire::packet(0x29).words(&[6000]).floats(&[72.0]),
            Update::Time {
                time: 0.25,
                speed: 72.0,
            }
            .into(),
        ),
        (
            Wire::packet(0x22).words(&[1, 0xffff, 3]),
            Update::Node([1, -1, 3].into(), Node::AIR).into(),
        ),
        (
            Wire::packet(0x4b).words(&[0, 5]).bytes(&[3]).part("t"),
            Update::ChangeHud(5, HudChange::Text("t".into())).into(),
        ),
        (
            samples::denied(10, "Go away"),
            Packet::Denied {
                code: 10,
                text: "Go away".into(),
            },
        ),
    ]
}

#[test]
fn plain_packets_give_their_values() {
    for (wire, packet) in plain_packets() {
        assert_eq!(read(&wire), [packet]);
    }
}

#[test]
fn unused_packets_pass_quietly_and_unknown_ones_do_not() {
    assert_eq!(read(&Wire::packet(0x2a).words(&[10])), []);
    assert_eq!(
        applied(&Wire::packet(0x99)).1,
        ["packet 0x99 cannot be read: its opcode is unknown"]
    );
}

#[test]
fn every_cut_of_a_definition_or_an_object_is_a_problem() {
    let (slab, player) = (
        samples::slab().0,
        samples::add_player(&[samples::properties()]).0,
    );
    let cut_slabs: Vec<_> = (0..slab.len())
        .map(|length| Wire(slab[..length].to_vec()))
        .collect();
    assert_eq!(applied(&samples::node_defs(&cut_slabs)).1.len(), slab.len());
    for length in 0..player.len() {
        assert_eq!(
            applied(&Wire(player[..length].to_vec())).1.len(),
            1,
            "cut at {length}"
        );
    }
}

#[test]
fn mutated_packets_leave_a_world_that_still_runs() {
    let mut random = StdRng::seed_from_u64(1);
    let mut mutate = |Wire(mut bytes): Wire| {
        for _ in 0..random.random_range(1..4) {
            let place = random.random_range(0..bytes.len());
            bytes[place] = [0, 0x7f, 0xff, random.random()][random.random_range(0..4)];
        }
        bytes.truncate(random.random_range(0..bytes.len() * 8));
        Wire(bytes)
    };
    let mut originals: Vec<_> = plain_packets().into_iter().map(|(wire, _)| wire).collect();
    originals.extend([
        samples::hello(47, 2),
        samples::accepted(),
        samples::block(&[0]),
        samples::hud(),
        samples::formspec("f"),
    ]);
    originals.extend([
        samples::media_list(&[("a", "b")]),
        samples::media_files(&[("a", "b")]),
        samples::add_player(&[samples::properties()]),
    ]);
    originals.extend([
        Wire::packet(0x45).floats(&[1.0; 12]),
        samples::object_messages(&[samples::freeze(), Wire(vec![1; 55])]),
    ]);

    let mut world = World::new("urist");
    for _ in 0..400 {
        let defs = samples::node_defs(&[mutate(samples::slab())]);
        for wire in originals.iter().cloned().map(&mut mutate).chain([defs]) {
            for packet in read(&wire) {
                if let Packet::Event(Event::World(update)) = packet {
                    world.apply(update);
                }
            }
        }
        world.step(0.02, None);
        assert!(
            world.body.position.is_finite()
                && world
                    .objects
                    .iter()
                    .all(|object| object.position.is_finite())
        );
    }
}
