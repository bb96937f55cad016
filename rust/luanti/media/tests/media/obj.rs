use glam::{Vec2, Vec3};
use overseer_media::Model;

use crate::models::{assert_near, assert_refused, mutate};

const SQUARE: &str = "# A square that faces +z.\r\nmtllib none.mtl\r\n\
    v 0 0 1\r\nv 2 0 1\r\n  v 2 3 1\r\nv\t0 3e0 1\r\n\
    vt 0 0\nvt 1 0.25 0\nvt nan -1.#IND\nvn 3 0 4\n\
    g front\nusemtl paint\ns off\nf 1/1/1 2/2/1 -2/-1/-1 4//1\n";
const POINTS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";

fn load(text: &str) -> Model {
    Model::load("a.OBJ", text.as_bytes()).unwrap()
}

#[test]
fn x_is_mirrored_v_is_flipped_and_the_front_stays_the_front() {
    let model = load(SQUARE);
    let surface = &model.surfaces[0];
    let corners = Vec::from_iter(surface.indices.iter().map(|&index| {
        let (at, uv) = (
            surface.positions[index as usize],
            surface.uvs[index as usize],
        );
        [at.x, at.y, at.z, uv.x, uv.y]
    }));
    let (a, b) = ([0.0, 0.0, 1.0, 0.0, 1.0], [-2.0, 0.0, 1.0, 1.0, 0.75]);
    let (c, d) = ([-2.0, 3.0, 1.0, 0.0, 2.0], [0.0, 3.0, 1.0, 0.0, 0.0]);
    assert_eq!(corners, [c, b, a, d, c, a]);
    assert_eq!(surface.positions.len(), 4);
    assert_near(surface.normals[0], [-0.6, 0.0, 0.8]);
    assert!(model.joints.is_empty() && model.animations.is_empty());
    assert_eq!(model.for_node(), model.surfaces);
}

#[test]
fn faces_without_normals_are_flat() {
    let surface = &load(&format!("{POINTS}f 1 2 3\nf 1 3 4")).surfaces[0];
    assert_eq!(surface.normals, [[Vec3::Z; 3], [-Vec3::X; 3]].concat());
    assert_eq!(surface.uvs, [Vec2::ZERO; 6]);
}

#[test]
fn groups_choose_textures() {
    for (lines, triangles) in [
        ("F;o other;F", &[2][..]),
        ("usemtl a;F;usemtl b;F", &[2]),
        ("F;g a;F;g b;F;g a;F", &[1, 2, 1]),
        ("g unused;g a;F;F;g;F", &[2, 1]),
        ("g a;usemtl m;F;usemtl n;F;F;g a;usemtl m;F", &[1, 2, 1]),
    ] {
        let text = lines.replace('F', "f 1 2 3").replace(';', "\n");
        let model = load(&format!("{POINTS}{text}"));
        let found = model.surfaces.iter().map(|s| (s.slot, s.indices.len() / 3));
        assert!(found.eq(triangles.iter().copied().enumerate()), "{lines}");
    }
}

#[test]
fn errors_name_their_cause() {
    for (lines, message) in [
        (String::new(), "no faces"),
        ("f 1 2 5".into(), "vertex that does not exist"),
        ("f 1 2 -5".into(), "vertex that does not exist"),
        ("f 0 1 2".into(), "vertex that does not exist"),
        ("f 1 2".into(), "fewer than three corners"),
        ("v 1e39 0 0\nf 1 2 5".into(), "not finite"),
        (format!("f{}", " 1".repeat(4097)), "4096 corners"),
        ("g a\nusemtl b\nf 1 2 3\n".repeat(257), "256 textures"),
        (
            format!("vn\n{}", "g\nusemtl b\nf 1//1 1//1 1//1\n".repeat(4096)),
            "4096 groups",
        ),
        ("v\n".repeat(2_000_000), "2000000 coordinates"),
    ] {
        assert_refused("a.obj", format!("{POINTS}{lines}"), message);
    }
}

#[test]
fn a_changed_file_is_refused_or_safe_to_draw() {
    mutate("a.obj", SQUARE.as_bytes());
}
