//! The connection to a Luanti server.
