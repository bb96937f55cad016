use super::*;

const WORKER: ObjectId = 2;

fn properties(physical: bool) -> ObjectMessage {
    let collision_box = aabb([-0.3, 0.0, -0.3], [0.3, 1.7, 0.3]);
    ObjectMessage::Properties(Box::new(ObjectProperties {
        physical,
        collision_box,
        visual_size: Vec3::ONE,
        ..ObjectProperties::default()
    }))
}

fn attach(parent: ObjectId) -> ObjectMessage {
    ObjectMessage::Attach(Some(Attachment {
        parent,
        offset: Vec3::Z,
        ..Attachment::default()
    }))
}

fn add(world: &mut World, id: ObjectId, messages: Vec<ObjectMessage>) {
    world.apply(Update::AddObject(Box::new(NewObject {
        id,
        messages,
        ..NewObject::default()
    })));
}

fn worker(world: &World) -> &Object {
    world.objects.get(WORKER).expect("the worker was added")
}

fn walking_at(position: Vec3) -> ObjectMessage {
    ObjectMessage::Motion(Motion {
        position,
        velocity: Vec3::X,
        acceleration: Vec3::Y * -10.0,
        ..Motion::default()
    })
}

#[test]
fn a_physical_object_walks_on_the_ground_whether_or_not_it_is_loaded() {
    for x in [0.0, 500.0] {
        let mut world = meadow();
        add(
            &mut world,
            WORKER,
            vec![properties(true), walking_at(Vec3::new(x, -0.5, 0.0))],
        );
        wait(&mut world, 2.0);
        assert_near(worker(&world).position, [x + 2.0, -0.5, 0.0], 0.01);
    }
}

#[test]
fn other_objects_pass_through_the_ground() {
    let mut world = meadow();
    add(
        &mut world,
        WORKER,
        vec![properties(false), walking_at(Vec3::ZERO)],
    );
    wait(&mut world, 1.0);
    assert_near(worker(&world).position, [1.0, -5.0, 0.0], 0.01);
}

#[test]
fn a_move_is_spread_over_the_interval_and_turns_the_short_way() {
    let mut world = meadow();
    add(&mut world, WORKER, vec![]);
    let motion = Motion {
        position: Vec3::X,
        rotation: Vec3::Y * 340.0,
        interpolate: true,
        interval: 0.16,
        ..Motion::default()
    };
    world.apply(Update::Object(WORKER, ObjectMessage::Motion(motion)));
    wait(&mut world, 0.1);
    assert_near(worker(&world).position, [0.5, 0.0, 0.0], 0.001);
    assert_near(worker(&world).rotation, [0.0, 350.0, 0.0], 0.01);
    wait(&mut world, 0.2);
    assert_eq!(worker(&world).position, Vec3::X);
}

#[test]
fn a_parent_carries_the_player_and_turns_the_offset() {
    let mut world = meadow();
    let motion = Motion {
        position: Vec3::Y * 5.0,
        rotation: Vec3::Y * 90.0,
        ..Motion::default()
    };
    add(
        &mut world,
        WORKER,
        vec![properties(false), ObjectMessage::Motion(motion)],
    );
    world.apply(Update::Object(PLAYER, attach(WORKER)));
    wait(&mut world, 1.0);
    assert_near(world.body.position, [-1.0, 5.0, 0.0], 0.001);
    world.apply(Update::RemoveObject(WORKER));
    assert!(!world.is_carried());
}

#[test]
fn a_root_is_found_through_sixteen_links_and_not_through_a_loop() {
    let mut world = meadow();
    add(&mut world, 100, vec![]);
    for id in 101..=117 {
        add(&mut world, id, vec![attach(id - 1)]);
    }
    assert_eq!(world.objects.root(116).map(|root| root.id), Some(100));
    assert_eq!(world.objects.root(117), None);
    world.apply(Update::Object(100, attach(101)));
    wait(&mut world, 0.1);
    assert_eq!(world.objects.root(101), None);
}

#[test]
fn revisions_change_only_with_what_they_cover() {
    let mut world = meadow();
    add(&mut world, WORKER, vec![properties(true)]);
    let mut changes = |update| {
        let before = worker(&world).clone();
        world.apply(update);
        let after = worker(&world);
        (
            after.look_revision != before.look_revision,
            after.tracks != before.tracks,
        )
    };
    let news = |message| Update::Object(WORKER, message);
    assert_eq!(changes(news(properties(true))), (false, false));
    assert_eq!(changes(news(walking_at(Vec3::X))), (false, false));
    assert_eq!(
        changes(news(ObjectMessage::TextureModifier("^[brighten".into()))),
        (true, false)
    );
    assert_eq!(
        changes(news(ObjectMessage::Animation(
            TrackId::FIRST,
            Animation::default()
        ))),
        (false, true)
    );
    assert_eq!(
        changes(Update::AddObject(Box::new(NewObject {
            id: WORKER,
            ..NewObject::default()
        }))),
        (true, true)
    );
}

#[test]
fn only_the_local_players_override_reaches_the_body() {
    let mut world = meadow();
    let fast = ObjectMessage::Physics(PhysicsOverride {
        speed: 3.0,
        ..PhysicsOverride::default()
    });
    let entity = NewObject {
        id: WORKER,
        name: "urist".into(),
        messages: vec![fast.clone()],
        ..NewObject::default()
    };
    world.apply(Update::AddObject(Box::new(entity)));
    world.apply(Update::Object(WORKER, fast.clone()));
    assert_eq!(world.body.physics.speed, 1.0);
    world.apply(Update::Object(PLAYER, fast));
    assert_eq!(world.body.physics.speed, 3.0);
}

#[test]
fn in_a_planning_view_an_object_is_stopped_by_known_walls_alone() {
    let (mut world, mut known) = (meadow(), meadow());
    fill(&mut world, [1, 0, 0], [1, 1, 0], STONE);
    fill(&mut known, [3, 0, 0], [3, 1, 0], STONE);
    let messages = vec![properties(true), walking_at(Vec3::Y * -0.5)];
    add(&mut world, WORKER, messages);
    for _ in 0..200 {
        world.step(0.02, Some(&known.map));
    }
    assert_near(worker(&world).position, [2.2, -0.5, 0.0], 0.01);
}
