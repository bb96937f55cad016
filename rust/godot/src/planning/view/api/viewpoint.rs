//! `OverseerView`'s methods for coming back to a place.

use godot::prelude::*;
use overseer_channel::Pos;

use super::OverseerView;

#[godot_api(secondary)]
impl OverseerView {
    /// [method get_focus], and as `w` the zoom: how many nodes show from bottom to top.
    #[func]
    fn get_viewpoint(&self) -> Vector4 {
        let focus = self.get_focus();
        let height = self.link().read(|view| view.camera().height());
        Vector4::new(focus.x, focus.y, focus.z, height)
    }

    /// Jumps to what [method get_viewpoint] gave, or to the nearest to that in the claim.
    #[func]
    fn set_viewpoint(&mut self, viewpoint: Vector4) {
        if !viewpoint.is_finite() {
            return godot_warn!("A viewpoint must be finite, not {viewpoint}.");
        }
        // The view's first step aside from the panels must not come after this.
        self.navigate(|navigation| navigation.avoid_panels());
        self.move_camera(|camera| {
            camera.set_height(viewpoint.w);
            camera.jump((viewpoint.x, viewpoint.z), Pos::node_at(viewpoint.y));
        });
    }

    /// The level that [method recentre] goes to.
    #[func]
    fn get_body_level(&self) -> i32 {
        self.link().read(|view| view.camera().body_level())
    }

    /// Text that tells this player's fortress from their others. It stays when the
    /// fortress is renamed or its server moves. Empty until [method is_ready].
    #[func]
    fn get_fortress_key(&self) -> String {
        let player = self.link().player_name();
        self.link().read(|view| {
            let corner = view.claim().max;
            let key = &view.fortress().info().key;
            format!("{player} {} {} {} {key}", corner.x, corner.y, corner.z)
        })
    }
}
