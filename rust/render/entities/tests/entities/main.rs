//! Shapes, poses and looks, checked against worked values.

mod looks;
mod poses;
mod shapes;

use glam::Vec3;
use overseer_world::{Object, Visual};

/// An object with the engine's defaults.
fn object(visual: Visual, textures: &[&str]) -> Object {
    let mut object = Object::default();
    let properties = &mut object.properties;
    properties.visual = visual;
    properties.mesh = "model.b3d".into();
    properties.textures = textures.iter().map(|&name| name.into()).collect();
    properties.visual_size = Vec3::ONE;
    properties.nametag_color = [255; 4];
    (
        properties.is_visible,
        properties.shaded,
        properties.backface_culling,
    ) = (true, true, true);
    object
}

#[track_caller]
fn assert_near(actual: impl Into<Vec3>, expected: [f32; 3]) {
    let actual = actual.into();
    assert!(
        actual.abs_diff_eq(expected.into(), 1e-4),
        "{actual} is not {expected:?}"
    );
}
