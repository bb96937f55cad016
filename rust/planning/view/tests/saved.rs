//! Saved observations. `format_1.tres` must open in every later version: never write it anew.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use overseer_channel::{ColumnEnd, OrderState, Sight};
use overseer_mesh::BakedDefinitions;
use overseer_view::SavedLayer;

fn format_1() -> Vec<u8> {
    let resource = include_str!("format_1.tres");
    let (_, rest) = resource
        .split_once("PackedByteArray(\"")
        .expect("the fixture is whole");
    BASE64_STANDARD
        .decode(rest.split_once('"').expect("the fixture is whole").0)
        .expect("the fixture is whole")
}

fn edited(from: &str, to: &str) -> Vec<u8> {
    let text = String::from_utf8(zstd::decode_all(&*format_1()).expect("the fixture is whole"))
        .expect("the fixture is whole");
    assert!(text.contains(from), "{from}");
    zstd::encode_all(text.replacen(from, to, 1).as_bytes(), 1).expect("the fixture is whole")
}

#[test]
fn format_1_opens_whole() {
    let saved = SavedLayer::read(&format_1()).unwrap();
    let (layer, overlays) = (&saved.observation, saved.observation.overlays());
    assert_eq!((layer.level(), layer.rect().area()), (500, 48 * 24));
    assert_eq!(saved.camera().centre(), (23.5, 11.5));
    let bed = layer.inspect(8, 20);
    assert_eq!(
        (bed.node, bed.sight, bed.day),
        (Some("sample:bed"), Sight::Remembered, Some(3))
    );
    let ends = [(0, 0), (22, 3), (22, 4)].map(|(x, z)| layer.column(x, z).end);
    assert_eq!(
        ends,
        [
            ColumnEnd::Unexplored,
            ColumnEnd::UnknownBottom,
            ColumnEnd::ViewLimit
        ]
    );
    let dug = layer.inspect(11, 5).marks[0];
    assert_eq!(
        (dug.state, dug.dug_after(Default::default())),
        (OrderState::InProgress, Some(0.6))
    );
    assert_eq!(overlays.rooms[4].tier(), Some(3));
    assert_eq!(
        (overlays.traffic[7].tenths, overlays.workers[0].trail.len()),
        (200, 3)
    );
    assert!(layer.notes(41, 4).miasma.is_some() && layer.notes(42, 4).miasma.is_none());

    let defs = saved.defs();
    assert_eq!(defs.by_name("sample:lamp").unwrap().light_source, 12);
    assert_eq!(
        defs.by_name("sample:chest")
            .unwrap()
            .boxes(0, Default::default())[0]
            .max
            .y,
        0.05
    );
    let baked = BakedDefinitions::bake(Arc::new(defs), &saved.library());
    assert_eq!(baked.problems, Vec::<String>::new());
}

#[test]
fn it_holds_only_the_files_that_its_nodes_use() {
    let names = SavedLayer::read(&format_1())
        .unwrap()
        .library()
        .file_names();
    assert!(
        names.len() == 17 && names.iter().all(|name| name.starts_with("sample_")),
        "{names:?}"
    );
}

#[test]
fn writing_loses_nothing() {
    let saved = SavedLayer::read(&edited("\"reach\":[]", "\"reach\":[0,1]")).unwrap();
    assert_eq!(SavedLayer::read(&saved.write().unwrap()), Ok(saved));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (format_1()[..500].to_vec(), "it is damaged"),
        (edited("\"version\":1", "\"version\":2"), "it has format 2"),
        (
            edited("\"x1\":47", "\"x1\":4700"),
            "over the limit of 65536",
        ),
        (
            zstd::encode_all(&vec![b' '; 65 << 20][..], 1).unwrap(),
            "over 64 MiB",
        ),
    ] {
        let error = SavedLayer::read(&bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_kept_level_is_saved_as_remembered() {
    let mut saved = SavedLayer::read(&format_1()).unwrap();
    assert_eq!(saved.observation.inspect(20, 16).sight, Sight::Visible);
    saved.observation = saved.observation.demoted();
    let again = SavedLayer::read(&saved.write().unwrap()).unwrap();
    assert_eq!(again.observation.inspect(20, 16).sight, Sight::Remembered);
}
