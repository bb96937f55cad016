//! The modules of the Godot crate import each other in no circle. Cargo sees to that between crates.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// These folders only group modules.
const GROUPS: [&str; 6] = ["frame", "luanti", "planning", "presence", "render", "vr"];

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The module that a path within the crate begins in.
fn module_of<'a>(mut path: impl Iterator<Item = &'a str>) -> String {
    match path.next().unwrap_or_default() {
        group if GROUPS.contains(&group) => format!("{group}::{}", path.next().unwrap_or_default()),
        module => module.to_owned(),
    }
}

fn read_imports(source: &Path) -> Imports {
    let mut imports = Imports::new();
    for file in WalkDir::new(source)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let path = file.path().strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let mut text = std::fs::read_to_string(file.path()).unwrap();
        if let [group, _] | [group, _, "mod"] = parts[..]
            && GROUPS.contains(&group)
        {
            text = text.replace("\nuse super::", &format!("crate::{group}::"));
        }
        let module = module_of(parts.into_iter());
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let used = (text.split("crate::").skip(1))
            .map(|rest| module_of(rest.split(is_separator).filter(|word| !word.is_empty())));
        imports
            .entry(module.clone())
            .or_default()
            .extend(used.filter(|other| *other != module));
    }
    imports
}

/// Takes away the modules that import nothing, until only circles and their importers are left.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let left: BTreeSet<_> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
        if imports.len() == left.len() {
            return imports.into_keys().collect();
        }
    }
}

#[test]
fn the_godot_crate_has_no_import_circle() {
    let mut imports = read_imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../godot/src"));
    assert_eq!(in_circles(imports.clone()), [] as [String; 0]);

    imports
        .get_mut("frame::assets")
        .unwrap()
        .insert("luanti::session".into());
    assert!(in_circles(imports).contains(&"frame::context".into()));
}
