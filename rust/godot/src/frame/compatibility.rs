//! What differs in Godot's Compatibility renderer. The shaders have their own tests for it.

use std::sync::LazyLock;

use godot::classes::RenderingServer;
use godot::prelude::*;

static IS_OPENGL: LazyLock<bool> = LazyLock::new(|| {
    RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility"
});

/// The Compatibility renderer does not: it reads only the first byte of a custom attribute.
pub fn reads_packed_attributes() -> bool {
    !*IS_OPENGL
}

/// It adds a light that casts shadows to the others in sRGB, which washes out all that it falls on.
pub fn has_true_shadows() -> bool {
    !*IS_OPENGL
}
