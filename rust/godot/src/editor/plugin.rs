//! The editor's side of the addon. Godot starts it by itself, so there is nothing to enable.

use godot::classes::class_db::ApiType;
use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{
    ClassDb, DirAccess, EditorExportPlugin, EditorInterface, EditorPlugin, FileAccess,
    IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::frame::resources::SHADERS;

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

/// Packs what Godot would leave out: behaviours, which are not resources, and the shaders, which no
/// scene names.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
struct OverseerExportPlugin {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for OverseerExportPlugin {
    fn get_name(&self) -> GString {
        "Overseer".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let filter = self
            .base()
            .get_export_preset()
            .map(|preset| preset.get_export_filter());
        let exports_all = filter == Some(ExportFilter::EXPORT_ALL_RESOURCES);
        let is_shader = |file: &GString| {
            file.begins_with(SHADERS) && file.get_extension().begins_with("gdshader")
        };
        let mut folders = vec![GString::from("res://")];
        while let Some(folder) = folders.pop() {
            if FileAccess::file_exists(&folder.path_join(".gdignore")) {
                continue;
            }
            let inside = |names: PackedStringArray| {
                Vec::from_iter(names.as_slice().iter().map(|name| folder.path_join(name)))
            };
            folders.extend(inside(DirAccess::get_directories_at(&folder)));
            for file in inside(DirAccess::get_files_at(&folder)) {
                if file.get_extension() == "elf" || (is_shader(&file) && !exports_all) {
                    (self.base_mut()).add_file(&file, &FileAccess::get_file_as_bytes(&file), false);
                }
            }
        }
    }

    // Godot requires these three, and calls them only for a plugin that customises.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
