//! The Godot node classes. They are thin: the logic is in the crates beneath.
//!
//! They work from notifications, not from `ready` and `process`, because a script attached to one
//! would replace those. A notification can arrive during any call on the node or its children, so
//! such calls are made under `base_mut`.

mod actions;
mod axes;
mod editor;
mod frame;
mod luanti;
mod node_ref;
mod owned;
mod planning;
mod presence;
mod render;
mod script_enum;
mod vr;

fn translate(message: &str) -> String {
    use godot::obj::Singleton;
    let server = godot::classes::TranslationServer::singleton();
    server.translate(message).to_string()
}

fn register_enums() {
    script_enum::register::<luanti::session::ConnectionState>();
    script_enum::register::<overseer_local_server::world::Modpack>();
    script_enum::register::<planning::view::ProjectionType>();
    script_enum::register::<presence::EntityClass>();
    script_enum::register::<presence::EntityFlags>();
    script_enum::register::<vr::headset::HandSide>();
}

#[expect(unsafe_code, reason = "the entry point has to be declared unsafe")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Overseer;

    // SAFETY: only the main thread touches Godot objects; other threads get plain values.
    #[gdextension]
    unsafe impl ExtensionLibrary for Overseer {
        fn on_stage_init(stage: InitStage) {
            crate::vr::headset::startup::on_stage(stage);
            if stage == InitStage::Scene {
                crate::register_enums();
                overseer_translation::set_translator(crate::translate);
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            // The scene is gone by now, and the audio server is not.
            if stage == InitStage::Scene {
                crate::render::sound::await_mixer();
            }
        }
    }
}
