//! Drives the client as a server and a player would, on a simulated clock.

#![cfg(test)]

mod camera;
mod catalogue;
mod choices;
mod chunks;
mod clock;
mod drafts;
mod dry_runs;
mod from_mods;
mod large_plans;
mod levels;
mod lifecycle;
mod mutation;
mod nearby;
mod observation;
mod orders;
mod overlays;
mod pages;
mod plans;
mod rig;
mod sheets;
mod tiles;
mod touch;
mod validation;
