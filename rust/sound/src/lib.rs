//! Which sounds play, and how loud.
