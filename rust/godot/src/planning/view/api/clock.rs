//! `OverseerView`'s methods for the fortress's clock.

use godot::prelude::*;
use overseer_channel::{Blocked, ViewState};

use super::OverseerView;

#[godot_api(secondary)]
impl OverseerView {
    /// The fortress's clock, or nothing on a server that does not tell the time. It has `day`, `minute`
    /// (since midnight), `speed` (0 in a pause, and normally 1) and `speeds`, which [method set_speed]
    /// takes. Only the one player of a local world has any.
    #[func]
    fn get_clock(&self) -> VarDictionary {
        let facts = |view: &ViewState| {
            let clock = view.fortress().clock()?;
            let speeds = clock.speeds.iter().map(|&speed| i64::from(speed));
            Some(vdict! {
                "day" => clock.day,
                "minute" => clock.minute,
                "speed" => clock.speed,
                "speeds" => &speeds.collect::<Array<i64>>(),
            })
        };
        self.link().read(facts).unwrap_or_default()
    }

    /// Asks the server for one of the `speeds` of [method get_clock]. It lasts until the view closes
    /// or another player joins.
    #[func]
    fn set_speed(&mut self, speed: i64) -> bool {
        self.act(|view| {
            let speed = u32::try_from(speed).map_err(|_| Blocked::NotOffered)?;
            view.fortress_mut().set_speed(speed)
        })
        .is_some()
    }
}
