//! What is drawn besides the map and its actors: the sky, the light that it gives, and particles.
//!
//! Everything uses Luanti's axes. Colours are sRGB from 0 to 1, except where they say "linear".

mod light;
pub mod particles;
mod random;
pub mod sky;
