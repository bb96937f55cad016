//! Forms are worked here as a player works them, on a host whose letters are all alike.

mod answers;
mod fixture;
mod geometry;
mod limits;
mod looks;
mod properties;
mod slots;
