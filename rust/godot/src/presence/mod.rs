//! Other operators and their jellyfish: the connection to a zone, and what is drawn of it.

mod behaviour;
mod camera;
mod client;
mod dictionaries;
mod entity;
mod root;

pub use self::client::{EntityClass, EntityFlags};

use godot::classes::GeometryInstance3D;
use godot::prelude::*;

/// The nodes of one class beneath a node.
fn beneath<T: Inherits<Node>>(parent: &Gd<Node>) -> Vec<Gd<T>> {
    let found = parent.find_children_ex("*").owned(false).done();
    found
        .iter_shared()
        .filter_map(|node| node.try_cast().ok())
        .collect()
}

/// Sets an instance uniform on each mesh that a script has not freed.
fn shade(meshes: &mut [Gd<GeometryInstance3D>], uniform: &StringName, value: impl ToGodot) {
    let value = value.to_variant();
    for mesh in meshes.iter_mut().filter(|mesh| mesh.is_instance_valid()) {
        mesh.set_instance_shader_parameter(uniform, &value);
    }
}
