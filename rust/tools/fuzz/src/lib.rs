//! Feeds each parser any bytes, and uses what it makes of them. A panic is a finding.

mod channel;
mod forms;
mod luanti;

use std::sync::Arc;
use std::time::Duration;

use overseer_blueprint::{Catalogue, Import, StandIns, Turn, quickfort, schematic};
use overseer_media::{Library, Model};
use overseer_mesh::{BakedDefinitions, Style};
use overseer_presence::Replica;
use overseer_presence::datagram::{self, Channel};
use overseer_sandbox::Program;
use overseer_view::{Cutaway, SavedLayer};

/// It panics if a promise is broken.
pub type Parser = fn(&[u8]);

/// By the name of its folder in `seeds/`.
pub const PARSERS: [(&str, Parser); 13] = [
    ("behaviours", behaviours),
    ("blueprints", blueprints),
    ("datagrams", luanti::datagrams),
    ("definitions", luanti::definitions),
    ("forms", forms::forms),
    ("layers", channel::layers),
    ("models", models),
    ("observations", observations),
    ("packets", luanti::packets),
    ("records", records),
    ("textures", textures),
    ("tiles", channel::tiles),
    ("translations", luanti::translations),
];

/// Quickfort's CSV and workbooks, schematics and WorldEdit's files.
fn blueprints(bytes: &[u8]) {
    let Ok(Import { blueprint, .. }) = Import::read(bytes, None) else {
        return;
    };
    let (turn, no_game) = (Turn::new(true, 1), Catalogue::default());
    let turned = (blueprint.resolve(&no_game, &StandIns::new()))
        .and_then(|resolved| resolved.blueprint.arranged(turn, 1, &no_game))
        .and_then(|turned| turned.arranged(turn, 1, &no_game));
    assert_eq!(
        turned.as_ref(),
        Ok(&blueprint),
        "flipping and turning twice"
    );
    if let Ok(text) = quickfort::write(&blueprint) {
        let again = Import::read(text.as_bytes(), None).map(|import| import.blueprint);
        assert_eq!(again.as_ref(), Ok(&blueprint), "exported as {text}");
    }
    drop(schematic::write(&blueprint, &no_game, &|_| None));
}

fn models(bytes: &[u8]) {
    for name in ["m.b3d", "m.obj", "m.gltf", "m.glb", "m.x"] {
        if let Ok(model) = Model::load(name, bytes) {
            assert_eq!(model.global_pose(0.7).len(), model.joints.len());
        }
    }
}

fn behaviours(bytes: &[u8]) {
    drop(Program::load(bytes));
}

/// The JSON of a saved observation.
fn observations(bytes: &[u8]) {
    let Ok(saved) = SavedLayer::read(&packed(bytes)) else {
        return;
    };
    let again = saved.write().and_then(|bytes| SavedLayer::read(&bytes));
    assert_eq!(
        again.map(|it| it.observation.slices().to_vec()).as_deref(),
        Ok(saved.observation.slices())
    );
    let tables = BakedDefinitions::bake(Arc::new(saved.defs()), &saved.library()).tables;
    let cutaway = Cutaway::new(saved.observation, tables.defs());
    for style in [Style::Plan, Style::World] {
        cutaway.mesh_changes(&tables, style, None);
    }
    cutaway.cut_faces(tables.defs());
}

/// Fuzzing could not guess its way through zstd.
fn packed(bytes: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(bytes, 1).unwrap_or_default()
}

fn records(bytes: &[u8]) {
    let mut replica = Replica::default();
    for (record, tick) in datagram::read(Channel::Interest, bytes).zip(1..) {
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
