//! What differs in Godot's Compatibility renderer. The shaders have their own tests for it.

use std::sync::LazyLock;

use godot::classes::RenderingServer;
use godot::prelude::*;

static IS_OPENGL: LazyLock<bool> = LazyLock::new(|| {
    RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility"
});

/// Of a custom attribute of four bytes, it reads only the first.
pub fn reads_packed_attributes() -> bool {
    !*IS_OPENGL
}

/// It adds a light that casts shadows to the others in sRGB, which washes out all that it falls on.
pub fn has_true_shadows() -> bool {
    !*IS_OPENGL
}
