//! The nodes of one object.

use std::rc::Rc;

use glam::Mat4;
use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use overseer_world::{Object, Visual};

use super::library::{Figure, Library};
use crate::axes;
use crate::owned::Owned;
use crate::session::Problems;

/// A model's units to a node.
const MODEL_UNITS: f32 = 10.0;

pub struct Actor {
    node: Gd<Node3D>,
    _owned: Owned<Node3D>,
    body: Option<Body>,
    look_revision: Option<u64>,
    animation_revision: Option<u64>,
    frame: f32,
}

struct Body {
    figure: Rc<Figure>,
    skeleton: Gd<Skeleton3D>,
    mesh: Gd<MeshInstance3D>,
}

impl Actor {
    pub fn new(stage: &mut Gd<Node3D>) -> Self {
        let node = Node3D::new_alloc();
        stage.add_child(&node);
        Self {
            _owned: Owned::new(node.clone()),
            node,
            body: None,
            look_revision: None,
            animation_revision: None,
            frame: 0.0,
        }
    }

    /// False when a script has freed part of it.
    pub fn is_whole(&self) -> bool {
        self.node.is_instance_valid() && self.body.iter().all(|body| body.mesh.is_instance_valid())
    }

    /// Follows a change of model or textures.
    pub fn dress(&mut self, object: &Object, library: &mut Library, problems: &Problems) {
        if self.look_revision.replace(object.look_revision) == Some(object.look_revision) {
            return;
        }
        self.node.set_meta("object_name", &object.name.to_variant());
        self.node
            .set_meta("is_player", &object.is_player.to_variant());
        let properties = &object.properties;
        let figure = match properties.visual {
            Visual::Mesh => library.figure(&properties.mesh, problems),
            _ if !properties.is_visible => None,
            other => {
                problems.add(format!(
                    "object {:?}: the visual {other:?} is not drawn",
                    object.name
                ));
                None
            }
        };
        let is_old = |body: &mut Body| !figure.iter().any(|new| Rc::ptr_eq(new, &body.figure));
        if let Some(old) = self.body.take_if(is_old) {
            old.skeleton.free();
        }
        let Some(figure) = figure else { return };
        let body = self
            .body
            .get_or_insert_with(|| Body::new(figure, &mut self.node));
        for (surface, &slot) in (0..).zip(&body.figure.texture_slots) {
            let texture = properties.textures.get(slot).map_or("", String::as_str);
            let material = library.material(texture, object, problems);
            body.mesh.set_surface_override_material(surface, &material);
        }
    }

    /// The animation runs on while it is hidden, but only a shown actor is posed.
    pub fn advance(&mut self, object: &Object, seconds: f32, shown: bool) {
        let animation = object.animation;
        let restarted = self.animation_revision.replace(object.animation_revision)
            != Some(object.animation_revision);
        self.frame = match restarted {
            true if animation.speed < 0.0 => animation.end,
            true => animation.start,
            false => self.frame + animation.speed * seconds,
        };
        let length = animation.end - animation.start;
        self.frame = match animation.looping && length > 0.0 {
            true => animation.start + (self.frame - animation.start).rem_euclid(length),
            false => self.frame.min(animation.end).max(animation.start),
        };

        self.node.set_visible(shown);
        let scale = object.properties.visual_size / MODEL_UNITS;
        let placed =
            Mat4::from_scale_rotation_translation(scale, object.orientation(), object.position);
        self.node.set_transform(axes::transform(placed));
        if let Some(body) = self.body.as_mut().filter(|_| shown) {
            for (bone, pose) in (0..).zip(body.figure.model.pose(self.frame)) {
                body.skeleton
                    .set_bone_pose_position(bone, axes::point(pose.translation));
                body.skeleton
                    .set_bone_pose_rotation(bone, axes::rotation(pose.rotation));
                body.skeleton
                    .set_bone_pose_scale(bone, axes::unchanged(pose.scale));
            }
        }
    }
}

impl Body {
    fn new(figure: Rc<Figure>, parent: &mut Gd<Node3D>) -> Self {
        let mut skeleton = Skeleton3D::new_alloc();
        for (bone, joint) in (0..).zip(&figure.model.joints) {
            // A model's own names may be empty or repeated, and Godot's may not.
            skeleton.add_bone(&format!("bone{bone}"));
            skeleton.set_bone_parent(bone, joint.parent.map_or(-1, |parent| parent as i32));
        }
        let mut mesh = MeshInstance3D::new_alloc();
        mesh.set_mesh(&figure.mesh);
        mesh.set_skin(figure.skin.as_ref());
        mesh.set_skeleton_path("..");
        skeleton.add_child(&mesh);
        parent.add_child(&skeleton);
        Self {
            figure,
            skeleton,
            mesh,
        }
    }
}
