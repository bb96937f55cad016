//! The Godot node classes.
