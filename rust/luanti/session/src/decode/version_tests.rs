//! The layouts that differ between versions, and the packets that only renderers use.

use glam::{Vec2, Vec3};
use overseer_world::*;

use super::samples::{self, Wire};
use super::{MediaPush, Packet, decode};
use crate::Event;
use crate::media::cache::hash_of;
use crate::protocol::VERSIONS;

fn updates(wire: &Wire, version: u16) -> Vec<Update> {
    let update = |packet| match packet {
        Packet::Event(Event::World(update)) => update,
        other => panic!("{other:?} in version {version}"),
    };
    decode(&wire.0, version).into_iter().map(update).collect()
}

fn world_after(wires: &[Wire], version: u16) -> World {
    let mut world = World::new("urist");
    for update in wires.iter().flat_map(|wire| updates(wire, version)) {
        world.apply(update);
    }
    world
}

fn item(version: u16) -> Wire {
    let image = |name: &str| match version {
        ..51 => Wire::default().part(name).0,
        _ => {
            Wire::default()
                .part(name)
                .bytes(&[2, 4, 2])
                .floats(&[0.5])
                .0
        }
    };
    let sounds = Wire::default().part("tap").floats(&[1.0; 3]).0.repeat(2);
    let rules = Wire(vec![0])
        .words(&[0, 0, 0, 1])
        .part("leaves")
        .bytes(&[2])
        .words(&[0; 4]);
    let tool = Wire(vec![5])
        .floats(&[0.9])
        .words(&[0, 0, 1])
        .part("cracky");
    let tool = tool
        .words(&[20, 2, 0, 1, 3])
        .floats(&[1.5])
        .words(&[0, 0, 0]);
    let wire = Wire(vec![6, 3]).part("m:pick").part(b"Pick\xff");
    let wire = wire
        .bytes(&image("i.png"))
        .bytes(&image("w.png"))
        .floats(&[1.0, 2.0, 3.0]);
    let wire = wire.words(&[1]).bytes(&[0, 1]).part(tool.0);
    let wire = wire
        .words(&[1])
        .part("tool")
        .words(&[2])
        .part("")
        .bytes(&sounds);
    let wire = wire.floats(&[4.0]).part("p.png").bytes(&[255, 1, 2, 3]);
    let wire = wire
        .bytes(&image("io.png"))
        .bytes(&image("wo.png"))
        .part("")
        .bytes(&sounds);
    let wire = wire
        .bytes(&[1, 7, 1, 0, 1, 2])
        .part(rules.0)
        .bytes(&[1, 1, 1]);
    wire.words(&[1]).floats(&[0.5]).bytes(&[255, 9, 8, 7])
}

#[test]
fn definitions_are_read_in_every_version() {
    for version in VERSIONS {
        let items = Wire(vec![0]).words(&[1]).part(item(version).0);
        let items = items.words(&[1]).part("old").part("m:pick");
        let nodes = Wire(vec![1])
            .words(&[1])
            .long_part(Wire(vec![0, 0]).part(samples::slab().0).0);
        let wires = [(0x3d, items), (0x3a, nodes)]
            .map(|(opcode, body)| Wire::packet(opcode).packed(&body.0, version));
        let world = world_after(&wires, version);
        assert_eq!(world.defs.get(0).name, "test:slab");
        let image = |name: &str| ItemImage {
            name: name.into(),
            animation: match version {
                ..51 => TileAnimation::None,
                _ => TileAnimation::Sheet {
                    frames_w: 4,
                    frames_h: 2,
                    frame_length: 0.5,
                },
            },
        };
        let tap = || SoundSpec {
            fade: 1.0,
            ..SoundSpec::new("tap", 1.0)
        };
        let expected = ItemDef {
            name: "m:pick".into(),
            kind: ItemKind::Tool,
            description: "Pick\u{fffd}".into(),
            inventory_image: image("i.png"),
            inventory_overlay: image("io.png"),
            wield_image: image("w.png"),
            wield_overlay: image("wo.png"),
            wield_scale: Vec3::new(1.0, 2.0, 3.0),
            color: [1, 2, 3, 255],
            palette: "p.png".into(),
            groups: [("tool", 2)].into_iter().collect(),
            stack_max: 1,
            liquids_pointable: true,
            pointabilities: Some(Box::new(Pointabilities {
                node_groups: vec![("leaves".into(), Pointable::Blocking)],
                ..Default::default()
            })),
            range: 4.0,
            place_param2: Some(7),
            wallmounted_rotate_vertical: true,
            touch: [TouchMode::ShortPlace, TouchMode::ShortDig, TouchMode::User],
            wear_bar: Some(Box::new(WearBar {
                blends: true,
                stops: vec![(0.5, [9, 8, 7, 255])],
            })),
            tool: Some(Box::new(Tool {
                full_punch_interval: 0.9,
                abilities: vec![GroupAbility {
                    group: "cracky".into(),
                    max_level: 2,
                    times: vec![(3, 1.5)],
                }],
            })),
            sounds: ItemSounds {
                place: tap(),
                place_failed: tap(),
                punch_use: tap(),
                punch_use_air: tap(),
            },
            ..ItemDef::default()
        };
        assert_eq!(*world.items.get("old"), expected);
    }
}

#[test]
fn media_is_read_in_every_version() {
    let files = [("a.png", "abc"), ("bb.png", "")];
    let hashes = files.map(|(name, data)| (name.to_owned(), hash_of(data.as_bytes())));
    for version in VERSIONS {
        let (list, bunch) = if version == 47 {
            (samples::media_list(&files), samples::media_files(&files))
        } else {
            let names = Wire::default().words(&[0, 2, 5, 6]).bytes(b"a.pngbb.png");
            let list = Wire::packet(0x3c).packed(&names.0, version);
            let bunch = Wire::packet(0x38)
                .words(&[1, 0, 0, 2])
                .part("a.png")
                .packed(b"abc", version);
            (
                list.bytes(&hashes[0].1).bytes(&hashes[1].1).part(""),
                bunch.part("bb.png").packed(b"", version),
            )
        };
        let listed = Packet::MediaList {
            files: hashes.to_vec(),
            remotes: String::new(),
        };
        assert_eq!(decode(&list.0, version), [listed]);
        let files = files
            .map(|(name, data)| (name.into(), data.into()))
            .to_vec();
        assert_eq!(
            decode(&bunch.0, version),
            [Packet::MediaFiles { files, last: true }]
        );

        let push = Wire::packet(0x2c)
            .part([0xff; 20])
            .part("c.png")
            .bytes(&[1])
            .words(&[0, 9]);
        let expected = MediaPush {
            name: "c.png".into(),
            hash: [0xff; 20],
            cache: version > 47,
            token: 9,
        };
        assert_eq!(decode(&push.0, version), [Packet::MediaPush(expected)]);
    }
}

#[test]
fn packed_data_is_refused_past_its_limit() {
    let zeros = vec![0; 20 << 20];
    let file = Wire::default().part("a").packed(&zeros, 53).0;
    for wire in [
        Wire::packet(0x38)
            .words(&[1, 0, 0, 2])
            .bytes(&file.repeat(2)),
        Wire::packet(0x3c).packed(&zeros, 53),
        Wire::packet(0x64).packed(&zeros, 53),
    ] {
        assert!(format!("{:?}", decode(&wire.0, 53)).contains("it inflates to more than"));
    }
}

#[test]
fn a_huge_particle_or_spawner_is_refused() {
    for opcode in [0x46, 0x47] {
        let wire = Wire::packet(opcode).bytes(&vec![0; 65_537]);
        assert!(format!("{:?}", decode(&wire.0, 53)).contains("it is over 64 KiB"));
    }
}

#[test]
fn a_hud_size_is_whole_before_version_52() {
    for version in VERSIONS {
        let head = Wire::packet(0x4b).words(&[0, 5]).bytes(&[10]);
        let wire = if version < 52 {
            head.words(&[0, 3, 0, 4])
        } else {
            head.floats(&[3.0, 4.0])
        };
        let size = HudChange::Size(Vec2::new(3.0, 4.0));
        assert_eq!(updates(&wire, version), [Update::ChangeHud(5, size)]);
    }
}

#[test]
fn animation_tracks_start_change_speed_and_stop() {
    let start = || Wire(vec![6]).floats(&[1.0, 9.0, 30.0, 0.25]).bytes(&[1]);
    let messages = [
        start(),
        start()
            .words(&[0])
            .part("wave")
            .words(&[0xffff, 0xfffe])
            .floats(&[4.0]),
        start().words(&[3, 0, 0]).floats(&[0.0]),
        Wire(vec![12]).floats(&[5.0]).words(&[0]).part("wave"),
        Wire(vec![13]).words(&[3]),
    ];
    let properties = samples::properties()
        .bytes(&[0; 4])
        .words(&[0, 24])
        .bytes(&[1, 0]);
    let wires = [
        samples::add_player(&[properties]),
        samples::object_messages(&messages),
    ];
    let world = world_after(&wires, 53);
    let object = world.objects.get(9).unwrap();
    let first = Animation {
        start: 1.0,
        end: 9.0,
        speed: 30.0,
        blend: 0.25,
        ..Animation::default()
    };
    let wave = Animation {
        speed: 5.0,
        priority: -2,
        frame: Some(4.0),
        ..first
    };
    let tracks = object
        .tracks
        .iter()
        .map(|track| (track.id.clone(), track.animation));
    assert_eq!(
        tracks.collect::<Vec<_>>(),
        [
            (TrackId::FIRST, first),
            (TrackId::Name("wave".into()), wave)
        ]
    );
    let properties = &object.properties;
    assert_eq!(
        (properties.nametag_font_size, properties.nametag_scales),
        (Some(24), true)
    );
}

#[test]
fn the_sky_is_read_with_and_without_its_newer_fields() {
    let backdrop = Wire::packet(0x4f)
        .bytes(&[255, 1, 2, 3])
        .part("skybox")
        .bytes(&[0; 9]);
    let backdrop = backdrop
        .part("custom")
        .words(&[1])
        .part("up.png")
        .floats(&[-1024.0]);
    let older = [
        backdrop.words(&[80]).floats(&[-1.0]).bytes(&[255, 4, 5, 6]),
        Wire::packet(0x5c)
            .bytes(&[1])
            .words(&[0, 50, 0, 0])
            .floats(&[2.0, 0.5]),
        Wire::packet(0x54)
            .floats(&[0.7])
            .bytes(&[0; 8])
            .floats(&[90.0, 8.0, 1.0, 2.0]),
        Wire::packet(0x63).floats(&[0.3, 1.5, -4.0, -2.0, 1.0, 9.0, 8.0, 2.0]),
    ];
    let mut sky = world_after(&older, 47).sky;
    let SkyParams {
        kind,
        body_orbit_tilt,
        fog_distance,
        fog_start,
        fog_color,
        ..
    } = &sky.backdrop;
    assert_eq!(*kind, SkyKind::Skybox(vec!["up.png".into()]));
    assert_eq!(
        [*body_orbit_tilt, *fog_distance, *fog_start],
        [None, Some(80.0), None]
    );
    assert_eq!(*fog_color, Some([4, 5, 6, 255]));
    assert_eq!((sky.stars.count, sky.stars.day_opacity), (50, 0.5));
    assert_eq!(
        (sky.clouds.height, sky.clouds.shadow),
        (90.0, [204, 204, 204, 255])
    );
    assert_eq!(
        (
            sky.lighting.exposure.correction,
            sky.lighting.bloom_intensity
        ),
        (1.0, 0.05)
    );

    let [backdrop, stars, clouds, lighting] = older;
    let newer = [
        backdrop.bytes(&[0]),
        stars.words(&[0, 0, 0, 42]),
        clouds.bytes(&[255, 7, 7, 7]),
        lighting
            .floats(&[0.0])
            .bytes(&[255, 0, 0, 0])
            .floats(&[0.2, 1.0, 1.0, 0.0, -1.0, 0.0]),
    ];
    sky.backdrop.auto_dim_skybox = false;
    sky.stars.seed = 42;
    sky.clouds.shadow = [7, 7, 7, 255];
    sky.lighting.bloom_intensity = 0.2;
    sky.lighting.shadow_direction = Some(Vec3::NEG_Y);
    assert_eq!(world_after(&newer, 53).sky, sky);
    assert_eq!(
        world_after(&[newer.clone(), newer].concat(), 53)
            .sky
            .revision,
        4
    );
}

/// Pulses twice between the first and the second half of `values`.
fn tween(values: &[f32]) -> Vec<u8> {
    Wire(vec![2]).words(&[2]).floats(&[0.0]).floats(values).0
}

/// Fades out.
fn style(flags: u8) -> Vec<u8> {
    [vec![flags], tween(&[1.0, 0.0]), tween(&[1.0; 4])].concat()
}

#[test]
fn a_particle_is_the_same_alone_and_in_a_batch() {
    let motion = Wire::default()
        .floats(&[1.0, 2.0, 3.0])
        .floats(&[0.0; 6])
        .floats(&[4.0, 5.0]);
    let looks = motion
        .bytes(&[1])
        .long_part("a.png")
        .bytes(&[0, 1, 0, 99, 0, 0, 5, 6, 2]);
    let body = looks
        .floats(&[0.5; 10])
        .floats(&[0.1, 0.2, 0.0])
        .bytes(&style(4 << 1));
    let alone = updates(&Wire::packet(0x46).bytes(&body.0), 47);
    let [Update::Particles(ParticleEvent::Spawn(particle))] = &alone[..] else {
        panic!("{alone:?}");
    };
    let Particle {
        position,
        lifetime,
        size,
        bounce,
        traits,
        ..
    } = &**particle;
    assert_eq!(
        (*position, *lifetime, *size, bounce.max),
        (Vec3::new(1.0, 2.0, 3.0), 4.0, 5.0, 0.2)
    );
    assert_eq!(
        (traits.texture.blend, traits.texture.alpha.end),
        (BlendMode::Clip, 0.0)
    );
    assert_eq!(
        (
            traits.glow,
            traits.node.map(|node| node.content),
            traits.node_tile
        ),
        (14, Some(5), 2)
    );
    assert_eq!(
        [traits.collides, traits.vertical, traits.dies_on_collision],
        [true, false, true]
    );

    let batch = Wire::packet(0x64).packed(&Wire::default().long_part(body.0).0.repeat(2), 50);
    assert_eq!(updates(&batch, 50), [alone.clone(), alone].concat());
}

#[test]
fn a_spawner_keeps_its_tweens_attractor_and_pool() {
    let (vectors, numbers) = (|value| tween(&[value; 14]), |value| tween(&[value; 6]));
    let first = [
        vectors(1.0),
        vectors(2.0),
        vectors(3.0),
        numbers(4.0),
        numbers(5.0),
    ]
    .concat();
    let wire = Wire::packet(0x47)
        .words(&[20])
        .floats(&[3.0])
        .bytes(&first)
        .bytes(&[0]);
    let wire = wire
        .long_part("a.png")
        .words(&[0, 77, 0, 9])
        .bytes(&[0, 0, 0, 0, 127, 0, 0]);
    let wire = wire.bytes(&[style(0), vectors(6.0), vectors(7.0), numbers(8.0)].concat());
    let wire = wire
        .bytes(&[2])
        .bytes(&numbers(9.0))
        .bytes(&tween(&[10.0; 6]))
        .words(&[0]);
    let wire = wire
        .bytes(&[1])
        .bytes(&tween(&[11.0; 6]))
        .words(&[4])
        .bytes(&vectors(12.0));
    let wire = wire
        .words(&[1])
        .bytes(&style(1 << 1 | 1))
        .long_part("b.png");
    let read = updates(&wire.bytes(&[2, 4, 2]).floats(&[0.5]), 47);
    let [Update::Particles(ParticleEvent::AddSpawner(77, it))] = &read[..] else {
        panic!("{read:?}");
    };
    let (attractor, pooled) = (it.attractor.as_ref().unwrap(), &it.texture_pool[0]);
    let vectors = [
        it.position,
        it.velocity,
        it.acceleration,
        it.drag,
        it.jitter,
        it.radius,
    ];
    assert_eq!(
        vectors.map(|tween| tween.end.max.z),
        [1.0, 2.0, 3.0, 6.0, 7.0, 12.0]
    );
    let numbers = [it.lifetime, it.size, it.bounce, attractor.strength];
    assert_eq!(numbers.map(|tween| tween.start.min), [4.0, 5.0, 8.0, 9.0]);
    assert_eq!(
        (it.amount, it.time, it.attached, it.traits.node),
        (20, 3.0, Some(9), None)
    );
    assert_eq!((it.size.style, it.size.repetitions), (TweenStyle::Pulse, 2));
    assert_eq!(
        (attractor.origin.end.x, attractor.direction.end.x),
        (10.0, 11.0)
    );
    assert_eq!(
        (attractor.origin_attached, attractor.direction_attached),
        (None, Some(4))
    );
    assert_eq!(
        (&*pooled.name, pooled.blend, pooled.animation.is_some()),
        ("b.png", BlendMode::Add, true)
    );
}
