//! A node that is freed with its owner.

use godot::prelude::*;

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
