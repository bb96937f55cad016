//! The player while a `CavalierView` shows.

use glam::{Quat, Vec3};
use overseer_cavalier::{FIELD_OF_VIEW, Pointer, looks_back, steer};
use overseer_player::{Aim, CameraFrame, Interactor};
use overseer_world::Controls;

use super::LuantiPlayerController;
use crate::luanti::session::GoannaSession;
use overseer_client::Connection;

#[derive(Default)]
pub struct CavalierMode {
    aim: Aim,
    /// What the body faces while it works.
    point: Vec3,
    seconds: f64,
}

impl CavalierMode {
    /// Asks for the land all around, and gives what the hands are at.
    pub fn step(&mut self, connection: &mut Connection, shot: &mut CameraFrame) -> Aim {
        self.seconds += f64::from(connection.frame_seconds);
        connection.field_of_view = FIELD_OF_VIEW;
        connection.looks_back = looks_back(self.seconds);
        // Sounds are heard at this camera, and what is east is on the right of the screen.
        (shot.position, shot.rotation) = (connection.world.body.eye(), Quat::IDENTITY);
        self.aim
    }
}

impl LuantiPlayerController {
    /// Needed in every frame. The outer `None` goes back to the player's own camera.
    pub(crate) fn point_from_above(&mut self, pointer: Option<Option<&Pointer>>) {
        let Some(pointer) = pointer else {
            self.above = None;
            return;
        };
        let above = self.above.get_or_insert_default();
        above.aim = pointer.map(|pointer| pointer.aim).unwrap_or_default();
        above.point = pointer.map_or(above.point, |pointer| pointer.point);
    }

    pub(crate) fn shown_hands(&self) -> Option<&Interactor> {
        self.shows_hands.then_some(&self.state.interactor)
    }

    pub(crate) fn sees_objects(&self) -> bool {
        self.state.interactor.sees_objects()
    }

    /// What is pressed, relative to the body. Seen from above, this also turns the body.
    pub(super) fn controls(&self, session: &mut GoannaSession, seconds: f32) -> Controls {
        let pressed = self.state.keys.controls();
        match self.above.as_ref().zip(session.connection.as_mut()) {
            Some((above, connection)) => {
                steer(connection.world_mut(), pressed, above.point, seconds)
            }
            None => pressed,
        }
    }
}
