//! The moment for which a hurt object is drawn with its `damage_texture_modifier`.

use overseer_world::Object;

const SECONDS_A_POINT: f32 = 0.05;

/// Watches one object's health.
#[derive(Debug, Default)]
pub struct DamageFlash {
    hp: u16,
    seconds_left: f32,
}

impl DamageFlash {
    /// Lets time pass, and says whether the modifier applies now.
    pub fn advance(&mut self, object: &Object, seconds: f32) -> bool {
        let damage = std::mem::replace(&mut self.hp, object.hp).saturating_sub(object.hp);
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        if damage > 0 && object.hp > 0 && self.seconds_left == 0.0 {
            let points = f32::from(damage) + if damage > 1 { 1.0 } else { 0.0 };
            self.seconds_left = (points * SECONDS_A_POINT).min(1.0);
        }
        self.seconds_left > 0.0
    }
}
