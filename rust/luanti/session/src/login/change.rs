//! Changing the password during play: the old one is proved again, and then the new one is set.

use super::{Output, enrol, prove, respond};
use crate::auth::SrpHandshake;
use crate::decode::Packet;
use crate::{Event, Failure, Password};

/// The player's account on the server.
#[derive(Default)]
pub(super) struct Account {
    /// Whether it is from before SRP.
    pub is_legacy: bool,
    /// The proof of the old password, and the new one, while the server has not answered.
    change: Option<(SrpHandshake, Password)>,
}

impl Account {
    pub fn change_password(&mut self, name: &str, old: &Password, new: Password, out: &mut Output) {
        if self.change.is_some() {
            out.problem("a change of password was asked for during another".to_owned());
        } else {
            self.change = Some((prove(name, old, self.is_legacy, out), new));
        }
    }

    /// Gives back a packet that has nothing to do with a change.
    pub fn handle(
        &mut self,
        name: &str,
        packet: Packet,
        out: &mut Output,
    ) -> Result<Option<Packet>, Failure> {
        match (&self.change, packet) {
            (Some((proof, _)), Packet::Challenge { salt, server_key }) => {
                respond(proof, &salt, &server_key, out)?;
            }
            (Some((_, new)), Packet::Sudo(is_granted)) => {
                if is_granted {
                    enrol(name, new, out);
                    self.is_legacy = false;
                }
                self.change = None;
                out.events.push(Event::PasswordAnswered(is_granted));
            }
            (_, packet) => return Ok(Some(packet)),
        }
        Ok(None)
    }
}
