//! How Luanti's players and entities look and move, without Godot.
//!
//! [`Appearance::of`] says what an object is made of. A worker thread turns that into an [`EntityMesh`] and a
//! [`MaterialImages`] for each surface, and an [`Animator`] poses it. Everything is in Luanti's axes, and
//! in nodes.

mod animator;
mod appearance;
mod bone_overrides;
mod damage_flash;
mod item;
mod light;
mod material;
mod mesh;
mod nametag;
mod shapes;
mod sprite_sheet;
mod transform;

pub use animator::Animator;
pub use appearance::{Appearance, Shape};
pub use damage_flash::DamageFlash;
pub use item::pictured;
pub use light::light_on;
pub use material::{AnimatedTexture, Frames, MaterialImages, MaterialKey, Tint};
pub use mesh::{EntityMesh, Skeleton};
pub use nametag::Nametag;
pub use sprite_sheet::SpriteAnimator;
pub use transform::{carried_frame, free_frame};
