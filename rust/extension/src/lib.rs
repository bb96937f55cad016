//! The Godot node classes. They are thin: the logic is in the crates beneath.

mod assets;
mod axes;
mod entities;
mod geometry;
mod session;
mod terrain;
mod view;
mod workers;

use godot::prelude::*;

#[expect(unsafe_code, reason = "the entry point has to be declared unsafe")]
mod entry {
    use godot::prelude::*;

    struct Overseer;

    // SAFETY: only the main thread touches Godot objects; other threads get plain values.
    #[gdextension]
    unsafe impl ExtensionLibrary for Overseer {}
}

/// An exported reference, unless it is unset or its node has been freed.
fn live<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref()
        .filter(|node| node.is_instance_valid())
        .cloned()
}
