//! The overseer channel as a state machine.
