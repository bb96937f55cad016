//! The headset, and the table that it plans at.

pub mod headset;
pub mod table;
