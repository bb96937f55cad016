//! References to nodes that a script is able to free.

use godot::prelude::*;

/// An exported reference, unless it is unset or its node has been freed.
pub fn live<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref()
        .filter(|node| node.is_instance_valid())
        .cloned()
}

/// A node that we made, and that is freed with this value unless something else got there first.
pub struct Owned<T: Inherits<Node>>(Gd<T>);

impl<T: Inherits<Node>> Owned<T> {
    pub fn new(node: Gd<T>) -> Self {
        Self(node)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        self.0.is_instance_valid().then(|| self.0.clone())
    }
}

impl<T: Inherits<Node>> Drop for Owned<T> {
    fn drop(&mut self) {
        if let Some(node) = self.get() {
            node.upcast::<Node>().free();
        }
    }
}
