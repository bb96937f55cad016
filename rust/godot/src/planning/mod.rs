//! The planning view and its cameras.

pub mod operator_rig;
pub mod view;
