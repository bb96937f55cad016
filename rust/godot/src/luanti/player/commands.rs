//! What the player's single key presses do.

use overseer_player::Camera;
use overseer_session::Command;
use overseer_translation::tr;
use overseer_world::{InventoryAction, Location, Modes, Slot};

use super::keys::Action;
use overseer_client::Connection;

/// Returns what to tell the player, if anything.
pub fn carry_out(
    action: Action,
    connection: &mut Connection,
    camera: &mut Camera,
    sneaks: bool,
) -> Option<String> {
    let world = &connection.world;
    match action {
        Action::Wield(index) => connection.wield(index),
        Action::WieldBy(step) => {
            let index = (world.wield_index as isize + step)
                .checked_rem_euclid(world.hotbar_len() as isize)?;
            connection.wield(index as usize);
        }
        Action::Drop if world.hp == 0 || world.wielded().is_none() => {}
        Action::Drop => {
            let from = Slot {
                location: Location::Player,
                list: "main".to_owned(),
                index: world.wield_index as u16,
            };
            connection.send(Command::Inventory(InventoryAction::Drop {
                count: sneaks.into(),
                from,
            }));
        }
        Action::Camera => {
            return (!camera.next_mode(world)).then(|| tr!("The game has fixed the camera"));
        }
        Action::Fly => {
            return Some(toggle(connection, &tr!("Fly mode"), "fly", |modes| {
                &mut modes.fly
            }));
        }
        Action::Fast => {
            return Some(toggle(connection, &tr!("Fast mode"), "fast", |modes| {
                &mut modes.fast
            }));
        }
        Action::Noclip => {
            return Some(toggle(connection, &tr!("Noclip mode"), "noclip", |modes| {
                &mut modes.noclip
            }));
        }
        Action::PitchMove => {
            return Some(toggle(connection, &tr!("Pitch move"), "", |modes| {
                &mut modes.pitch_move
            }));
        }
    }
    None
}

fn toggle(
    connection: &mut Connection,
    title: &str,
    privilege: &str,
    switch: fn(&mut Modes) -> &mut bool,
) -> String {
    let world = connection.world_mut();
    let is_allowed = privilege.is_empty() || world.has_privilege(privilege);
    let is_on = switch(&mut world.body.modes);
    *is_on = !*is_on;
    match (*is_on, is_allowed) {
        (false, _) => tr!("{0} off", title),
        (true, true) => tr!("{0} on", title),
        (true, false) => tr!("{0} on, but you lack the privilege “{1}”", title, privilege),
    }
}
