//! To be written.

#[derive(Default)]
pub struct Paint;
