//! Packs what Godot would leave out of an export.

use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{ConfigFile, DirAccess, EditorExportPlugin, FileAccess, IEditorExportPlugin};
use godot::prelude::*;

const ADDON: &str = "res://addons/overseer";
/// No game loads these from its pack.
const UNPACKED_FOLDERS: [&str; 4] = ["bin", "examples", "icons", "modpack"];
/// Godot packs the scripts and the manifest itself, by way of `dependencies.tres`.
const UNPACKED_ENDINGS: [&str; 4] = ["gd", "gdextension", "md", "uid"];

/// Behaviours are not resources, so every export needs them added. An export of selected scenes
/// follows only the paths that those name, and so misses what scripts and the library load.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
pub(super) struct OverseerExportPlugin {
    base: Base<EditorExportPlugin>,
}

fn list_files() -> Vec<GString> {
    let (mut folders, mut files) = (vec![GString::from("res://")], Vec::new());
    while let Some(folder) = folders.pop() {
        if FileAccess::file_exists(&folder.path_join(".gdignore")) {
            continue;
        }
        let inside = |names: PackedStringArray| {
            Vec::from_iter(names.as_slice().iter().map(|name| folder.path_join(name)))
        };
        folders.extend(inside(DirAccess::get_directories_at(&folder)));
        files.extend(inside(DirAccess::get_files_at(&folder)));
    }
    files
}

fn is_loaded_by_addon(file: &GString) -> bool {
    let is_in = |folder: &str| file.begins_with(&format!("{ADDON}/{folder}"));
    is_in("")
        && !UNPACKED_FOLDERS
            .iter()
            .any(|folder| is_in(&format!("{folder}/")))
        && !UNPACKED_ENDINGS
            .iter()
            .any(|ending| file.get_extension() == *ending)
}

impl OverseerExportPlugin {
    fn pack(&mut self, file: &GString) {
        (self.base_mut()).add_file(file, &FileAccess::get_file_as_bytes(file), false);
        if file.get_extension() == "import" {
            let mut settings = ConfigFile::new_gd();
            settings.load(file);
            let imported = settings.get_value("deps", "dest_files");
            for path in imported
                .try_to::<VarArray>()
                .unwrap_or_default()
                .iter_shared()
            {
                self.pack(&path.stringify());
            }
        }
    }
}

#[godot_api]
impl IEditorExportPlugin for OverseerExportPlugin {
    fn get_name(&self) -> GString {
        "Overseer".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let Some(preset) = self.base().get_export_preset() else {
            return;
        };
        let is_selective = matches!(
            preset.get_export_filter(),
            ExportFilter::EXPORT_SELECTED_SCENES | ExportFilter::EXPORT_SELECTED_RESOURCES
        );
        for file in list_files() {
            if file.get_extension() == "elf" || (is_selective && is_loaded_by_addon(&file)) {
                self.pack(&file);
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
