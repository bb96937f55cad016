//! Small layers, from the wire to light, meshes and column pictures.

use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, IVec3, Vec2, Vec3};
use overseer_channel::{ChannelClient, Decoder, GRANT_NAME, ModOverlay};
use overseer_media::Library;
use overseer_mesh::{BakedDefinitions, Style};
use overseer_view::{
    CUT, CameraKind, CameraProjection, CropBox, Cutaway, Face, LevelState, MeshedBlock,
    ModOverlayImages, Navigation, NavigationState, OverlayFlag, Ray, Screen,
};
use overseer_world::{DrawType, NodeDef, NodeDefs};
use serde_json::{Value, json};

const CHANNEL: &str = "dorfcraft:o:0123456789abcdef0123456789abcdef";
/// By wire code: unexplored, air, stone, a torch, glass and an outsize box.
const SIGNS: &str = "?.#tgB";

fn defs() -> NodeDefs {
    let node = |name: &str, draw_type| NodeDef {
        draw_type,
        stores_light: draw_type != DrawType::Normal,
        light_propagates: draw_type != DrawType::Normal,
        ..NodeDef::solid(name, "[fill:1x1:#fff")
    };
    let torch = NodeDef {
        light_source: 12,
        ..node("t", DrawType::Torchlike)
    };
    let outsize = NodeDef {
        visual_scale: 2.0,
        ..node("B", DrawType::AllFaces)
    };
    let (stone, glass) = (node("#", DrawType::Normal), node("g", DrawType::Glasslike));
    NodeDefs::new((1..).zip([stone, torch, glass, outsize]))
}

/// One row of cells on level 0, from x = 0, over a stone floor.
fn row(signs: &str, orders: Value) -> Cutaway {
    row_with(signs, orders, Value::Null)
}

fn row_with(signs: &str, orders: Value, overlays: Value) -> Cutaway {
    let client = showing_row(signs, orders, overlays);
    let shown = client.view().and_then(|view| view.shown());
    Cutaway::new(shown.expect("a valid layer").clone(), &defs())
}

fn showing_row(signs: &str, orders: Value, overlays: Value) -> ChannelClient {
    let cells: Vec<_> = signs.chars().flat_map(|sign| SIGNS.find(sign)).collect();
    let floors: Vec<_> = cells.iter().map(|&code| code.min(1) * 2).collect();
    let entry = |name: char| json!({"name": name, "texture": ""});
    let palette: Vec<_> = SIGNS.chars().skip(2).map(entry).collect();
    let hello = json!({"v": 1, "t": "hello", "y": 0, "body": {"x": 30, "y": 0, "z": 0},
        "claim": {"min": {"x": -99, "y": -9, "z": -99}, "max": {"x": 99, "y": 9, "z": 99}},
        "tools": [{"id": "inspect"}]});
    let layer = json!({"v": 1, "t": "layer", "seq": 1, "rev": 0, "y": 0, "palette": palette,
        "rect": {"x0": 0, "x1": cells.len() - 1, "z0": 0, "z1": 0},
        "cells": cells, "floors": floors, "dates": cells, "orders": orders, "overlays": overlays});
    let (mut client, mut decoder, now) =
        (ChannelClient::default(), Decoder::default(), Duration::ZERO);
    client.handle_hud(now, [(GRANT_NAME, CHANNEL)]);
    for message in [hello, layer] {
        let packet = client.handle_message(now, CHANNEL, "", message.to_string().as_bytes());
        client.handle_decoded(now, decoder.decode(packet.expect("admitted")));
        client.handle_tick(now);
    }
    client
}

fn levels(signs: &str, y: f32) -> Vec<u8> {
    let cutaway = row(signs, Value::Null);
    let level = |x| cutaway.lamp_level(Vec3::new(x as f32, y, 0.0));
    (0..signs.len()).map(level).collect()
}

fn tables() -> BakedDefinitions {
    BakedDefinitions::bake(Arc::new(defs()), &Library::default()).tables
}

fn rebuild(signs: &str, drawn: Option<&Cutaway>) -> Vec<MeshedBlock> {
    row(signs, Value::Null).mesh_changes(&tables(), Style::Plan, drawn)
}

#[test]
fn a_level_has_one_job_out_and_none_for_what_it_shows() {
    let [first, second, third] =
        ["...", "#..", "##."].map(|signs| row(signs, Value::Null).observation().clone());
    let mut level = LevelState::default();
    let job = level.next_job(&first, Style::Plan).unwrap();
    assert!(level.next_job(&second, Style::Plan).is_none());
    assert!(level.drawn(&second).is_none());
    level.finish(job.run(&tables()).level);
    assert_eq!(level.drawn(&third).unwrap().observation(), &first);
    assert!(level.next_job(&first.demoted(), Style::Plan).is_none());
    assert!(
        level
            .drawn(&first.demoted())
            .unwrap()
            .observation()
            .is_kept()
    );

    let changes = level.next_job(&first, Style::World).unwrap().run(&tables());
    assert_eq!(changes.blocks.len(), 1, "another style needs new meshes");
    level.finish(changes.level);
    let changes = level.next_job(&third, Style::World).unwrap().run(&tables());
    assert_eq!(changes.level.cutaway.observation(), &third);
}

#[test]
fn a_wider_or_narrower_layer_meshes_only_its_edge() {
    let drawn = row(&".".repeat(40), Value::Null);
    let origins = |width| {
        Vec::from_iter(
            rebuild(&".".repeat(width), Some(&drawn))
                .iter()
                .map(|b| b.origin.x),
        )
    };
    assert_eq!(origins(60), [32, 48]);
    assert_eq!(origins(20), [16]);
}

#[test]
fn light_passes_air_and_glass_but_neither_rock_nor_the_unknown() {
    assert_eq!(levels(".#.t.g.?.", 0.0), [0, 0, 11, 12, 11, 10, 9, 0, 0]);
    assert_eq!(levels("t......t", 0.0), [12, 11, 10, 9, 9, 10, 11, 12]);
}

#[test]
fn the_top_of_a_wall_takes_the_light_beside_it() {
    assert_eq!(levels("t.##.", 1.0), [12, 11, 10, 0, 0]);
    for y in [2.0, -9.0, f32::MAX, f32::MIN] {
        assert_eq!(levels("t", y), [0]);
    }
}

#[test]
fn only_blocks_whose_cells_or_light_changed_are_rebuilt() {
    let drawn = row("....................", Value::Null);
    let origins = |signs| Vec::from_iter(rebuild(signs, Some(&drawn)).iter().map(|b| b.origin.x));
    assert_eq!(origins("...................."), [0; 0]);
    assert_eq!(origins("..........#........."), [0]);
    assert_eq!(origins("..........t........."), [0, 16]);
}

#[test]
fn nothing_reaches_over_the_level_or_out_of_the_rectangle() {
    let [block] = &rebuild("B..", None)[..] else {
        panic!("one block");
    };
    let corners = block.mesh.solid.positions.as_flattened().iter();
    let corners = corners.map(|&corner| Vec3::from(corner) + block.origin.as_vec3());
    let low = corners.clone().fold(Vec3::MAX, Vec3::min);
    assert_eq!(low, Vec3::new(-0.5, -1.0, -0.5));
    assert_eq!(corners.fold(Vec3::MIN, Vec3::max), Vec3::new(2.5, 0.5, 0.5));
}

#[test]
fn columns_tell_blocks_from_fittings_and_glass() {
    let mut cutaway = row(".#tg?", Value::Null);
    let [floor, wall, torch, glass] = [[0, 1, 0, 0], [0; 4], [0, 0, 0, 1], [0, 0, 0, 2]];
    assert_eq!(cutaway.columns(), [floor, wall, torch, glass, [1, 0, 0, 0]]);
    cutaway.demote();
    let remembered = Vec::from_iter(cutaway.columns().iter().map(|texel| texel[2]));
    assert_eq!(remembered, [1, 1, 1, 1, 0]);
}

#[test]
fn digging_advances_between_layers_and_survives_bad_numbers() {
    let mark = |x: i32, state: &str, progress: Value, seconds: Value| {
        let pos = json!({"x": x, "y": 0, "z": 0});
        json!({"pos": pos, "state": state, "progress": progress, "seconds": seconds})
    };
    let orders = json!([
        mark(0, "in_progress", json!(0.5), json!(2)),
        mark(0, "accepted", Value::Null, Value::Null),
        mark(1, "in_progress", json!(0.5), json!("soon")),
        mark(2, "in_progress", json!("half"), json!(2)),
        mark(3, "blocked", json!(0.5), json!(2)),
        mark(4, "in_progress", json!(-7), json!(1e300)),
        mark(5, "in_progress", json!(0.5), json!(-1)),
    ]);
    let mut cutaway = row("######", orders);
    let dug = |cutaway: &Cutaway, seconds| {
        let texels = cutaway.orders(Duration::from_secs(seconds));
        Vec::from_iter(texels.iter().map(|texel| texel[1]))
    };
    assert_eq!(dug(&cutaway, 0), [128, 128, 0, 0, 1, 255]);
    assert_eq!(dug(&cutaway, 1), [191, 128, 0, 0, 1, 255]);
    assert_eq!(dug(&cutaway, 9), [255, 128, 0, 0, 1, 255]);
    assert!(cutaway.is_being_dug());
    cutaway.demote();
    assert_eq!(
        (dug(&cutaway, 1), cutaway.is_being_dug()),
        (vec![0; 6], false)
    );
}

fn span(x0: i32, x1: i32) -> Value {
    json!({"x0": x0, "x1": x1, "z0": 0, "z1": 0})
}

/// One byte of each column's readings.
fn readings(signs: &str, overlays: Value, byte: usize) -> Vec<u8> {
    let cutaway = row_with(signs, Value::Null, overlays);
    (cutaway.overlays().readings.iter().map(|texel| texel[byte])).collect()
}

#[test]
fn rooms_cover_unknown_cells_and_have_edges_only_where_they_end() {
    let rooms = json!({"rooms": [{"rect": span(-9, 1)},
        {"rect": span(2, 3), "surveyed": true, "tier": 3},
        {"rect": span(5, 31000), "surveyed": true, "valid": false}]});
    assert_eq!(readings(".?....", rooms.clone(), 0), [1, 1, 5, 5, 0, 18]);
    assert_eq!(readings(".?....", rooms, 1), [12, 14, 13, 14, 0, 13]);
}

#[test]
fn miasma_and_traffic_are_banded_on_known_cells() {
    let miasma = json!({"miasma": [{"x": 0, "y": 0, "z": 0, "scent": 7.5}]});
    assert_eq!(
        readings("...?#....", miasma, 2),
        [4, 4, 3, 0, 2, 2, 1, 1, 0]
    );
    let weights = [9, 10, 39, 40, 159, 160, 160];
    let traffic: Vec<_> = (0..).zip(weights).flat_map(|(x, w)| [x, 0, w]).collect();
    let bands = readings("......?.", json!({"traffic": traffic}), 2);
    assert_eq!(bands, [1, 2, 2, 3, 3, 4, 0, 0].map(|band| band << 4));
}

#[test]
fn a_trail_freshens_towards_its_worker() {
    let workers = json!({"workers": [
        {"here": true, "x": 3, "z": 0, "trail": [0, 0, 1, 0, 2, 0, 3, 0]},
        {"here": false, "x": 5, "z": 0, "trail": [4, 0]},
        {"here": true, "x": 6, "z": 0}]});
    assert_eq!(
        readings(".?....?", workers, 3),
        [50, 0, 150, 255, 200, 0, 0]
    );
}

#[test]
fn signs_fall_on_known_cells_only() {
    let world = json!({"x0": -31000, "x1": 31000, "z0": -31000, "z1": 31000});
    let overlays = json!({"zones": [{"rect": span(0, 2)}], "areas": [{"rect": world}],
        "refuse": [{"rect": span(9, 40)}], "locks": [{"x": 1, "z": 0}, {"x": 2, "z": 0}],
        "stations": [{"x": 4, "z": 0}, {"x": 0, "z": 0, "ring": 99}],
        "watch": [{"x": 3, "z": 0, "kind": "door"}, {"x": 7, "z": 0, "kind": "night", "ring": 0}]});
    let cutaway = row_with(".?........", Value::Null, overlays);
    let cells = |sign: OverlayFlag| -> Vec<_> {
        let signs = (0..).zip(&cutaway.overlays().signs);
        signs
            .filter_map(|(x, bits)| (bits & sign as u8 != 0).then_some(x))
            .collect()
    };
    assert_eq!(cells(OverlayFlag::Forbidden), [0, 2]);
    assert_eq!(cells(OverlayFlag::Protected), [0, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(
        (cells(OverlayFlag::Refuse), cells(OverlayFlag::Lock)),
        (vec![9], vec![2])
    );
    assert_eq!(
        (cells(OverlayFlag::Station), cells(OverlayFlag::Ring)),
        (vec![0, 4], vec![7, 8])
    );
    assert_eq!(cells(OverlayFlag::Watch), [3, 6, 8]);
}

#[test]
fn in_relief_walls_are_cut_low_and_closed_but_fittings_stand() {
    let tables = BakedDefinitions::bake(Arc::new(defs()), &Library::default()).tables;
    let highest = |signs| {
        let block = &row(signs, Value::Null).mesh_changes(&tables, Style::World, None)[0];
        let quads = block.mesh.solid.positions.iter();
        let heights = quads.map(|quad| quad.map(|[_, y, _]| y + block.origin.y as f32));
        heights
            .max_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum()))
            .expect("faces")
    };
    assert_eq!(highest(".#."), [CUT; 4]);
    assert_eq!(highest(".g."), [CUT; 4]);
    assert!(highest(".t.").contains(&0.5));
}

#[test]
fn rock_covers_the_unknown_wherever_it_could_be_seen() {
    let rock = row("??.#?g", Value::Null).cut_faces(&defs()).rock;
    let found = Vec::from_iter(
        rock.iter()
            .map(|face| (face.normal, face.low.x, face.high.x)),
    );
    let (top, east) = (IVec3::Y, IVec3::X);
    let expected = [
        (top, -0.5, 1.5),
        (east, 0.5, 1.5),
        (east, 3.5, 4.5),
        (top, 3.5, 4.5),
    ];
    assert_eq!(found, expected);
    assert!(
        rock.iter()
            .all(|face| (face.low.y, face.high.y) == (-0.5, CUT))
    );
}

/// How far along a ray it meets the outside of a face.
fn meets(face: &Face, ray: Ray) -> Option<f32> {
    let ([first, second, third, _], normal) = (face.corners(), face.normal.as_vec3());
    assert!((second - first).cross(third - first).dot(normal) > 0.0);
    let along = (first - ray.origin).dot(normal) / ray.direction.dot(normal);
    let point = ray.origin + ray.direction * along;
    let is_on = point
        .clamp(first.min(third), first.max(third))
        .distance(point)
        < 1e-5;
    (ray.direction.dot(normal) < 0.0 && is_on).then_some(along)
}

#[test]
fn a_ray_picks_the_cell_whose_skin_it_meets_first() {
    let cutaway = row("..#.??.g.#..", Value::Null);
    let (layer, skin) = (cutaway.observation(), cutaway.cut_faces(&defs()).skin);
    let crop_box = CropBox::new(layer.rect(), 0);
    let mut random = fastrand::Rng::with_seed(8);
    let mut picked = [0; 12];
    for _ in 0..4000 {
        let mut point = |y: f32| Vec3::new(random.f32() * 16.0 - 2.5, y, random.f32() * 0.9 - 0.45);
        let origin = point(2.0);
        let direction = point(-0.5) - origin;
        let ray = Ray { origin, direction };
        let hits = skin
            .iter()
            .filter_map(|face| Some((meets(face, ray)?, face.normal)));
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
        let expected = first.map(|(along, normal)| {
            (origin.x + direction.x * along - normal.x as f32 * 0.1).round() as i32
        });
        assert_eq!(
            crop_box.pick(Some(layer), ray).map(|pos| pos.x),
            expected,
            "{ray:?}"
        );
        expected.inspect(|&x| picked[x as usize] += 1);
    }
    assert!(picked.iter().all(|&count| count > 20), "{picked:?}");
}

#[test]
fn rays_that_miss_or_make_no_sense_pick_nothing() {
    let cutaway = row("....", Value::Null);
    let whole = CropBox::new(cutaway.observation().rect(), 0);
    let pick = |crop_box: CropBox, origin, direction| {
        let found = crop_box.pick(Some(cutaway.observation()), Ray { origin, direction });
        found.map(|pos| pos.x)
    };
    let above = Vec3::new(3.0, 5.0, 0.0);
    assert_eq!(pick(whole, above, Vec3::NEG_Y), Some(3));
    for direction in [Vec3::Y, Vec3::X, Vec3::ZERO, Vec3::NAN, Vec3::NEG_INFINITY] {
        assert_eq!(pick(whole, above, direction), None);
    }
    assert_eq!(pick(whole, Vec3::NAN, Vec3::NEG_Y), None);
    assert_eq!(pick(whole, above.with_y(-5.0), Vec3::Y), None);
    assert_eq!(pick(whole, Vec3::new(-9.0, 0.0, 0.0), Vec3::X), None);
    let part = whole.cropped(Vec2::ZERO, 3.0).expect("an overlap");
    assert_eq!((pick(part, above, Vec3::NEG_Y), part.cells().x1), (None, 1));
    assert_eq!(whole.cropped(Vec2::splat(40.0), 3.0), None);
}

#[test]
fn every_lens_finds_again_what_it_shows() {
    let (centre, pixels) = (Vec3::new(-900.0, 40.0, 77.0), Vec2::new(800.0, 600.0));
    let ahead = Vec3::new(-0.6, -0.8, 0.0);
    let facing_west = [Vec3::Z, Vec3::new(-0.8, 0.6, 0.0), ahead];
    for (projection, rightwards) in [
        (CameraProjection::top(centre, 20.0, pixels), IVec2::X),
        (CameraProjection::cavalier(centre, 20.0, pixels), IVec2::X),
        (
            CameraProjection::parallel(centre, facing_west, 30.0, pixels),
            IVec2::Y,
        ),
        (
            CameraProjection::perspective(centre - ahead * 20.0, facing_west, 500.0, pixels),
            IVec2::Y,
        ),
    ] {
        let point = centre + Vec3::new(3.0, -2.0, 5.0);
        let found = projection
            .ray(projection.pixel_of(point).expect("ahead"))
            .at_height(point.y);
        assert!(
            found
                .expect("a crossing")
                .distance(Vec2::new(point.x, point.z))
                < 1e-3
        );
        assert_eq!(
            [IVec2::X, IVec2::Y].map(|way| projection.step(way)),
            [rightwards, rightwards.perp()]
        );

        let area = [pixels * 0.25, pixels * 0.75];
        assert_eq!(
            projection.pan_into(Vec2::ONE, centre.y, area),
            Some(Vec2::ZERO)
        );
        let far = rightwards.as_vec2() * 30.0;
        let left = far - projection.pan_into(far, centre.y, area).expect("a pan");
        let pixel = projection.pixel_of(centre + Vec3::new(left.x, 0.0, left.y));
        assert!(pixel.expect("ahead").distance(Vec2::new(600.0, 300.0)) < 0.1);
    }
}

#[test]
fn a_mods_overlay_is_painted_only_while_shown_and_only_on_known_cells() {
    let rect = |x0, x1| json!({"x0": x0, "x1": x1, "z0": 0, "z1": 0});
    let shapes = json!({"mod-shapes": [
        {"overlay": "pond", "rect": rect(0, 2), "colour": "#010203"},
        {"overlay": "damp", "rect": rect(3, 3), "percent": 900},
        {"overlay": "nest", "rect": rect(0, 0)},
        {"overlay": "hidden", "rect": rect(-30_000, 30_000)},
    ]});
    let shown: Vec<ModOverlay> = serde_json::from_str(
        r##"[
        {"id": "pond", "title": "Pond"},
        {"id": "damp", "title": "Damp", "kind": "heat", "colour": "#040506"},
        {"id": "nest", "title": "Nest", "kind": "point", "colour": "#070809"}
    ]"##,
    )
    .unwrap();
    let images =
        ModOverlayImages::new(row_with("..?..", Value::Null, shapes).observation(), &shown);
    assert_eq!(
        images.fills,
        [
            [1, 2, 3, 16 + 13],
            [1, 2, 3, 16 + 12],
            [0; 4],
            [4, 5, 6, 228],
            [0; 4]
        ]
    );
    assert_eq!(images.points[..2], [[7, 8, 9, 255], [0; 4]]);
}

#[test]
fn the_cursor_moves_a_cell_at_a_time_and_stays_clear_of_the_panels() {
    let mut client = showing_row("...", Value::Null, Value::Null);
    let screen = Screen {
        camera: CameraKind::Top,
        size: Vec2::splat(600.0),
        clear_area: [Vec2::ZERO, Vec2::new(400.0, 600.0)],
        draws_map: true,
        crops: false,
    };
    let mut navigation = Navigation {
        state: &mut NavigationState::default(),
        view: client.view_mut().unwrap(),
        screen,
        drawn: None,
    };
    navigation.centre_cursor_on(0, 0);
    for x in 1..=40 {
        navigation.move_cursor(IVec2::X);
        let cell = screen.cell_at(navigation.view, None, navigation.state.pointer.unwrap());
        assert_eq!(cell.map(|cell| (cell.x, cell.z)), Some((x, 0)));
        let pixel = screen.pixel_of_cell(navigation.view, None, x, 0).unwrap();
        assert!((200.0..=321.0).contains(&pixel.x), "{x} is at {pixel}");
    }
}
