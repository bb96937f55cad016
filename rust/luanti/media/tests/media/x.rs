use glam::{Vec2, Vec3};
use overseer_media::Model;

use crate::b3d::{floats, ints};
use crate::models::{assert_near, assert_refused, mutate, skinned, slots};

const HEADER: &str = "xof 0303txt 0032\n";
const TRIANGLE: &str = "3; 0;3;0;, 1;0;0;, 0;0;0;; 1; 3;0,1,2;;";
/// The top corner belongs to an elbow, which turns +y to +x by frame 10.
const ARM: &str = r#"xof 0303txt 0032
template Vector { <3d82ab5e-62da-11cf-ab39-0020af71e433> FLOAT x; array FLOAT y[2]; [...] }
Frame body {
  Mesh { // A comment with a } in it.
    3; 0.0;3.0;0.0;, 1;0;0;, 0;0;0;;
    1; 3;0,1,2;;
    MeshNormals { 2; 0;0;-2;, 0.6;0;-0.8;; 1; 3;1,0,0;; }
    MeshTextureCoords uvs { 3; 0.25;1;, 1;0;, 0;0;; }
    XSkinMeshHeader { 1; 3; 1; }
    SkinWeights { "elbow"; 1; 0; 0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-1,0,1;; }
  }
  Frame elbow { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } }
}
AnimationSet bend {
  Animation { {elbow}
    AnimationKey { 0; 2; 0;4; 1,0,0,0;;, 10;4; -0.7071,0,0,-0.7071;;; }
    AnimationKey { 2; 1; 0;3; 0,1,0;;; }
  }
}
"#;

fn load(text: &str) -> Model {
    Model::load("a.x", format!("{HEADER}{text}").as_bytes()).unwrap()
}

/// The same triangle as [`TRIANGLE`], in a frame that moves it 5 along x.
fn binary() -> Vec<u8> {
    let list = |token, count: usize, bytes| [vec![token, 0], ints(&[count as i32]), bytes].concat();
    let word = |text: &str| list(1, text.len(), text.into());
    let whole = |values: &[i32]| list(6, values.len(), ints(values));
    let real = |values: &[f32]| list(7, values.len(), floats(values));
    let (open, close) = (|| vec![0x0a, 0], || vec![0x0b, 0]);
    let matrix = glam::Mat4::from_translation(Vec3::X * 5.0).to_cols_array();
    let points = [0.0, 3.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    [
        vec!["xof 0303bin 0032".into()],
        vec![
            vec![0x1f, 0],
            word("T"),
            open(),
            vec![5, 0],
            vec![0x0b; 16],
            close(),
        ],
        vec![word("Frame"), word("1st"), open()],
        vec![word("FrameTransformMatrix"), open(), real(&matrix), close()],
        vec![word("Mesh"), open(), whole(&[3]), real(&points)],
        vec![whole(&[1, 3, 0, 1, 2]), close(), close()],
    ]
    .concat()
    .concat()
}

#[test]
fn a_skin_keeps_its_axes_and_follows_its_keys() {
    let model = Model::load("a.x", ARM.as_bytes()).unwrap();
    let surface = &model.surfaces[0];
    assert_eq!(surface.indices, [0, 1, 2]);
    assert_eq!(surface.uvs, [Vec2::new(0.25, 1.0), Vec2::X, Vec2::ZERO]);
    assert_near(surface.normals[0], [0.6, 0.0, -0.8]);
    assert_near(surface.normals[1], [0.0, 0.0, -1.0]);
    assert_eq!(model.last_frame(), 10.0);
    assert_near(skinned(&model, 0.0, 0), [0.0, 3.0, 0.0]);
    assert_near(skinned(&model, 10.0, 0), [2.0, 1.0, 0.0]);
    assert_near(skinned(&model, 10.0, 1), [1.0, 0.0, 0.0]);
    assert_near(model.for_node()[0].positions[0], [0.0, 0.3, 0.0]);
}

#[test]
fn a_mesh_without_weights_moves_with_its_frame() {
    let frame = format!(
        "Frame 1st {{ FrameTransformMatrix {{ 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }} \
        Mesh {{ {TRIANGLE} }} }}"
    );
    assert_near(load(&frame).for_node()[0].positions[0], [5.0, 3.0, 0.0]);
    assert_eq!(Model::load("a.x", &binary()), Ok(load(&frame)));
    for (key, top) in [
        ("1; 1; 4;3; 2,2,2;;;", [0.0, 6.0, 0.0]),
        (
            "4; 1; 4;16; 0,-1,0,0, 1,0,0,0, 0,0,1,0, 0,0,7,1;;;",
            [3.0, 0.0, 7.0],
        ),
    ] {
        let keys = format!("AnimationSet {{ Animation {{ AnimationKey {{ {key} }} {{ 1st }} }} }}");
        assert_near(skinned(&load(&format!("{keys}{frame}")), 4.0, 0), top);
    }
}

#[test]
fn each_material_of_each_mesh_takes_the_next_texture() {
    let model = load(&format!(
        "Mesh {{ 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 3; 3;0,1,2;, 4;0,1,2,3;, 3;0,1,2;; \
        MeshMaterialList {{ 3; 2; 0, 2;; {{a}} {{b}} Material c {{ 1;1;1;1;; }} }} }} \
        Mesh {{ {TRIANGLE} }}"
    ));
    assert_eq!(slots(&model), [0, 2, 3]);
    assert_eq!(model.surfaces[1].indices, [0, 1, 2, 0, 2, 3, 0, 1, 2]);
}

#[test]
fn packed_vertex_data_is_read() {
    let words = [0.0f32, 1.0, 0.0, 0.3, 0.7].map(|value| value.to_bits().to_string());
    let data = [words.join(","), words.join(","), words.join(",")].join(",");
    let packed = format!("DeclData {{ 2; 2;0;3;0;, 1;0;5;0;; 15; {data}; }}");
    let surface = &load(&format!("Mesh {{ {TRIANGLE} {packed} }}")).surfaces[0];
    assert_eq!(surface.normals, [Vec3::Y; 3]);
    assert_eq!(surface.uvs, [Vec2::new(0.3, 0.7); 3]);
}

#[test]
fn errors_name_their_cause() {
    assert_refused("a.x", "GIF89a", "does not start with xof");
    assert_refused("a.x", "xof 0303tzip0032", "compressed");
    for (text, message) in [
        ("Frame {".into(), "cut short"),
        ("Mesh { 4000000000; }".into(), "too few numbers"),
        (
            "Mesh { 0; 1; 3;0,1,2; }".into(),
            "vertex that does not exist",
        ),
        ("Mesh { 1; 0;0;0; 1; 2;0,0; }".into(), "fewer than three"),
        ("Frame {".repeat(129), "128 levels"),
        ("Frame {}".repeat(1025), "1024 joints"),
        ("A {}".repeat(50_001), "50000 objects"),
    ] {
        assert_refused("a.x", format!("{HEADER}{text}"), message);
    }
}

#[test]
fn a_changed_file_is_refused_or_safe_to_draw() {
    mutate("a.x", ARM.as_bytes());
    mutate("a.x", &binary());
}
