//! `OverseerView`'s methods for blueprints and saved projects.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use godot::tools::GFile;
use overseer_blueprint::{Import, MAX_FILE, MaterialUse, Outcome};
use overseer_channel::{Blocked, OrderEditor, Stamp, Tool, ViewState};
use overseer_translation::tr;
use overseer_world::World;

use super::OverseerView;
use super::dictionaries;

/// Of a blueprint's materials, and of its bill. Each becomes a control on screen.
const MAX_LINES: usize = 256;

#[godot_api(secondary)]
impl OverseerView {
    /// Reads quickfort's CSV or workbook, a Luanti schematic or a WorldEdit file, and chooses the
    /// `blueprint:stamp` tool with it in hand. `section` is one of quickfort's labels, or nothing for
    /// the whole file.
    #[func]
    fn load_blueprint(&mut self, path: GString, section: String) -> bool {
        let load = |view: &mut ViewState| {
            let mut bytes = Vec::new();
            let import = GFile::open(&path, ModeFlags::READ)
                .and_then(|file| file.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes))
                .map_err(|_| tr!("It cannot be read."))
                .and_then(|_| {
                    Import::read(&bytes, Some(&*section).filter(|label| !label.is_empty()))
                })
                .map_err(|cause| about_file(&path, Blocked::Blueprint(cause)))?;
            (view.editor_mut()).set_blueprint(&path.get_file().get_basename().to_string(), import)
        };
        self.act(load).is_some()
    }

    /// Writes the blueprint in hand as it is arranged: as a schematic if the path ends in `.mts`, and
    /// otherwise as quickfort's CSV.
    #[func]
    fn save_blueprint(&mut self, path: GString) -> bool {
        let save = |view: &mut ViewState| {
            let bytes = view.write_blueprint(path.get_extension().to_lower() == "mts");
            let write = |bytes: Vec<u8>| {
                (GFile::open(&path, ModeFlags::WRITE).and_then(|mut file| file.write_all(&bytes)))
                    .map_err(|_| Blocked::Blueprint(tr!("It cannot be written.")))
            };
            bytes.and_then(write).map_err(|why| about_file(&path, why))
        };
        self.act(save).is_some()
    }

    /// Empty without a blueprint in hand. Otherwise its `name`, `size`, `cells`, `flipped`, `times`, the
    /// `sections` of its file, how many things were `left_out`, and `notes` on the first of those.
    /// Each line of its `bill` has the item's `name` and `title`, `needed`, `in_stock` and `missing`.
    ///
    /// Each of its `materials` has `name`, `title`, `count`, and a `state`: `built`, `replaced`,
    /// `lacking` if the game has no such thing, or `unplaceable` if no player could place it. One that
    /// is replaced has the node's name in `stand_in`, and its title in `stand_in_title`. `swapped` says
    /// that [method set_stand_in] chose it.
    #[func]
    fn get_blueprint(&self) -> VarDictionary {
        let world = self.link().world();
        self.link()
            .read(|view| {
                Some(describe_stamp(
                    view.editor().stamp()?,
                    view.editor(),
                    world.as_ref()?,
                ))
            })
            .unwrap_or_default()
    }

    /// Mirrors the blueprint in hand from east to west, and lays it so many `times`, each under the
    /// last. [method set_facing] turns it.
    #[func]
    fn arrange_blueprint(&mut self, flipped: bool, times: i64) -> bool {
        let times = times.clamp(1, u32::MAX.into()) as u32;
        self.act(|view| view.editor_mut().arrange(flipped, times))
            .is_some()
    }

    /// Has a node take the place of one of the `materials` of [method get_blueprint]. It is one of
    /// [method find_nodes], `air` to have the cells dug out, or nothing to have them as drawn.
    #[func]
    fn set_stand_in(&mut self, material: String, node: String) -> bool {
        let node = Some(&*node).filter(|node| !node.is_empty());
        self.act(|view| view.editor_mut().set_stand_in(&material, node))
            .is_some()
    }

    /// Sends the draft to be kept on the server under a name, without being started. It is then in
    /// [method get_plans], where [method act_on_plan] releases it.
    #[func]
    fn save_project(&mut self, name: String) -> bool {
        self.send_draft(|view| view.save_project(&name))
    }
}

impl OverseerView {
    pub(crate) fn flip_blueprint(&mut self) {
        let stamp = self.link().read(|view| {
            let stamp = view
                .editor()
                .stamp()
                .filter(|_| view.editor().tool_id() == Tool::STAMP);
            stamp.map(|stamp| (stamp.arrangement.is_flipped, stamp.arrangement.times))
        });
        if let Some((is_flipped, times)) = stamp {
            self.act(|view| view.editor_mut().arrange(!is_flipped, times));
        }
    }

    /// Takes what the Copy tool has marked in hand.
    pub(super) fn copy_draft(&mut self) -> bool {
        let copy = |view: &mut ViewState| {
            let import = view.copy()?;
            view.editor_mut().set_blueprint(&tr!("Copy"), import)
        };
        self.act(copy).is_some()
    }
}

/// Names the file, if the fault is in it.
fn about_file(path: &GString, why: Blocked) -> Blocked {
    match why {
        Blocked::Blueprint(cause) => Blocked::Blueprint(format!("{}: {cause}", path.get_file())),
        other => other,
    }
}

fn describe_material(material: &MaterialUse, stamp: &Stamp, editor: &OrderEditor) -> VarDictionary {
    let catalogue = editor.catalogue();
    let title = |name: &str| match catalogue.get(name).or_else(|| catalogue.node_of_item(name)) {
        Some(entry) => entry.label().to_owned(),
        None if name.contains(':') || material.is_left_out() => name.into(),
        None => tr!("Any {0}", name),
    };
    let (state, stand_in) = match &material.outcome {
        Outcome::Built => ("built", ""),
        Outcome::Replaced(node) => ("replaced", node.as_str()),
        Outcome::Lacking => ("lacking", ""),
        Outcome::Unplaceable => ("unplaceable", ""),
    };
    vdict! {
        "name" => material.name.as_str(),
        "title" => title(&material.name),
        "count" => material.count,
        "state" => state,
        "stand_in" => stand_in,
        "stand_in_title" => catalogue.get(stand_in).map_or(stand_in, |entry| entry.label()),
        "swapped" => stamp.stand_ins.contains_key(&material.name),
    }
}

fn describe_stamp(stamp: &Stamp, editor: &OrderEditor, world: &World) -> VarDictionary {
    // What takes the usual material shares a line with what names it.
    let mut lines = BTreeMap::<(&str, &str), u32>::new();
    for ((kind, name), count) in &stamp.bill {
        let usual = editor.usual_material(kind).filter(|_| name.is_empty());
        let name = usual.map_or(name, |usual| &usual.name);
        let needed = lines
            .entry((if name.is_empty() { kind } else { "" }, name))
            .or_default();
        *needed = needed.saturating_add(*count);
    }
    let material = |material| describe_material(material, stamp, editor);
    let line = |((kind, name), needed): ((&str, &str), u32)| {
        let stocked = editor
            .materials()
            .iter()
            .find(|material| material.name == name);
        let in_stock = stocked.and_then(|material| material.count()).unwrap_or(0);
        let item = world.items.by_name(name).filter(|_| !name.is_empty());
        vdict! {
            "name" => name,
            "title" => item.map_or_else(|| tr!("Any {0}", kind), |item| dictionaries::title(&item.description, world)),
            "needed" => needed,
            "in_stock" => in_stock,
            "missing" => needed.saturating_sub(in_stock),
        }
    };
    let [low, high] = stamp.bounds.map(Vector3i::from_array);
    vdict! {
        "name" => stamp.name.as_str(),
        "size" => high - low + Vector3i::ONE,
        "cells" => stamp.arranged.len() as i64,
        "flipped" => stamp.arrangement.is_flipped,
        "times" => stamp.arrangement.times,
        "sections" => &dictionaries::texts(&stamp.import.sections),
        "left_out" => stamp.left_out() as i64,
        "notes" => &dictionaries::texts(&stamp.import.notes),
        "materials" => &stamp.resolved.materials.iter().take(MAX_LINES).map(material).collect::<Array<VarDictionary>>(),
        "bill" => &lines.into_iter().take(MAX_LINES).map(line).collect::<Array<VarDictionary>>(),
    }
}
