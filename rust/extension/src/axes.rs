//! The one place where Luanti's coordinates become Godot's: z is negated.

use glam::{IVec3, Mat4, Quat, Vec3};
use godot::prelude::*;

/// A position or a direction, for drawing.
pub fn point(luanti: Vec3) -> Vector3 {
    Vector3::new(luanti.x, luanti.y, -luanti.z)
}

/// The reverse of [`point`].
pub fn from_godot(godot: Vector3) -> Vec3 {
    Vec3::new(godot.x, godot.y, -godot.z)
}

/// A rotation, for drawing. Mirroring z reverses the turns about the other two axes.
pub fn rotation(luanti: Quat) -> Quaternion {
    Quaternion::new(-luanti.x, -luanti.y, luanti.z, luanti.w)
}

/// A transform, for drawing.
pub fn transform(luanti: Mat4) -> Transform3D {
    let [x, y, z, origin] = [0, 1, 2, 3].map(|column| point(luanti.col(column).truncate()));
    Transform3D::from_cols(x, y, -z, origin)
}

/// The same three numbers: a scale, or a position for scripts, which use the server's coordinates.
pub fn unchanged(luanti: Vec3) -> Vector3 {
    Vector3::from_array(luanti.to_array())
}

/// A node's position, as a script gives it.
pub fn cell(script: Vector3i) -> IVec3 {
    IVec3::from_array(script.to_array())
}
