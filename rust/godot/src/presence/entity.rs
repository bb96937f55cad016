//! `FabricEntity`: the root of the scene that draws one entity.

use godot::classes::notify::Node3DNotification;
use godot::classes::{GeometryInstance3D, Label3D};
use godot::prelude::*;
use overseer_presence::{Entity, Payload, Presence};
use overseer_sandbox::GuestInput;

use super::behaviour::SandboxedBehaviour;
use super::camera::ViewCamera;
use super::{beneath, dictionaries, shade};
use crate::axes;
use crate::editor;
use crate::node_ref::NodeRef;

/// From the middle of a head to its name, in the operator's metres.
const NAME_HEIGHT: f32 = 0.2;
/// In pixels.
const BEAM_WIDTH: f32 = 2.5;

/// The root of a scene for [FabricEntityRoot], which puts it where its entity is.
///
/// Each mesh beneath it is given the instance uniforms `colour`, its owner's, and `fade`. Each
/// [SandboxedBehaviour] beneath it senses the entity. All the parts are optional.
///
/// ```gdscript
/// var entity := FabricEntity.new()
/// var ring := MeshInstance3D.new()
/// ring.mesh = TorusMesh.new()
/// entity.add_child(ring)
/// entity.highlight = ring
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct FabricEntity {
    /// It shows while this is the [member FabricEntityRoot.chosen] entity.
    #[export]
    highlight: NodeRef<Node3D>,
    /// An operator's, in metres and looking along -z, as the hands are.
    #[export]
    head: NodeRef<Node3D>,
    /// It shows while that controller is tracked.
    #[export]
    left_hand: NodeRef<Node3D>,
    /// Likewise.
    #[export]
    right_hand: NodeRef<Node3D>,
    /// It is put where the operator points, in nodes.
    #[export]
    pointer: NodeRef<Node3D>,
    /// Something of size 1 about its origin. Its y is stretched from a hand or the head to the pointer.
    #[export]
    beam: NodeRef<Node3D>,
    /// It is given the operator's name, and scaled so that a node of it is a pixel.
    #[export]
    label: NodeRef<Label3D>,
    meshes: Vec<Gd<GeometryInstance3D>>,
    behaviours: Vec<Gd<SandboxedBehaviour>>,
    /// The owner and the fade that the meshes have.
    shaded: Option<(u16, f32)>,
    base: Base<Node3D>,
}

/// One entity in one frame.
pub struct Pose<'a> {
    pub entity: &'a Entity,
    pub name: &'a str,
    pub is_chosen: bool,
    /// Whether what it points at is on the part of the map that is drawn.
    pub shows_pointer: bool,
    pub seconds: f32,
}

#[godot_api]
impl INode3D for FabricEntity {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        if what == Node3DNotification::READY {
            let node = self.to_gd().upcast();
            (self.meshes, self.behaviours) = (beneath(&node), beneath(&node));
            self.behaviours
                .iter_mut()
                .for_each(|it| it.set_process(false));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let has_mesh = !beneath::<GeometryInstance3D>(&self.to_gd().upcast()).is_empty();
        let warning = "Nothing shows this entity. Add a MeshInstance3D beneath it.";
        PackedStringArray::from_iter((!has_mesh).then(|| warning.into()))
    }
}

impl FabricEntity {
    pub fn show(&mut self, pose: &Pose, sight: &ViewCamera) {
        let entity = pose.entity;
        let colour = dictionaries::colour(entity.head.owner);
        let height = match entity.body {
            Payload::Operator(presence) => presence.focus().y,
            Payload::Jellyfish(_) => entity.position.y,
        };
        let shaded = (entity.head.owner, sight.fade_at(height as f32));
        if self.shaded.replace(shaded) != Some(shaded) {
            shade(&mut self.meshes, &"colour".into(), colour);
            shade(&mut self.meshes, &"fade".into(), shaded.1);
        }
        let senses = GuestInput {
            seconds: pose.seconds,
            seed: entity.id,
            flags: entity.head.flags,
            velocity: axes::point(entity.velocity.as_vec3()).to_array(),
            colour: [colour.r, colour.g, colour.b],
        };
        let mut behaviours = self.behaviours.clone();
        let highlight = self.highlight.get();
        let mut base = self.base_mut();
        base.set_position(sight.fit(axes::point(entity.position.as_vec3())));
        highlight
            .into_iter()
            .for_each(|mut it| it.set_visible(pose.is_chosen));
        for behaviour in behaviours.iter_mut().filter(|it| it.is_instance_valid()) {
            behaviour.bind_mut().run(&senses);
        }
        drop(base);
        if let Payload::Operator(presence) = &entity.body {
            self.show_operator(presence, pose, sight);
        }
    }

    fn show_operator(&mut self, presence: &Presence, pose: &Pose, sight: &ViewCamera) {
        let size = presence.size.min(sight.largest);
        let part = |place: glam::Vec3, facing| {
            let basis = Basis::from_quaternion(axes::rotation(facing).normalized());
            Transform3D::new(basis * size, sight.fit(axes::point(place)))
        };
        let head = part(presence.head.as_vec3(), presence.facing);
        let hands = presence.hands.map(|hand| {
            hand.map(|it| {
                part(
                    presence.head.as_vec3() + it.offset * presence.size,
                    it.facing,
                )
            })
        });
        let pointer = presence.pointer.filter(|_| pose.shows_pointer);
        let pointer = pointer.map(|place| sight.fit(axes::point(place.as_vec3())));
        // A head that is where ours is would fill the picture.
        let has_head =
            !presence.is_embodied && head.origin.distance_to(sight.eye.origin) > 0.35 * size;
        let beam = pointer.and_then(|end| {
            let miss = |hand: &Transform3D| (-hand.basis.col_c()).angle_to(end - hand.origin);
            let hand = hands
                .into_iter()
                .flatten()
                .min_by(|a, b| miss(a).total_cmp(&miss(b)));
            beam(
                hand.unwrap_or(head).origin,
                end,
                BEAM_WIDTH * sight.pixel_at(end),
            )
        });
        let over = head.origin + sight.eye.basis.col_b() * NAME_HEIGHT * size;
        let letters = Vector3::new(sight.stretch, 1.0, 1.0) * sight.pixel_at(over);
        let name = Transform3D::new(Basis::from_scale(letters), over);
        if let Some(mut label) = self.label.get() {
            label.set_text(pose.name);
            label.set_modulate(dictionaries::colour(pose.entity.head.owner));
        }
        let parts = [
            (self.head.get(), has_head.then_some(head)),
            (self.left_hand.get(), hands[0]),
            (self.right_hand.get(), hands[1]),
            (
                self.pointer.get(),
                pointer.map(|at| Transform3D::new(Basis::IDENTITY, at)),
            ),
            (self.beam.get(), beam),
            (self.label.get().map(Gd::upcast), has_head.then_some(name)),
        ];
        let _reentrant = self.base_mut();
        for (mut node, place) in parts
            .into_iter()
            .filter_map(|(node, place)| Some((node?, place)))
        {
            node.set_visible(place.is_some());
            place
                .into_iter()
                .for_each(|place| node.set_global_transform(place));
        }
    }
}

fn beam(from: Vector3, to: Vector3, width: f32) -> Option<Transform3D> {
    let along = glam::Vec3::from_array((to - from).to_array()).try_normalize()?;
    let (x, z) = along.any_orthonormal_pair();
    let [x, z] = [z, x].map(|axis| Vector3::from_array((axis * width).to_array()));
    (width > 0.0).then(|| Transform3D::from_cols(x, to - from, z, from.lerp(to, 0.5)))
}
