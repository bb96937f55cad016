//! Which cell of its sprite sheet an object shows.

use glam::{IVec2, Vec3, Vec4};
use overseer_world::{Object, Sprite, Visual};

/// Past this sine, a sprite is seen from above or below.
const STEEP: f32 = 0.75;

/// Plays an object's sprite animation.
#[derive(Debug, Default)]
pub struct SpriteAnimator {
    sprite: Option<Sprite>,
    seconds: f32,
}

impl SpriteAnimator {
    /// Lets time pass, and gives the cell's corner and size in texture coordinates. `sight` leads
    /// from the camera to the object.
    pub fn advance(&mut self, object: &Object, seconds: f32, sight: Vec3) -> Vec4 {
        self.seconds += seconds;
        if self.sprite != object.sprite {
            (self.sprite, self.seconds) = (object.sprite, 0.0);
        }
        let mut cell = object.properties.initial_sprite;
        if let Some(sprite) = self.sprite {
            cell = sprite.start;
            let length = f32::from(sprite.frames) * sprite.frame_length;
            if length > 0.0 {
                self.seconds %= length;
                cell.y += (self.seconds / sprite.frame_length) as i32;
            }
            if sprite.by_view_angle && object.properties.visual == Visual::Sprite {
                cell.x += column(sight.normalize_or_zero(), object.rotation.y);
            }
        }
        // A negative count mirrors the sheet.
        let grid = object.properties.sprite_grid;
        let grid = IVec2::select(grid.cmpeq(IVec2::ZERO), IVec2::ONE, grid);
        let size = grid.as_vec2().recip();
        (cell.as_vec2() * size).extend(size.x).extend(size.y)
    }
}

fn column(sight: Vec3, yaw: f32) -> i32 {
    match sight.y {
        rise if rise > STEEP => 5,
        rise if rise < -STEEP => 4,
        _ => {
            let degrees = sight.z.atan2(sight.x).to_degrees() - yaw;
            ((degrees / 90.0).round().rem_euclid(4.0) as i32 + 2) % 4
        }
    }
}
