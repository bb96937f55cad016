//! Behaviours: RISC-V programs that give an entity its look and its local motion.
//!
//! A [`Guest`] has its own memory and the calls in `behaviours/overseer.h`, and nothing else. There
//! is no call that leads to a file, a network or a scene.

mod calls;
mod guest;
mod program;

pub use calls::{GuestInput, GuestOutput};
pub use guest::{Fault, Guest, INSTRUCTIONS, MEMORY};
pub use program::{MAX_FILE_BYTES, Program};
