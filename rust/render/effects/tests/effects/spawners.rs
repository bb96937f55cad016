//! Spawners.

use overseer_effects::particles::{MAX_PARTICLES, MAX_SPAWNERS, Overflow};

use super::*;

fn between<T: Copy>(min: T, max: T, bias: f32) -> Tween<RandomRange<T>> {
    Tween::constant(RandomRange { min, max, bias })
}

fn exactly<T: Copy>(value: T) -> Tween<RandomRange<T>> {
    between(value, value, 0.0)
}

/// Long-lived particles at rest.
fn spawner(amount: u16, time: f32) -> Spawner {
    Spawner {
        amount,
        time,
        lifetime: exactly(100.0),
        size: exactly(1.0),
        ..Spawner::default()
    }
}

fn start(spawner: Spawner, world: &World) -> Particles {
    let mut particles = Particles::new(1);
    particles.handle(ParticleEvent::AddSpawner(1, Box::new(spawner)), world);
    particles
}

fn mean(sprites: &[Sprite]) -> Vec3 {
    sprites.iter().map(|sprite| sprite.position).sum::<Vec3>() / sprites.len() as f32
}

#[test]
fn a_timed_spawner_spreads_its_amount_and_ends() {
    let world = meadow(SUNLIT);
    let mut particles = start(spawner(1000, 2.0), &world);
    assert!((210..290).contains(&run(&mut particles, &world, 0.5).len()));
    assert_eq!(run(&mut particles, &world, 1.6).len(), 1000);
    assert_eq!(particles.spawner_count(), 0);
}

#[test]
fn an_endless_spawner_runs_until_it_is_deleted() {
    let world = meadow(SUNLIT);
    let mut particles = start(spawner(250, 0.0), &world);
    let count = run(&mut particles, &world, 2.0).len();
    assert!((480..520).contains(&count), "{count}");
    particles.handle(ParticleEvent::DeleteSpawner(1), &world);
    assert_eq!(run(&mut particles, &world, 1.0).len(), count);
}

#[test]
fn bias_leans_towards_one_end() {
    let world = meadow(SUNLIT);
    for (bias, expected) in [(0.0, 6.0), (1.0, 4.0), (-2.0, 9.0)] {
        let mut spawner = spawner(4000, FRAME);
        spawner.position = between(Vec3::ZERO, Vec3::splat(12.0), bias);
        let sprites = run(&mut start(spawner, &world), &world, FRAME);
        assert_near(mean(&sprites), [expected; 3], 0.2);
    }
}

#[test]
fn ranges_are_tweened_over_the_spawners_time() {
    let (world, mut spawner) = (meadow(SUNLIT), spawner(2000, 1.9));
    spawner.position.end = exactly(Vec3::X * 20.0).end;
    let mut particles = start(spawner, &world);
    assert_near(
        mean(&run(&mut particles, &world, 1.0)),
        [5.0, 0.0, 0.0],
        0.3,
    );
}

#[test]
fn radius_puts_particles_on_an_ellipsoid() {
    let (world, mut spawner) = (meadow(SUNLIT), spawner(1000, FRAME));
    let radius = Vec3::new(1.0, 2.0, 3.0);
    spawner.radius = exactly(radius);
    let sprites = run(&mut start(spawner, &world), &world, FRAME);
    assert!(
        sprites
            .iter()
            .all(|sprite| (sprite.position / radius).is_normalized())
    );
    assert_near(mean(&sprites), [0.0; 3], 0.15);
}

#[test]
fn attractors_draw_to_a_point_a_line_or_a_plane() {
    let mut world = meadow(SUNLIT);
    add_object(&mut world, 7, Vec3::Y * 2.0, 90.0);
    let pulled = |kind, strength, attached, seconds| {
        let mut spawner = spawner(1, FRAME);
        spawner.position = exactly(Vec3::new(4.0, 6.0, 8.0));
        spawner.attractor = Some(Attractor {
            kind,
            strength: exactly(strength),
            origin: Tween::constant(Vec3::ZERO),
            origin_attached: attached,
            direction: Tween::constant(Vec3::Z * 3.0),
            direction_attached: attached,
            kills: true,
        });
        run(&mut start(spawner, &world), &world, seconds).pop()
    };
    for (kind, strength, attached, expected) in [
        (AttractorKind::Point, 0.5, None, [2.0, 3.0, 4.0]),
        (AttractorKind::Point, -1.0, None, [8.0, 12.0, 16.0]),
        (AttractorKind::Line, 0.5, None, [2.0, 3.0, 8.0]),
        (AttractorKind::Plane, 0.5, None, [4.0, 6.0, 4.0]),
        (AttractorKind::Line, 0.5, Some(7), [4.0, 4.0, 4.0]),
    ] {
        assert_near(
            pulled(kind, strength, attached, 1.0).unwrap().position,
            expected,
            0.001,
        );
    }
    assert_eq!(pulled(AttractorKind::Point, 0.5, None, 2.1), None);
}

#[test]
fn an_attached_spawner_turns_with_its_object_and_waits_for_it() {
    let (mut world, mut spawner) = (meadow(SUNLIT), spawner(100, 0.0));
    (spawner.attached, spawner.position, spawner.velocity) =
        (Some(7), exactly(Vec3::Z), exactly(Vec3::X));
    let mut particles = start(spawner, &world);
    assert_eq!(run(&mut particles, &world, 1.0), []);
    add_object(&mut world, 7, Vec3::Y * 2.0, 90.0);
    assert_near(
        run(&mut particles, &world, 1.0)[0].position,
        [-1.0, 2.0, 1.0],
        0.001,
    );
}

#[test]
fn nothing_spawns_far_from_the_player() {
    let (world, mut spawner) = (meadow(SUNLIT), spawner(10, FRAME));
    spawner.position = exactly(Vec3::X * 200.0);
    assert_eq!(run(&mut start(spawner, &world), &world, FRAME), []);
}

#[test]
fn a_pool_gives_one_batch_for_each_texture_and_blend() {
    let (world, mut spawner) = (meadow(SUNLIT), spawner(900, FRAME));
    let pool = [
        ("a", BlendMode::Add),
        ("a", BlendMode::Alpha),
        ("b", BlendMode::Add),
    ];
    spawner.texture_pool = Vec::from(pool.map(|(name, blend)| ParticleTexture {
        name: name.into(),
        blend,
        ..ParticleTexture::default()
    }));
    let mut particles = start(spawner, &world);
    run(&mut particles, &world, FRAME);
    assert_eq!(particles.batches().len(), 3);
    for (look, batch) in particles.batches() {
        assert!(pool.contains(&(&look.texture, look.blend)));
        assert!((250..350).contains(&batch.sprites(UVec2::ONE).len()));
    }
}

#[test]
fn a_flood_stops_at_the_limits() {
    let (world, mut particles) = (meadow(SUNLIT), Particles::new(1));
    for id in 0..=MAX_SPAWNERS as u32 {
        let event = ParticleEvent::AddSpawner(id, Box::new(spawner(u16::MAX, 0.0)));
        particles.handle(event, &world);
    }
    assert_eq!(particles.spawner_count(), MAX_SPAWNERS);
    for _ in 0..6 {
        assert_eq!(
            particles.step(1000.0, &world, None),
            Some(Overflow::Particles)
        );
    }
    assert_eq!(particles.count(), MAX_PARTICLES);
}
