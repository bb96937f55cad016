//! Files in, cells out, and back.

#![cfg(test)]

mod bad_files;
mod materials;
mod quickfort;
mod schematics;
mod shipped;
mod support;
mod turning;
mod worldedit;
