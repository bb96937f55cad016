//! A game's node definitions, baked into what the mesher reads.

use std::collections::HashMap;
use std::sync::Arc;

use overseer_media::{Library, Target};
use overseer_world::{AlignStyle, ContentId, DrawType, IGNORE, NodeDef, NodeDefs, UNKNOWN};

use crate::Atlas;
use crate::baked_node::{BakedNode, Palette};
use crate::shapes::model;
use crate::tile_layers::TextureCollector;

/// The cell has faces.
pub(crate) const DRAWN: u8 = 1;
/// Faces against the cell cannot be seen.
pub(crate) const HIDES: u8 = 2;
/// The cell's `param1` is light.
pub(crate) const LIT: u8 = 4;
/// The cell darkens the corners around it. One that is unknown is neither this nor lit.
pub(crate) const DARK: u8 = 8;
/// The cell has faces on all its sides, though they can be seen through.
pub(crate) const FILLS: u8 = 16;
/// The cell is leaves or the like.
pub(crate) const LEAFY: u8 = 32;
/// The cell is a liquid's source, which has no face against another of its kind.
pub(crate) const STILL: u8 = 64;

/// What [`BakedDefinitions::bake`] makes.
#[derive(Debug)]
pub struct Baked {
    /// For the mesher.
    pub tables: BakedDefinitions,
    /// For the shader.
    pub atlas: Atlas,
    /// One line for each thing that will not be drawn as the game means it.
    pub problems: Vec<String>,
}

/// Everything the mesher needs to know about a game's nodes. Share it between threads.
#[derive(Debug)]
pub struct BakedDefinitions {
    pub(crate) defs: Arc<NodeDefs>,
    /// For every possible id, so that the inner loop needs no bounds check.
    pub(crate) flags: Box<[u8; 1 << 16]>,
    looks: Vec<Option<Box<BakedNode>>>,
}

impl BakedDefinitions {
    /// Prepares every node, with its models and textures, on the current rayon pool.
    pub fn bake(defs: Arc<NodeDefs>, library: &Library) -> Baked {
        let defs = with_overrides(defs, library);
        let mut collector = TextureCollector::default();
        let mut problems = Vec::new();
        let (mut palettes, mut models) = (HashMap::new(), HashMap::new());
        let mut flags = Box::new([flags_of(UNKNOWN, defs.get(UNKNOWN)); 1 << 16]);
        let mut looks: Vec<_> = (0..defs.id_limit()).map(|_| None).collect();
        for (id, def) in defs.iter() {
            flags[usize::from(id)] = flags_of(id, def);
            if def.draw_type == DrawType::Airlike {
                continue;
            }
            let mut look = BakedNode::new(def, &defs, &mut collector);
            if def.palette_index(0).is_some() && !def.palette.is_empty() {
                let read = || {
                    read_palette(&def.palette, library)
                        .map_err(|line| problems.push(line))
                        .ok()
                };
                look.palette = palettes.entry(&def.palette).or_insert_with(read).clone();
            }
            if def.draw_type == DrawType::Mesh {
                let load = || {
                    model::load(&def.mesh, library)
                        .map_err(|line| problems.push(line))
                        .ok()
                };
                look.model = models.entry(&def.mesh).or_insert_with(load).clone();
            }
            looks[usize::from(id)] = Some(Box::new(look));
        }

        let painted = collector.finish(library);
        for look in looks.iter_mut().flatten() {
            for paint in look.tiles.iter_mut().chain(&mut look.special) {
                for layer in [&mut paint.base, &mut paint.overlay].into_iter().flatten() {
                    layer.tile = painted.first_tiles[usize::from(layer.tile)];
                }
            }
        }
        problems.extend(painted.problems);
        Baked {
            tables: Self { defs, flags, looks },
            atlas: painted.atlas,
            problems,
        }
    }

    /// The definitions that these tables were baked from.
    pub fn defs(&self) -> &NodeDefs {
        &self.defs
    }

    /// Whether this kind of node has faces.
    pub fn draws(&self, content: ContentId) -> bool {
        self.flags[usize::from(content)] & DRAWN != 0
    }

    /// An id without a definition looks like `unknown`.
    #[inline]
    pub(crate) fn look(&self, content: ContentId) -> Option<&BakedNode> {
        let get = |id: ContentId| self.looks.get(usize::from(id))?.as_deref();
        get(content).or_else(|| get(UNKNOWN))
    }
}

/// Whether a node of the kind `own` could have a face against one of the kind `other`.
pub fn shows_face(defs: &NodeDefs, own: ContentId, other: ContentId) -> bool {
    let flags = |id| flags_of(id, defs.get(id));
    let is_lake = own == other && flags(own) & STILL != 0;
    !is_lake && flags(other) & HIDES == 0 && flags(own) & DRAWN != 0
}

fn flags_of(id: ContentId, def: &NodeDef) -> u8 {
    use DrawType as Draw;
    let light = if def.stores_light { LIT } else { DARK };
    match def.draw_type {
        _ if id == IGNORE => HIDES,
        Draw::Airlike => light,
        Draw::Normal | Draw::PlantlikeRooted => DRAWN | HIDES | DARK,
        Draw::AllFacesOptional => DRAWN | FILLS | LEAFY | light,
        Draw::Liquid => DRAWN | FILLS | STILL | light,
        Draw::Glasslike
        | Draw::GlasslikeFramed
        | Draw::GlasslikeFramedOptional
        | Draw::AllFaces => DRAWN | FILLS | light,
        _ => DRAWN | light,
    }
}

/// The definitions with the tiles that the texture packs' `override.txt` files replace.
fn with_overrides(defs: Arc<NodeDefs>, library: &Library) -> Arc<NodeDefs> {
    if library.overrides().is_empty() {
        return defs;
    }
    let mut changed: HashMap<_, _> = defs.iter().map(|(id, def)| (id, def.clone())).collect();
    for rule in library.overrides() {
        let Some(def) = defs.id_of(&rule.name).and_then(|id| changed.get_mut(&id)) else {
            continue;
        };
        for &target in &rule.targets {
            let tile = match target {
                Target::Tile(side) => &mut def.tiles[side],
                Target::Overlay(side) => &mut def.overlay_tiles[side],
                Target::Special(slot) => &mut def.special_tiles[slot],
                Target::Inventory | Target::Wield => continue,
            };
            tile.name = rule.texture.as_str().into();
            if let Some(scale) = rule.world_scale {
                (tile.align_style, tile.scale) = (AlignStyle::World, scale);
            }
        }
    }
    Arc::new(NodeDefs::new(changed))
}

/// A palette's pixels are stretched to 256 entries; any left over are white.
fn read_palette(name: &str, library: &Library) -> Result<Arc<Palette>, String> {
    let image = library
        .render(name)
        .map_err(|error| format!("palette {name:?}: {error}"))?;
    let pixels: Vec<_> = image.pixels().take(256).collect();
    let stretch = 256 / pixels.len().max(1);
    Ok(Arc::new(std::array::from_fn(|index| {
        pixels
            .get(index / stretch)
            .map_or([u8::MAX; 3], |pixel| [pixel[0], pixel[1], pixel[2]])
    })))
}
