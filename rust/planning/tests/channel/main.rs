//! Drives the planner as a server and a player would, on a simulated clock.

#![cfg(test)]

mod camera;
mod chunks;
mod levels;
mod lifecycle;
mod mutation;
mod observation;
mod orders;
mod rig;
mod validation;
