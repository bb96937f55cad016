//! The minimap: which mode it is in, its picture, and where things lie on it.
//!
//! A place is the world's x and z.

mod modes;
mod node_colours;
mod render;

use glam::{Vec2, Vec3Swizzles};
use overseer_world::{MinimapKind, MinimapMode, World};

pub use self::modes::Modes;
pub use self::node_colours::NodeColours;
pub use self::render::{MinimapImage, MinimapJob};

/// A mode with more pixels a side shows this many.
const MAX_PIXELS: i32 = 512;
/// The most objects marked.
const MAX_MARKERS: usize = 256;

/// What the minimap shows in one frame. A spot on it is from -0.5 to 0.5, across and down.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MinimapWindow {
    centre: Vec2,
    /// The way, on the ground, that a spot's x runs.
    right: Vec2,
    /// In nodes.
    span: f32,
    is_round: bool,
}

impl MinimapWindow {
    /// A round map turns with the player, and a square one has north at its top.
    pub fn new(world: &World, mode: &MinimapMode, is_round: bool) -> Self {
        let yaw = if is_round { world.body.yaw } else { 0.0 };
        Self {
            centre: world.body.position.xz(),
            right: Vec2::from_angle(yaw.to_radians()),
            span: (pixels(mode) * nodes_per_pixel(mode)) as f32,
            is_round,
        }
    }

    /// The place under a spot.
    pub fn place(&self, spot: Vec2) -> Vec2 {
        self.centre + (self.right * spot.x - self.right.perp() * spot.y) * self.span
    }

    /// The way that a direction on the ground runs on the map.
    pub fn bearing(&self, direction: Vec2) -> Vec2 {
        Vec2::new(direction.dot(self.right), -direction.dot(self.right.perp()))
    }

    /// The spots of the other objects that ask to be marked, within the heights that are scanned.
    pub fn markers(&self, world: &World, mode: &MinimapMode) -> Vec<Vec2> {
        let reach = scan_height(mode) as f32 / 2.0;
        let marked = world.objects.iter().filter(|object| {
            object.properties.show_on_minimap && Some(object.id) != world.player_id()
        });
        marked
            .filter_map(|object| Some(world.objects.root(object.id)?.position))
            .filter(|position| (position.y - world.body.position.y).abs() <= reach)
            .map(|position| self.bearing(position.xz() - self.centre) / self.span)
            .filter(|spot| match self.is_round {
                true => spot.length() < 0.5,
                false => spot.abs().max_element() < 0.5,
            })
            .take(MAX_MARKERS)
            .collect()
    }
}

fn pixels(mode: &MinimapMode) -> i32 {
    i32::from(mode.size).clamp(1, MAX_PIXELS)
}

fn nodes_per_pixel(mode: &MinimapMode) -> i32 {
    match mode.kind {
        MinimapKind::Texture => mode.scale.max(1).into(),
        _ => 1,
    }
}

/// In nodes, around the player.
fn scan_height(mode: &MinimapMode) -> i32 {
    match mode.kind {
        MinimapKind::Radar => 32,
        _ => 256,
    }
}
