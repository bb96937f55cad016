//! Drives the planner as a server and a player would, on a simulated clock.

#![cfg(test)]

mod camera;
mod choices;
mod chunks;
mod levels;
mod lifecycle;
mod mutation;
mod observation;
mod orders;
mod overlays;
mod pages;
mod plans;
mod rig;
mod schemes;
mod tiles;
mod touch;
mod validation;
