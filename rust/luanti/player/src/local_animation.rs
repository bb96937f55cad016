//! The frames that the player's own model plays, which the server leaves to the client.

use glam::Vec2;
use overseer_world::{Animation, ObjectMessage, TrackId, Update, World};

/// Stands, walks or digs as the controls say, unless the server plays something else, such as
/// sitting.
pub fn animate_own_model(world: &mut World) {
    let (controls, own) = (world.body.controls, world.viewpoint.animations);
    let Some(player) = world.player().filter(|_| !world.is_carried()) else {
        return;
    };
    let walks = controls.walk != Vec2::ZERO;
    let frames = own.frames[usize::from(walks) + 2 * usize::from(controls.dig || controls.place)];
    let first = player
        .tracks
        .iter()
        .find(|track| track.id == TrackId::FIRST);
    let playing = first.map(|track| Vec2::new(track.animation.start, track.animation.end));
    if frames == Vec2::ZERO
        || playing.is_some_and(|now| now == frames || !own.frames.contains(&now))
    {
        return;
    }
    let animation = Animation {
        start: frames.x,
        end: frames.y,
        speed: own.speed * if walks && controls.sneak { 0.5 } else { 1.0 },
        looping: true,
        ..Animation::default()
    };
    let message = ObjectMessage::Animation(TrackId::FIRST, animation);
    world.apply(Update::Object(player.id, message));
}
