use std::f32::consts::FRAC_1_SQRT_2 as HALF;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{Mat4, Vec2, Vec3};
use overseer_media::Model;
use serde_json::{Value, json};

use crate::b3d::{floats, ints};
use crate::models::{assert_near, assert_refused, mutate, skinned, slots};

/// One triangle on a node, and unused accessors for a skin and an animation. The triangle is
/// turned round on loading, so its corner at (0, 3, 1) becomes vertex 0.
fn parts() -> (Value, Vec<u8>) {
    let bind = Mat4::from_translation(Vec3::new(0.0, -1.0, -1.0)).to_cols_array();
    let lists = [
        (
            "VEC3",
            5126,
            3,
            floats(&[0., 0., 1., 2., 0., 1., 0., 3., 1.]),
        ),
        ("VEC2", 5121, 3, vec![0, 0, 255, 0, 51, 255]),
        ("SCALAR", 5123, 3, vec![0, 0, 1, 0, 2, 0]),
        ("SCALAR", 5126, 2, floats(&[0.5, 1.5])),
        // About x, taking +y to +z.
        (
            "VEC4",
            5126,
            2,
            floats(&[0., 0., 0., 1., HALF, 0., 0., HALF]),
        ),
        ("VEC3", 5126, 2, floats(&[1., 1., 1., 3., 3., 3.])),
        ("VEC4", 5121, 3, vec![0; 12]),
        ("VEC4", 5121, 3, vec![0, 0, 0, 0, 0, 0, 0, 0, 128, 0, 0, 0]),
        ("MAT4", 5126, 1, floats(&bind)),
    ];
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (view, (shape, component, count, data)) in lists.into_iter().enumerate() {
        views.push(json!({"buffer": 0, "byteOffset": bytes.len(), "byteLength": data.len()}));
        accessors.push(
            json!({"bufferView": view, "componentType": component, "count": count, "type": shape}),
        );
        bytes.extend(data);
    }
    let attributes = json!({"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 6, "WEIGHTS_0": 7});
    let document = json!({
        "buffers": [{"byteLength": bytes.len()}], "bufferViews": views, "accessors": accessors,
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 2}]}],
        "nodes": [{"mesh": 0}],
    });
    (document, bytes)
}

fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (mut document, bytes) = parts();
    change(&mut document);
    let json = document.to_string().into_bytes();
    let length = |bytes: &[u8]| ints(&[bytes.len() as i32]);
    let body = [
        length(&json),
        "JSON".into(),
        json,
        length(&bytes),
        "BIN\0".into(),
        bytes,
    ]
    .concat();
    ["glTF".into(), ints(&[2, body.len() as i32 + 12]), body].concat()
}

fn load(change: impl FnOnce(&mut Value)) -> Model {
    Model::load("a.glb", &changed(change)).unwrap()
}

fn track(name: &str, node: usize, path: &str, output: usize, interpolation: &str) -> Value {
    json!({
        "name": name,
        "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        "samplers": [{"input": 3, "output": output, "interpolation": interpolation}],
    })
}

/// The top corner belongs to an elbow, which comes before its parent in the file.
fn arm(document: &mut Value) {
    document["nodes"] = json!([
        {"name": "elbow", "translation": [0, 1, 0]},
        {"name": "root", "translation": [0, 0, 1], "children": [0]},
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
    ]);
    document["skins"] = json!([{"joints": [0], "inverseBindMatrices": 8}]);
    document["animations"] = json!([
        track("bend", 0, "rotation", 4, "LINEAR"),
        track("grow", 1, "scale", 5, "STEP"),
    ]);
}

#[test]
fn z_is_mirrored_and_ten_units_make_a_node() {
    let model = load(|_| {});
    let surface = &model.surfaces[0];
    let corners = [[0.0, 3.0, -1.0], [2.0, 0.0, -1.0], [0.0, 0.0, -1.0]];
    assert_eq!(surface.positions, corners.map(Vec3::from));
    assert_eq!(surface.indices, [0, 1, 2]);
    assert_eq!(surface.normals, [-Vec3::Z; 3]);
    assert_eq!(surface.uvs, [Vec2::new(0.2, 1.0), Vec2::X, Vec2::ZERO]);
    assert_near(model.for_node()[0].positions[0], [0.0, 0.3, -0.1]);

    let (mut text, bytes) = parts();
    let uri = format!(
        "data:application/gltf-buffer;base64,{}",
        STANDARD.encode(bytes)
    );
    text["buffers"][0]["uri"] = uri.into();
    text["meshes"][0]["primitives"][0]["indices"] = Value::Null;
    assert_eq!(
        Model::load("a.gltf", text.to_string().as_bytes()),
        Ok(model)
    );
}

#[test]
fn accessors_may_be_strided_or_sparse() {
    let model = load(|document| {
        document["bufferViews"][1] =
            json!({"buffer": 0, "byteOffset": 4, "byteLength": 32, "byteStride": 12});
        document["accessors"][1]["componentType"] = 5126.into();
        document["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": {"bufferView": 2, "byteOffset": 2, "componentType": 5123},
            "values": {"bufferView": 5, "byteOffset": 12},
        });
    });
    assert_near(model.surfaces[0].positions[1], [3.0, 3.0, -3.0]);
    assert_eq!(model.surfaces[0].uvs[0], Vec2::new(3.0, 1.0));
}

#[test]
fn a_texture_chooses_the_slot_or_else_the_primitives_place_does() {
    let model = load(|document| {
        let plain = json!({"attributes": {"POSITION": 0}});
        let lines = json!({"attributes": {"POSITION": 0}, "mode": 1});
        let painted = json!({"attributes": {"POSITION": 0}, "material": 0});
        document["meshes"][0]["primitives"] = json!([painted, lines, plain, painted]);
        document["materials"] =
            json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 4}}}]);
    });
    assert_eq!(slots(&model), [1, 4]);
    assert_eq!(model.surfaces[1].indices.len(), 6);
}

#[test]
fn a_skin_follows_its_joints_and_not_its_own_node() {
    let model = load(arm);
    assert_eq!(
        (&*model.joints[1].name, model.joints[1].parent),
        ("elbow", Some(0))
    );
    assert_eq!(model.last_frame(), 1.5);
    assert_near(skinned(&model, 0.0, 0), [0.0, 3.0, -1.0]);
    assert_near(
        skinned(&model, 1.0, 0),
        [0.0, 1.0 + 2.0 * HALF, -1.0 - 2.0 * HALF],
    );
    assert_near(skinned(&model, 1.5, 0), [0.0, 1.0, -3.0]);
    assert_near(skinned(&model, 1.5, 1), [2.0, 0.0, -1.0]);
}

#[test]
fn tracks_have_names_and_may_step() {
    let model = load(arm);
    assert_eq!((model.track("grow"), model.track("run")), (Some(1), None));
    assert!(model.animations[1].channel(1).is_none());
    let (grow, rest) = (
        model.animations[1].channel(0).unwrap(),
        model.joints[0].rest,
    );
    let scales = [0.0, 1.4, 1.5, 1.6].map(|frame| grow.pose(frame, rest).scale.x);
    assert_eq!(scales, [1.0, 1.0, 1.0, 3.0]);
    assert_near(grow.pose(1.0, rest).translation, [0.0, 0.0, -1.0]);
}

#[test]
fn a_mesh_without_a_skin_moves_with_its_node() {
    for skins in [
        json!([]),
        json!([{"joints": [0], "inverseBindMatrices": 8}]),
    ] {
        let model = load(|document| {
            document["nodes"][0]["translation"] = json!([5, 0, 0]);
            document["skins"] = skins;
            document["animations"] = json!([track("", 0, "rotation", 4, "LINEAR")]);
        });
        assert_near(model.for_node()[0].positions[0], [0.5, 0.3, -0.1]);
        assert_near(skinned(&model, 1.5, 0), [5.0, -1.0, -3.0]);
    }
    let hidden_at_rest = load(|document| {
        document["nodes"][0]["scale"] = json!([0, 0, 0]);
        document["animations"] = json!([track("", 0, "scale", 5, "LINEAR")]);
    });
    assert_near(skinned(&hidden_at_rest, 1.5, 0), [0.0, 9.0, -3.0]);
}

#[test]
fn a_matrix_may_shear_and_is_never_animated() {
    let model = load(|document| {
        document["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, 0, 0, 4, 1]);
        document["animations"] = json!([track("", 0, "scale", 5, "LINEAR")]);
    });
    assert_near(skinned(&model, 1.5, 0), [3.0, 3.0, -6.0]);
}

#[test]
fn errors_name_their_cause() {
    let many = |value: Value, count| Value::from(vec![value; count]);
    let zeros = json!({"componentType": 5126, "count": 1u64 << 60, "type": "VEC3"});
    for (place, value, message) in [
        ("/nodes/0/mesh", json!(1), "does not exist"),
        ("/nodes/0/mesh", json!(-1), "expected usize"),
        ("/nodes", json!([]), "no nodes"),
        ("/nodes", json!([{"children": [0]}]), "trees"),
        ("/nodes", json!([{"children": [1, 1]}, {}]), "trees"),
        ("/nodes", many(json!({}), 1025), "1024 joints"),
        ("/nodes", many(json!({}), 250_000), "500000 JSON values"),
        (
            "/meshes/0/primitives",
            many(json!({"attributes": {}}), 4097),
            "4096 primitives",
        ),
        ("/accessors/0", zeros, "16000000 numbers"),
        ("/accessors/0/count", json!(4), "outside its buffer"),
        ("/accessors/0/count", json!(2), "vertex that does not exist"),
        ("/accessors/0/type", json!("VEC2"), "wrong type"),
        ("/accessors/1/count", json!(2), "differ in length"),
        (
            "/bufferViews/0/byteOffset",
            json!(u64::MAX),
            "outside its buffer",
        ),
        ("/buffers/0", json!({"uri": "a.bin"}), "another file"),
        (
            "/animations",
            json!([track("", 0, "weights", 3, "STEP")]),
            "morph",
        ),
        (
            "/animations",
            json!([track("", 0, "scale", 5, "CUBICSPLINE")]),
            "cubic",
        ),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "extension",
        ),
    ] {
        let bytes = changed(|document| {
            (document["animations"], document["extensionsRequired"]) = (json!([]), json!([]));
            *document.pointer_mut(place).unwrap() = value;
        });
        assert_refused("a.glb", bytes, message);
    }
    assert_refused("a.gltf", "{", "EOF");
    assert_refused("a.glb", "{}", "does not start");
}

#[test]
fn a_changed_file_is_refused_or_safe_to_draw() {
    mutate("a.glb", &changed(arm));
}

#[test]
fn a_clamped_texture_is_an_approximation_only_where_it_would_repeat() {
    let clamp = |document: &mut Value| document["samplers"] = json!([{"wrapS": 33071}]);
    assert!(load(clamp).approximations.is_empty());
    let beyond = changed(|document| {
        clamp(document);
        // The positions, read as texture coordinates, reach past 1.
        document["accessors"][1] =
            json!({"bufferView": 0, "type": "VEC2", "componentType": 5126, "count": 3});
    });
    let library = overseer_media::Library::new([("a.glb".into(), beyond)], &[]);
    library.model("a.glb").unwrap();
    assert_eq!(library.approximations().len(), 1);
}
