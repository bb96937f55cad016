//! The XR nodes, which exist only while a session runs.

use godot::classes::display_server::VSyncMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{
    DisplayServer, Engine, SubViewport, World3D, XrCamera3D, XrController3D, XrOrigin3D,
};
use godot::prelude::*;

/// Each controller's node name and tracker, left then right.
const HANDS: [(&str, &str); 2] = [("LeftHand", "left_hand"), ("RightHand", "right_hand")];

pub struct Nodes {
    pub viewport: Gd<SubViewport>,
    pub origin: Gd<XrOrigin3D>,
    pub camera: Gd<XrCamera3D>,
    pub controllers: [Gd<XrController3D>; 2],
    desktop_vsync: VSyncMode,
    desktop_frame_limit: i32,
}

impl Nodes {
    /// The viewport is not yet in the tree.
    pub fn new() -> Self {
        let mut viewport = SubViewport::new_alloc();
        viewport.set_name("XRViewport");
        viewport.set_world_3d(&World3D::new_gd());
        viewport.set_update_mode(UpdateMode::ALWAYS);
        viewport.set_use_xr(true);
        let mut origin = XrOrigin3D::new_alloc();
        origin.set_name("XROrigin3D");
        viewport.add_child(&origin);
        let mut camera = XrCamera3D::new_alloc();
        camera.set_name("XRCamera3D");
        origin.add_child(&camera);
        let controllers = HANDS.map(|(name, tracker)| {
            let mut controller = XrController3D::new_alloc();
            controller.set_name(name);
            controller.set_tracker(tracker);
            controller.set_pose_name("aim");
            controller.set_show_when_tracked(true);
            origin.add_child(&controller);
            controller
        });

        // The runtime paces the frames, and the desktop's limits would hold them back.
        let mut display = DisplayServer::singleton();
        let desktop_vsync = display.window_get_vsync_mode();
        display.window_set_vsync_mode(VSyncMode::DISABLED);
        let desktop_frame_limit = Engine::singleton().get_max_fps();
        Engine::singleton().set_max_fps(0);
        Self {
            viewport,
            origin,
            camera,
            controllers,
            desktop_vsync,
            desktop_frame_limit,
        }
    }

    /// Gives the frames back to the desktop. The nodes are freed at the end of this one.
    pub fn remove(mut self) {
        DisplayServer::singleton().window_set_vsync_mode(self.desktop_vsync);
        Engine::singleton().set_max_fps(self.desktop_frame_limit);
        if self.viewport.is_instance_valid() {
            self.viewport.set_update_mode(UpdateMode::DISABLED);
            self.viewport.queue_free();
        }
    }
}
