//! Where an object is drawn, and what it hands on to the objects attached to it.

use glam::{Affine3A, Quat, Vec3};
use overseer_world::{Attachment, Object, Visual};

use crate::bone_overrides::euler;

/// The space, in nodes, of an object that nothing carries. It includes the object's size.
pub fn free_frame(object: &Object) -> Affine3A {
    let turn = match object.properties.visual {
        Visual::Sprite => spin(object),
        _ => object.orientation(),
    };
    Affine3A::from_scale_rotation_translation(size(object), turn, object.position)
}

/// The space of an object attached to another, or to a bone, whose space is `parent`. The parent's
/// size scales the offset and the object alike.
pub fn carried_frame(object: &Object, attachment: &Attachment, parent: Affine3A) -> Affine3A {
    let turn = euler(attachment.rotation) * spin(object);
    parent * Affine3A::from_scale_rotation_translation(size(object), turn, attachment.offset)
}

fn spin(object: &Object) -> Quat {
    Quat::from_rotation_y(-object.spin.to_radians())
}

fn size(object: &Object) -> Vec3 {
    match object.properties.visual {
        Visual::Mesh | Visual::Cube | Visual::Node => object.properties.visual_size,
        Visual::Item | Visual::WieldItem => object.properties.visual_size / 2.0,
        Visual::Sprite | Visual::UprightSprite | Visual::Other => Vec3::ONE,
    }
}
