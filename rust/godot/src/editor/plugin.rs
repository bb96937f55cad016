//! The editor's side of the addon. Godot starts it by itself, so there is nothing to enable.

use godot::classes::class_db::ApiType;
use godot::classes::{ClassDb, EditorExportPlugin, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use super::export::OverseerExportPlugin;

/// Either says that the scene has been edited.
const EDITS: [&str; 2] = ["history_changed", "version_changed"];

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct OverseerEditorPlugin {
    export: Option<Gd<EditorExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for OverseerEditorPlugin {
    fn enter_tree(&mut self) {
        let export = OverseerExportPlugin::new_gd().upcast();
        self.base_mut().add_export_plugin(&export);
        self.export = Some(export);
        let refresh = self.base().callable("refresh_warnings");
        // A hot reload starts the plugin anew, and may have changed what the nodes say.
        refresh.call_deferred(&[]);
        if let Some(mut history) = self.base_mut().get_undo_redo() {
            for signal in EDITS {
                history.connect(signal, &refresh);
            }
        }
    }

    fn exit_tree(&mut self) {
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
    }
}

#[godot_api]
impl OverseerEditorPlugin {
    /// Spares each class a setter for every property that a warning depends on.
    #[func]
    fn refresh_warnings(&self) {
        let mut nodes = Vec::from_iter(EditorInterface::singleton().get_edited_scene_root());
        while let Some(mut node) = nodes.pop() {
            nodes.extend(node.get_children().iter_shared());
            let class = StringName::from(&node.get_class());
            if ClassDb::singleton().class_get_api_type(&class) == ApiType::EXTENSION {
                node.update_configuration_warnings();
            }
        }
    }
}
