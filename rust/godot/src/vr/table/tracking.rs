//! The head and the controllers, as plain values.

use glam::{Quat, Vec2, Vec3};
use godot::classes::{XrController3D, XrPose, XrPositionalTracker, XrServer};
use godot::prelude::*;
use overseer_vr_table::{ControllerState, RoomPose};

/// The tracker is asked, since the camera's transform may be from before the scale last changed.
pub fn head() -> Option<RoomPose> {
    let tracker = XrServer::singleton().get_tracker("head")?;
    let tracker = tracker.try_cast::<XrPositionalTracker>().ok()?;
    place(tracker.get_pose("default")?)
}

pub fn reading(controller: Gd<XrController3D>) -> ControllerState {
    ControllerState {
        aim: controller.get_pose().and_then(place),
        trigger: controller.get_float("trigger"),
        grip: controller.get_float("grip"),
        stick: Vec2::from_array(controller.get_vector2("primary").to_array()),
        lower: controller.is_button_pressed("ax_button"),
        upper: controller.is_button_pressed("by_button"),
        menu: controller.is_button_pressed("menu_button"),
    }
}

fn place(pose: Gd<XrPose>) -> Option<RoomPose> {
    let Transform3D { basis, origin } = pose.get_adjusted_transform();
    let axes = [basis.col_a(), basis.col_b(), basis.col_c()];
    let [x, y, z] = axes.map(|axis| Vec3::from_array(axis.to_array()));
    let scale = XrServer::singleton().get_world_scale() as f32;
    let place = RoomPose {
        position: Vec3::from_array(origin.to_array()) / scale,
        rotation: Quat::from_rotation_axes(x, y, z).normalize(),
    };
    let is_sound = place.position.is_finite() && place.rotation.is_finite();
    (pose.get_has_tracking_data() && is_sound).then_some(place)
}
