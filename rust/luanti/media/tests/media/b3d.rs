use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3};
use overseer_media::{Model, ModelError};

use crate::models::{assert_near, mutate, skinned};

type Bytes = Vec<u8>;

/// Position, scale and rotation (w first).
const STILL: [f32; 10] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0];
/// In a B3D file, this takes +y to +x.
const QUARTER_TURN: [f32; 4] = [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];

pub fn ints(values: &[i32]) -> Bytes {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

pub fn floats(values: &[f32]) -> Bytes {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn chunk(tag: &str, parts: &[Bytes]) -> Bytes {
    let body = parts.concat();
    [tag.into(), ints(&[body.len() as i32]), body].concat()
}

fn file(chunks: &[Bytes]) -> Bytes {
    chunk("BB3D", &[ints(&[1]), chunks.concat()])
}

fn node(name: &str, transform: [f32; 10], children: &[Bytes]) -> Bytes {
    chunk(
        "NODE",
        &[
            format!("{name}\0").into(),
            floats(&transform),
            children.concat(),
        ],
    )
}

fn at(x: f32, y: f32, z: f32) -> [f32; 10] {
    let mut transform = STILL;
    transform[..3].copy_from_slice(&[x, y, z]);
    transform
}

fn tris(corners: &[i32]) -> Bytes {
    chunk("TRIS", &[ints(&[-1]), ints(corners)])
}

/// Three vertices with texture coordinates and no normals.
fn mesh(surfaces: &[Bytes]) -> Bytes {
    let vertices = [
        [0.0, 0.0, 0.0, 0.0, 1.0],
        [0.0, 3.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.5, 1.0],
    ];
    let vertices = chunk("VRTS", &[ints(&[0, 1, 2]), floats(vertices.as_flattened())]);
    chunk("MESH", &[ints(&[-1]), vertices, surfaces.concat()])
}

fn bone(vertex: i32, weight: f32) -> Bytes {
    chunk("BONE", &[ints(&[vertex]), floats(&[weight])])
}

/// The tip of a triangle belongs to an elbow one unit up, which bends between frames 0 and 10.
fn arm() -> Bytes {
    let bend = [
        ints(&[4, 1]),
        floats(&STILL[6..]),
        ints(&[11]),
        floats(&QUARTER_TURN),
    ];
    let stretch = [ints(&[3, 21]), floats(&[0.0, 1.0, 4.0, 2.0, 2.0, 2.0])];
    let rest = [ints(&[3, 11]), floats(&at(0.0, 1.0, 0.0)[..6])];
    let keys = [
        chunk("KEYS", &bend),
        chunk("KEYS", &rest),
        chunk("KEYS", &stretch),
        // Out of order, so it does not count.
        chunk("KEYS", &[ints(&[1, 16]), floats(&[9.0; 3])]),
    ]
    .concat();
    let elbow = node("elbow", at(0.0, 1.0, 0.0), &[bone(1, 1.0), keys]);
    let unread = chunk("ANIM", &[ints(&[0, 21]), floats(&[60.0])]);
    file(&[node(
        "body",
        at(10.0, 0.0, 0.0),
        &[mesh(&[tris(&[0, 1, 2])]), unread, elbow],
    )])
}

fn load(bytes: &[u8]) -> Result<Model, ModelError> {
    Model::load("test.b3d", bytes)
}

#[test]
fn vertices_are_in_model_space_with_computed_normals() {
    let model = load(&arm()).unwrap();
    let surface = &model.surfaces[0];
    assert_eq!(surface.positions[1], Vec3::new(10.0, 3.0, 0.0));
    assert_eq!(surface.uvs[2], Vec2::new(0.5, 1.0));
    assert_eq!(surface.normals, [Vec3::NEG_Z; 3]);
    let joints: Vec<_> = model
        .joints
        .iter()
        .enumerate()
        .map(|(i, j)| (&*j.name, j.parent, model.animations[0].channel(i).is_some()))
        .collect();
    assert_eq!(
        joints,
        [
            ("body", None, false),
            ("elbow", Some(0), true),
            ("", None, false)
        ]
    );
}

#[test]
fn keys_are_numbered_from_zero_and_blended() {
    let model = load(&arm()).unwrap();
    assert_eq!(model.last_frame(), 20.0);
    let diagonal = 2.0 * FRAC_1_SQRT_2;
    for (frame, tip) in [
        (-5.0, [10.0, 3.0, 0.0]),
        (0.0, [10.0, 3.0, 0.0]),
        (5.0, [10.0 + diagonal, 1.0 + diagonal, 0.0]),
        (10.0, [12.0, 1.0, 0.0]),
        (15.0, [13.0, 1.0, 2.0]),
        (99.0, [14.0, 1.0, 4.0]),
    ] {
        assert_near(skinned(&model, frame, 1), tip);
        assert_near(skinned(&model, frame, 2), [11.0, 0.0, 0.0]);
    }
    assert_near(model.pose(15.0).nth(1).unwrap().scale, [1.5; 3]);
}

#[test]
fn stored_normals_turn_with_their_node_and_unusable_ones_are_replaced() {
    let vertex = |x, y, normal: [f32; 3]| floats(&[&[x, y, 0.0], &normal[..], &[1.0; 4]].concat());
    let vertices = [
        ints(&[3, 0, 0]),
        vertex(0.0, 0.0, [0.0, 2.0, 0.0]),
        vertex(0.0, 1.0, [f32::NAN; 3]),
        vertex(1.0, 0.0, [0.0; 3]),
    ];
    let mesh = chunk(
        "MESH",
        &[ints(&[-1]), chunk("VRTS", &vertices), tris(&[0, 1, 2])],
    );
    let mut turned = STILL;
    turned[6..].copy_from_slice(&QUARTER_TURN);
    let surface = load(&file(&[node("", turned, &[mesh])]))
        .unwrap()
        .surfaces
        .remove(0);
    assert_near(surface.positions[1], [1.0, 0.0, 0.0]);
    assert_near(surface.normals[0], [1.0, 0.0, 0.0]);
    assert_near(surface.normals[1], [0.0, 0.0, -1.0]);
    assert_near(surface.normals[2], [0.0, 0.0, -1.0]);
}

#[test]
fn each_list_of_triangles_takes_the_next_texture() {
    let first = node("a", STILL, &[mesh(&[tris(&[2, 1, 0, 0, 1, 2]), tris(&[])])]);
    let second = node(
        "b",
        at(0.0, 0.0, 5.0),
        &[mesh(&[tris(&[1, 1, 2])]), bone(1, 1.0)],
    );
    let model = load(&file(&[first, second])).unwrap();
    let indices: Vec<_> = model
        .surfaces
        .iter()
        .map(|surface| &surface.indices[..])
        .collect();
    assert_eq!(indices, [&[0, 1, 2, 2, 1, 0][..], &[0, 0, 1]]);
    assert_eq!(model.surfaces[1].slot, 2);
    assert_eq!(model.surfaces[1].positions[0], Vec3::new(0.0, 3.0, 5.0));
    assert_eq!(model.surfaces[1].joints[0][0], 1);
}

#[test]
fn a_brush_scales_texture_coordinates() {
    let texture = chunk(
        "TEXS",
        &[
            "a\0".into(),
            ints(&[1, 2]),
            floats(&[0.0, 0.0, 2.0, 3.0, 0.0]),
        ],
    );
    let brush = chunk(
        "BRUS",
        &[
            ints(&[2]),
            "b\0".into(),
            floats(&[1.0; 5]),
            ints(&[1, 0, -1, 0]),
        ],
    );
    let body = node("", STILL, &[mesh(&[chunk("TRIS", &[ints(&[0, 0, 1, 2])])])]);
    let model = load(&file(&[texture, brush, body])).unwrap();
    assert_eq!(model.surfaces[0].uvs[2], Vec2::new(1.0, 3.0));
}

#[test]
fn the_four_heaviest_weights_are_kept_and_normalised() {
    let bones = [1.0, 0.5, 4.0, -9.0, 2.0, 3.0].map(|weight| node("", STILL, &[bone(0, weight)]));
    let body = node(
        "",
        STILL,
        &[mesh(&[tris(&[0, 0, 0]), tris(&[0, 0, 0])]), bones.concat()],
    );
    let model = load(&file(&[body])).unwrap();
    for surface in &model.surfaces {
        assert_eq!(
            (surface.joints[0], surface.weights[0]),
            ([3, 6, 5, 1], [0.4, 0.3, 0.2, 0.1])
        );
    }
}

#[test]
fn errors_name_their_cause() {
    assert_eq!(
        Model::load("a.md2", &arm()),
        Err(ModelError::UnsupportedFormat("a.md2".into()))
    );
    let holding = |child| file(&[node("", STILL, &[child])]);
    let vertices = |body: &[Bytes]| holding(chunk("MESH", &[ints(&[-1]), chunk("VRTS", body)]));
    let nested = (0..129).fold(Vec::new(), |inner, _| node("", STILL, &[inner]));
    for (bytes, message) in [
        (b"GIF89a".into(), "does not start with BB3D"),
        (
            holding(mesh(&[tris(&[0, 1, 3])])),
            "vertex that does not exist",
        ),
        (holding(bone(0, 1.0)), "vertex that does not exist"),
        (holding(mesh(&[tris(&[0, 1, -1])])), "negative"),
        (holding(mesh(&[tris(&[0, 1])])), "cut short"),
        (
            holding(mesh(&[chunk("TRIS", &[ints(&[0])])])),
            "brush that does not exist",
        ),
        (holding(node("", at(f32::NAN, 0.0, 0.0), &[])), "not finite"),
        (
            vertices(&[ints(&[0, 9, 2])]),
            "too many texture coordinates",
        ),
        (file(&[nested]), "more than 128 levels"),
        (
            file(&vec![node("", STILL, &[]); 1025]),
            "more than 1024 joints",
        ),
        (
            holding(mesh(&vec![tris(&[0, 1, 2]); 257])),
            "more than 256 textures",
        ),
        (
            holding(node(&"x".repeat(1025), STILL, &[])),
            "more than 1024 bytes in a name",
        ),
        (
            vertices(&[vec![0; 12 + 12 * 500_001]]),
            "more than 500000 vertices",
        ),
        (
            holding(mesh(&[chunk(
                "TRIS",
                &[ints(&[-1]), vec![0; 12 * 500_001]],
            )])),
            "500000 triangles",
        ),
        (vec![0; (32 << 20) + 1], "more than 33554432 bytes"),
    ] {
        let error = load(&bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error} lacks {message}");
    }
}

#[test]
fn every_truncation_is_an_error() {
    let whole = arm();
    for length in 4..whole.len() {
        assert_eq!(load(&whole[..length]), Err(ModelError::Truncated));
    }
}

#[test]
fn a_changed_file_is_refused_or_safe_to_draw() {
    mutate("a.b3d", &arm());
}

#[test]
fn a_node_shows_a_still_model_ten_times_as_large_as_one_that_can_move() {
    let still = file(&[node("", at(10.0, 0.0, 0.0), &[mesh(&[tris(&[0, 1, 2])])])]);
    assert_near(
        load(&still).unwrap().for_node()[0].positions[1],
        [10.0, 3.0, 0.0],
    );
    let moving = &load(&arm()).unwrap().for_node()[0];
    assert_near(moving.positions[1], [1.0, 0.3, 0.0]);
    assert!(moving.joints.is_empty() && moving.weights.is_empty());
}
