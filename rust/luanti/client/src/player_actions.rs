//! What the player's body and hands do to a connection.

use std::rc::Rc;

use glam::IVec3;
use overseer_player::{MoveEvent, PlayerAction};
use overseer_session::Command;
use overseer_world::{Controls, SoundEvent};

use super::Connection;

/// Far more than one frame brings. Without a renderer to take them, later ones are dropped.
const MAX_SOUND_EVENTS: usize = 4096;

impl Connection {
    pub(super) fn move_body(&mut self, controls: Controls) {
        let world = Rc::make_mut(&mut self.world);
        for move_event in self.mover.step(world, self.frame_seconds, controls) {
            if let MoveEvent::Fell { damage } = move_event {
                self.send(Command::Damage(damage));
            }
            if let Some(spec) = move_event.sound(&self.world) {
                self.queue_sound(SoundEvent::local(spec));
            }
        }
    }

    /// Carries out what the player's hands have done. Gives the node whose form should open.
    pub fn carry_out(&mut self, player_action: PlayerAction) -> Option<IVec3> {
        match player_action {
            PlayerAction::Tell(action, target) => {
                let wield_index = self.world.wield_index as u16;
                self.send(Command::Interact {
                    action,
                    target,
                    wield_index,
                });
            }
            PlayerAction::Predict(update) => drop(self.update(update)),
            PlayerAction::OpenForm(position) => return Some(position),
            PlayerAction::Sound(spec) => self.queue_sound(SoundEvent::local(spec)),
            PlayerAction::Particles(event) => self.particles.borrow_mut().push(event),
        }
        None
    }

    /// Wields a slot of the hotbar.
    pub fn wield(&mut self, index: usize) {
        if index != self.world.wield_index && index < self.world.hotbar_len() {
            self.world_mut().wield_index = index;
            self.send(Command::Wield(index as u16));
        }
    }

    pub(super) fn queue_sound(&self, event: SoundEvent) {
        let mut sounds = self.sounds.borrow_mut();
        if sounds.len() < MAX_SOUND_EVENTS {
            sounds.push(event);
        }
    }
}
