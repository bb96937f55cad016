use std::sync::Arc;

use glam::IVec3;

use super::*;

/// The steps of something that goes ten nodes east at a height above a floor.
fn steps(name: &str, height: f32, makes_footstep_sound: bool, ears: &Listener) -> Vec<SoundEvent> {
    let mut floor = NodeDef::solid("floor", "any.png");
    floor.sounds.footstep = SoundSpec::new("tap", 0.5);
    let mut world = World::new("urist");
    world.apply(Update::NodeDefs(Arc::new(NodeDefs::new([(1, floor)]))));
    let block = Arc::new(Block::filled(Node::new(1)));
    world.apply(Update::Block(IVec3::NEG_Y, block));
    let position = Vec3::Y * (height - 0.5);
    let properties = ObjectProperties {
        makes_footstep_sound,
        ..ObjectProperties::default()
    };
    world.apply(Update::AddObject(Box::new(NewObject {
        id: 1,
        name: name.into(),
        is_player: true,
        messages: vec![ObjectMessage::Properties(Box::new(properties))],
        position,
        ..NewObject::default()
    })));
    let mut footsteps = Footsteps::default();
    let walk = (0..=10).flat_map(|x| {
        let motion = Motion {
            position: position.with_x(x as f32),
            ..Motion::default()
        };
        world.apply(Update::Object(1, ObjectMessage::Motion(motion)));
        footsteps.take(&world, ears)
    });
    walk.collect()
}

#[test]
fn a_walker_is_heard_where_it_treads() {
    let step = |x| SoundEvent::Play {
        id: None,
        spec: SoundSpec::new("tap", 0.3),
        place: SoundPlace::At(Vec3::new(x, -0.5, 0.0)),
        looped: false,
        start_time: 0.0,
    };
    assert_eq!(
        steps("kol", 0.0, true, &EARS),
        [2.0, 4.0, 6.0, 8.0, 10.0].map(step)
    );
}

#[test]
fn the_silent_the_airborne_the_distant_and_the_player_are_not() {
    let far = Listener {
        position: Vec3::Z * 200.0,
        ..EARS
    };
    assert_eq!(steps("kol", 0.0, false, &EARS), []);
    assert_eq!(steps("kol", 2.0, true, &EARS), []);
    assert_eq!(steps("kol", 0.0, true, &far), []);
    assert_eq!(steps("urist", 0.0, true, &EARS), []);
}
