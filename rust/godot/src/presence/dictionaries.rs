//! The fabric's values, to and from scripts.

use glam::{DVec3, Vec3};
use godot::prelude::*;
use overseer_presence::{Client, Entity, Hand, Intent, Payload, Presence, flags};

use crate::axes;

/// As a share of the colour wheel. It keeps the hues of any few operators far apart.
const HUE_STEP: f64 = 0.382;

pub fn colour(owner: u16) -> Color {
    Color::from_hsv((0.12 + f64::from(owner) * HUE_STEP).fract(), 0.62, 1.0)
}

/// A position that a script has given in the server's coordinates.
pub fn place(position: Vector3) -> DVec3 {
    Vec3::from_array(position.to_array()).as_dvec3()
}

pub fn position(place: DVec3) -> Vector3 {
    axes::unchanged(place.as_vec3())
}

pub fn entity(entity: &Entity, client: &Client) -> VarDictionary {
    let head = entity.head;
    let mut facts = vdict! {
        "id" => entity.id,
        "class" => head.class,
        "owner" => head.owner,
        "name" => client.names().get(&head.owner).map_or("", String::as_str),
        "colour" => colour(head.owner),
        "flags" => head.flags,
        "position" => position(entity.position),
        "velocity" => position(entity.velocity),
    };
    match entity.body {
        Payload::Jellyfish(status) => {
            facts.set(
                "intent",
                Intent::NAMES
                    .get(usize::from(status.intent))
                    .copied()
                    .unwrap_or_default(),
            );
            facts.set("operator", status.operator);
            facts.set("doing", status.doing());
            facts.set("replans", status.replans);
            facts.set("arrived", head.has(flags::ARRIVED));
            facts.set("stuck", head.has(flags::STUCK));
        }
        Payload::Operator(presence) => {
            let hand =
                |hand: Hand| position(presence.head + (hand.offset * presence.size).as_dvec3());
            let or_null =
                |point: Option<Vector3>| point.map_or_else(Variant::nil, |it| it.to_variant());
            facts.set("facing", axes::unchanged(presence.facing * Vec3::Z));
            facts.set("focus", position(presence.focus()));
            facts.set("size", presence.size);
            facts.set("left_hand", &or_null(presence.hands[0].map(hand)));
            facts.set("right_hand", &or_null(presence.hands[1].map(hand)));
            facts.set("pointer", &or_null(presence.pointer.map(position)));
        }
    }
    facts
}

/// `None` unless a zone would take it. See `FabricClient::set_presence`.
pub fn presence(pose: &VarDictionary) -> Option<Presence> {
    fn part<T: FromGodot>(pose: &VarDictionary, key: &str) -> Option<T> {
        pose.get(key)?.try_to_relaxed().ok()
    }
    let is_sound = |pose: &Transform3D| pose.is_finite() && pose.basis.determinant() > 0.0;
    let facing = |pose: Transform3D| {
        axes::rotation_from_godot(pose.basis.orthonormalized().get_quaternion())
    };
    let head = part(pose, "head").filter(is_sound)?;
    let size = part(pose, "size").unwrap_or(1.0);
    let hand = |key| {
        let hand = part(pose, key).filter(is_sound)?;
        Some(Hand {
            offset: axes::from_godot(hand.origin - head.origin) / size,
            facing: facing(hand),
        })
    };
    let presence = Presence {
        head: axes::from_godot(head.origin).as_dvec3(),
        facing: facing(head),
        size,
        hands: ["left_hand", "right_hand"].map(hand),
        pointer: part(pose, "pointer").map(|point| axes::from_godot(point).as_dvec3()),
        middle: axes::from_godot(part(pose, "middle").unwrap_or(head.origin) - head.origin),
        is_embodied: part(pose, "embodied").unwrap_or(false),
    };
    presence.is_sound().then_some(presence)
}
