//! A Luanti world as plain data.
