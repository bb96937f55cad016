//! Feeds each parser any bytes, and uses what it makes of them. A panic is a finding.

mod channel;
mod forms;

use std::time::Duration;

use overseer_blueprint::{AnyGame, Import, quickfort, schematic};
use overseer_fabric::Replica;
use overseer_fabric::frame::{self, Channel};
use overseer_media::{Library, Model};
use overseer_world::World;

/// It panics if a promise is broken.
pub type Parser = fn(&[u8]);

/// By the name of its folder in `seeds/`.
pub const PARSERS: [(&str, Parser); 8] = [
    ("blueprints", blueprints),
    ("forms", forms::forms),
    ("layers", channel::layers),
    ("models", models),
    ("packets", packets),
    ("records", records),
    ("textures", textures),
    ("tiles", channel::tiles),
];

fn blueprints(bytes: &[u8]) {
    let Ok(Import { blueprint, .. }) = Import::read(bytes, None, &AnyGame) else {
        return;
    };
    let turned = blueprint
        .arranged(true, 1, 1)
        .and_then(|turned| turned.arranged(true, 1, 1));
    assert_eq!(
        turned.as_ref(),
        Ok(&blueprint),
        "flipping and turning twice"
    );
    if let Ok(text) = quickfort::write(&blueprint) {
        let again = Import::read(text.as_bytes(), None, &AnyGame).map(|import| import.blueprint);
        assert_eq!(again.as_ref(), Ok(&blueprint), "exported as {text}");
    }
    drop(schematic::write(&blueprint, &AnyGame));
}

fn models(bytes: &[u8]) {
    for name in ["m.b3d", "m.obj", "m.gltf", "m.glb", "m.x"] {
        if let Ok(model) = Model::load(name, bytes) {
            assert_eq!(model.global_pose(0.7).len(), model.joints.len());
        }
    }
}

/// Packets follow each other, each after a byte that is its length.
fn packets(mut bytes: &[u8]) {
    let mut world = World::new("urist");
    while let Some((&length, rest)) = bytes.split_first() {
        let packet;
        (packet, bytes) = rest.split_at(rest.len().min(length.into()));
        for update in overseer_session::updates_in(packet) {
            world.apply(update);
        }
    }
    world.step(0.02, None);
    assert!(world.body.position.is_finite());
    assert!(
        world
            .objects
            .iter()
            .all(|object| object.position.is_finite())
    );
}

fn records(bytes: &[u8]) {
    let mut replica = Replica::default();
    for (record, tick) in frame::read(Channel::Interest, bytes).zip(1..) {
        let now = Duration::from_millis(50 * tick);
        replica.handle_record(now, &record);
        replica.handle_tick(now);
        assert!(
            replica
                .entities(now)
                .all(|entity| entity.position.is_finite())
        );
    }
}

fn textures(bytes: &[u8]) {
    drop(Library::new([], &[]).render(&String::from_utf8_lossy(bytes)));
}
