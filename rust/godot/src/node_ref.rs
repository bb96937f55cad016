//! A reference to a node that a script is able to free.

use godot::meta::ClassId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

/// It reads as unset once its node has been freed, where a plain `Gd` would panic.
pub struct NodeRef<T: GodotClass>(Option<Gd<T>>);

impl<T: GodotClass> NodeRef<T> {
    pub fn new(node: Option<Gd<T>>) -> Self {
        Self(node)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        (self.0.as_ref().filter(|node| node.is_instance_valid())).cloned()
    }

    pub fn is_set(&self) -> bool {
        self.get().is_some()
    }
}

impl<T: GodotClass> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: GodotClass> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        Self(self.get())
    }
}

impl<T: GodotClass> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Option::<Gd<T>>::godot_shape()
    }
}

impl<T: GodotClass> Var for NodeRef<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, node: Self::Via) {
        field.0 = node;
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        field.get()
    }

    fn var_pub_set(field: &mut Self, node: Self::PubType) {
        field.0 = node;
    }
}

impl<T: GodotClass> Export for NodeRef<T>
where
    Option<Gd<T>>: Export,
{
    fn as_node_class() -> Option<ClassId> {
        Option::<Gd<T>>::as_node_class()
    }
}
