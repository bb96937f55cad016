//! The bits that fly off a node as it is dug.

use glam::{IVec3, Vec3};
use overseer_world::{Node, ParticleEvent, ParticleTraits, RandomRange, Spawner, Tween};

/// The server counts its spawners up from 1.
const SPAWNER: u32 = u32::MAX;

/// `amount` scraps of a node's own tiles, from around a point `offset` from its centre.
pub(crate) fn burst(node: Node, cell: IVec3, offset: Vec3, amount: u16) -> ParticleEvent {
    fn between<T: Copy + Default>(min: T, max: T) -> Tween<RandomRange<T>> {
        Tween::constant(RandomRange {
            min,
            max,
            bias: 0.0,
        })
    }
    let (centre, fall) = (cell.as_vec3() + offset, Vec3::NEG_Y * 9.8);
    let spawner = Spawner {
        traits: ParticleTraits {
            node: Some(node),
            collides: true,
            ..ParticleTraits::default()
        },
        amount,
        time: 0.01,
        position: between(centre - 0.25, centre + 0.25),
        velocity: between(Vec3::new(-1.5, 0.0, -1.5), Vec3::new(1.5, 3.0, 1.5)),
        acceleration: between(fall, fall),
        lifetime: between(0.2, 0.9),
        ..Spawner::default()
    };
    ParticleEvent::AddSpawner(SPAWNER, Box::new(spawner))
}
