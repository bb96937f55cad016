//! Single particles.

use glam::{Vec2, Vec4};
use overseer_effects::particles::{MAX_LOOKS, Overflow};

use super::*;

/// Two tenths of a node across, at rest five nodes up.
fn speck() -> Particle {
    Particle {
        position: Vec3::Y * 5.0,
        lifetime: 9.9,
        size: 2.0,
        ..Particle::default()
    }
}

fn falling() -> Particle {
    let mut particle = speck();
    particle.velocity.y = -10.0;
    particle.traits.collides = true;
    particle
}

fn after(seconds: f32, particle: &Particle, world: &World) -> Option<Sprite> {
    let mut particles = Particles::new(1);
    particles.handle(ParticleEvent::Spawn(Box::new(particle.clone())), world);
    run(&mut particles, world, seconds).pop()
}

#[test]
fn it_flies_in_a_parabola_and_expires() {
    let thrown = Particle {
        velocity: Vec3::new(1.0, 4.0, -2.0),
        acceleration: Vec3::Y * -10.0,
        lifetime: 2.05,
        ..speck()
    };
    let world = meadow(SUNLIT);
    let sprite = after(2.0, &thrown, &world).unwrap();
    assert_near(sprite.position, [2.0, -7.0, -4.0], 0.001);
    assert_eq!(sprite.size, Vec2::splat(0.2));
    assert_eq!(after(2.1, &thrown, &world), None);
}

#[test]
fn drag_slows_each_axis_and_jitter_pushes() {
    let particle = Particle {
        velocity: Vec3::new(2.0, 2.0, 0.0),
        drag: Vec3::X,
        jitter: RandomRange {
            min: Vec3::Z,
            max: Vec3::Z * 3.0,
            bias: 0.0,
        },
        ..speck()
    };
    let position = after(1.0, &particle, &meadow(SUNLIT)).unwrap().position;
    assert_near(position.with_z(0.0), [1.264, 7.0, 0.0], 0.02);
    assert!((position.z - 1.0).abs() < 0.1, "{position}");
}

#[test]
fn it_lands_on_collision_boxes_and_slides_on() {
    let mut world = meadow(SUNLIT);
    let mut particle = falling();
    particle.velocity.x = 1.0;
    assert_near(
        after(2.0, &particle, &world).unwrap().position,
        [2.0, -0.4, 0.0],
        0.001,
    );
    world.map.set_node(IVec3::ZERO, Node::new(SLAB));
    world.map.set_node(IVec3::Y, Node::new(WATER));
    assert_near(
        after(2.0, &falling(), &world).unwrap().position,
        [0.0, 0.1, 0.0],
        0.001,
    );
}

#[test]
fn it_bounces_or_dies_on_contact() {
    let (world, mut particle) = (meadow(SUNLIT), falling());
    (particle.bounce.min, particle.bounce.max) = (0.5, 0.5);
    assert_near(
        after(1.54, &particle, &world).unwrap().position,
        [0.0, 4.6, 0.0],
        0.06,
    );
    particle.traits.dies_on_collision = true;
    assert!(after(0.5, &particle, &world).is_some());
    assert_eq!(after(0.6, &particle, &world), None);
}

#[test]
fn it_meets_objects_only_if_asked() {
    let (mut world, mut particle) = (meadow(SUNLIT), falling());
    add_object(&mut world, 7, Vec3::Y * 2.0, 0.0);
    assert_near(
        after(1.0, &particle, &world).unwrap().position,
        [0.0, -0.4, 0.0],
        0.001,
    );
    particle.traits.collides_with_objects = true;
    assert_near(
        after(1.0, &particle, &world).unwrap().position,
        [0.0, 2.6, 0.0],
        0.001,
    );
}

#[test]
fn it_takes_the_node_light_and_adds_its_glow() {
    let brightness = |light, time, glow| {
        let (mut world, mut particle) = (meadow(light), speck());
        (world.clock.time, particle.traits.glow) = (time, glow);
        after(FRAME, &particle, &world).unwrap().colour.x
    };
    let level = overseer_mesh::brightness;
    assert_eq!(brightness(SUNLIT, 0.5, 0), 1.0);
    assert_eq!(brightness(SUNLIT, 0.0, 0), level(2));
    assert_eq!(brightness(0x99, 0.0, 0), level(9));
    assert_eq!(brightness(0x33, 0.5, 4), level(7));
    assert_eq!(brightness(SUNLIT, 0.5, 255), 1.0);
}

#[test]
fn tweens_run_in_each_style() {
    let world = meadow(SUNLIT);
    let alpha = |style, repetitions, beginning, seconds: f32| {
        let mut particle = speck();
        particle.traits.texture.alpha = Tween {
            style,
            repetitions,
            beginning,
            start: 0.0,
            end: 1.0,
        };
        (after(seconds + FRAME, &particle, &world).unwrap().colour.w * 100.0).round()
    };
    assert_eq!(alpha(TweenStyle::Forward, 1, 0.0, 2.0), 20.0);
    assert_eq!(alpha(TweenStyle::Reverse, 1, 0.0, 2.0), 80.0);
    assert_eq!(alpha(TweenStyle::Pulse, 1, 0.0, 2.0), 40.0);
    assert_eq!(alpha(TweenStyle::Pulse, 1, 0.0, 9.0), 20.0);
    assert_eq!(alpha(TweenStyle::Forward, 3, 0.0, 4.0), 20.0);
    assert_eq!(alpha(TweenStyle::Forward, 1, 0.5, 4.0), 0.0);
    assert_eq!(alpha(TweenStyle::Reverse, 1, 0.5, 4.0), 100.0);
    assert_eq!(alpha(TweenStyle::Forward, 1, 0.5, 6.0), 20.0);
    assert!((70.0..100.0).contains(&alpha(TweenStyle::Flicker, 1, 0.0, 5.0)));

    let mut particle = speck();
    particle.traits.texture.scale.end = Vec2::new(5.0, 0.0);
    let size = after(5.0, &particle, &world).unwrap().size;
    assert!(size.abs_diff_eq(Vec2::new(0.6, 0.1), 0.002), "{size}");
}

#[test]
fn frames_follow_the_age() {
    let shown = |animation, seconds| {
        let mut particle = speck();
        particle.traits.animation = animation;
        after(seconds, &particle, &meadow(SUNLIT))
            .unwrap()
            .rectangle
    };
    let strip = |aspect_w, length| TileAnimation::Vertical {
        aspect_w,
        aspect_h: 1,
        length,
    };
    let sheet = |frames_w, frame_length| TileAnimation::Sheet {
        frames_w,
        frames_h: 2,
        frame_length,
    };
    assert_eq!(shown(strip(1, 2.0), 3.1), Vec4::new(0.0, 0.5, 1.0, 0.25));
    assert_eq!(shown(strip(1, -1.0), 8.0), Vec4::new(0.0, 0.75, 1.0, 0.25));
    assert_eq!(shown(sheet(4, 0.5), 2.6), Vec4::new(0.25, 0.5, 0.25, 0.5));
    assert_eq!(shown(strip(0, 0.0), 1.0), Vec4::new(0.0, 0.0, 1.0, 0.25));
    assert_eq!(shown(sheet(0, 0.0), 1.0), Vec4::new(0.0, 0.0, 1.0, 0.5));
}

#[test]
fn a_node_particle_is_a_scrap_of_a_tile() {
    let mut def = NodeDef::solid("grass", "side.png");
    def.tiles[2].name = "east.png".into();
    def.tiles[2].color = Some([255, 0, 51, 255]);
    (def.param2_kind, def.palette) = (Param2Kind::Color, "greens.png".into());
    let mut world = meadow(SUNLIT);
    world.defs = Arc::new(NodeDefs::new([(STONE, def)]));
    let scrap = |content, tile| {
        let (mut particles, mut particle) = (Particles::new(1), speck());
        let node = Node {
            param2: 9,
            ..Node::new(content)
        };
        (
            particle.traits.node,
            particle.traits.node_tile,
            particle.size,
        ) = (Some(node), tile, 0.0);
        particles.handle(ParticleEvent::Spawn(Box::new(particle)), &world);
        let sprite = run(&mut particles, &world, FRAME).pop()?;
        Some((particles.batches().next()?.0.clone(), sprite))
    };
    let (look, sprite) = scrap(STONE, 3).unwrap();
    assert_eq!(
        (&*look.texture, look.blend, look.palette),
        ("east.png", BlendMode::Clip, None)
    );
    assert_eq!(sprite.colour, Vec4::new(1.0, 0.0, 0.2, 1.0));
    assert!((0.01..=0.125).contains(&sprite.size.x));
    assert_eq!(sprite.rectangle.z, sprite.size.x * 2.0);
    assert_eq!(
        scrap(STONE, 1).unwrap().0.palette,
        Some(("greens.png".into(), 9))
    );
    assert_eq!(scrap(AIR, 1), None);
}

#[test]
fn textures_past_the_limit_wait_for_a_free_place() {
    let (world, mut particles) = (meadow(SUNLIT), Particles::new(1));
    let add = |particles: &mut Particles, index: usize| {
        let mut particle = speck();
        particle.traits.texture.name = index.to_string();
        particles.handle(ParticleEvent::Spawn(Box::new(particle)), &world);
    };
    (0..=MAX_LOOKS).for_each(|index| add(&mut particles, index));
    assert_eq!(particles.step(FRAME, &world, None), Some(Overflow::Looks));
    assert_eq!(run(&mut particles, &world, 1.0).len(), MAX_LOOKS);
    run(&mut particles, &world, 10.0);
    add(&mut particles, MAX_LOOKS);
    assert_eq!(run(&mut particles, &world, FRAME).len(), 1);
    assert_eq!(particles.batches().len(), MAX_LOOKS);
}

#[test]
fn absurd_numbers_are_never_drawn() {
    let (world, mut particle) = (meadow(SUNLIT), falling());
    (particle.size, particle.drag) = (1e9, Vec3::splat(-1e9));
    assert_eq!(after(0.1, &particle, &world), None);
}

#[test]
fn from_above_it_takes_the_given_light_or_is_left_out() {
    let (world, mut particle) = (meadow(SUNLIT), speck());
    (particle.traits.vertical, particle.traits.glow) = (true, 2);
    let mut particles = Particles::new(1);
    particles.handle(ParticleEvent::Spawn(Box::new(particle)), &world);
    run(&mut particles, &world, FRAME);
    let (_, batch) = particles.batches().next().unwrap();
    let seen = |level| batch.sprites_from_above(UVec2::ONE, move |_| level).next();
    let sprite = seen(Some(5)).unwrap();
    assert_eq!(sprite.colour.x, overseer_mesh::brightness(7));
    assert_eq!((sprite.vertical, seen(None)), (false, None));
}

#[test]
fn in_a_planning_view_it_meets_only_what_is_known() {
    let (mut world, mut known) = (meadow(SUNLIT), meadow(SUNLIT).map);
    world.map.set_node(IVec3::Y * 4, Node::new(STONE));
    add_object(&mut world, 1, Vec3::Y * 3.0, 0.0);
    known.set_node(IVec3::Y, Node::new(STONE));
    let mut particle = falling();
    particle.traits.collides_with_objects = true;
    let mut particles = Particles::new(1);
    particles.step(FRAME, &world, Some(&known));
    particles.handle(ParticleEvent::Spawn(Box::new(particle)), &world);
    for _ in 0..100 {
        particles.step(FRAME, &world, Some(&known));
    }
    let landed = run(&mut particles, &world, 0.0)[0].position;
    assert_near(landed, [0.0, 1.6, 0.0], 0.01);
}

#[test]
fn one_that_has_met_the_map_is_not_carried_into_a_planning_view() {
    let (world, mut particles) = (meadow(SUNLIT), Particles::new(1));
    for particle in [falling(), speck()] {
        particles.handle(ParticleEvent::Spawn(Box::new(particle)), &world);
    }
    assert_eq!(run(&mut particles, &world, 1.0).len(), 2);
    particles.step(FRAME, &world, Some(&Map::default()));
    let left = run(&mut particles, &world, 0.0);
    assert_eq!((left.len(), left[0].position), (1, speck().position));
}
