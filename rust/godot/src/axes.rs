//! The one place where Luanti's coordinates become Godot's: z is negated.

use glam::{IVec3, Mat4, Quat, Vec3, Vec4};
use godot::prelude::*;

/// A position or a direction, for drawing.
#[inline]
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

/// The reverse of [`rotation`].
pub fn rotation_from_godot(godot: Quaternion) -> Quat {
    Quat::from_xyzw(-godot.x, -godot.y, godot.z, godot.w)
}

/// A transform, for drawing.
pub fn transform(luanti: Mat4) -> Transform3D {
    let column = |column: Vec4| point(column.truncate());
    let Mat4 {
        x_axis,
        y_axis,
        z_axis,
        w_axis,
    } = luanti;
    Transform3D::from_cols(
        column(x_axis),
        column(y_axis),
        column(-z_axis),
        column(w_axis),
    )
}

/// The same three numbers: a scale, or a position for scripts, which use the server's coordinates.
pub fn unchanged(luanti: Vec3) -> Vector3 {
    Vector3::from_array(luanti.to_array())
}

/// A node's position, as a script gives it.
pub fn cell(script: Vector3i) -> IVec3 {
    IVec3::from_array(script.to_array())
}
