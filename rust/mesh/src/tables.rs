//! A game's node definitions, baked into what the mesher reads.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, OnceLock};

use overseer_media::Library;
use overseer_world::{
    AlphaMode, Connections, ContentId, DrawType, IGNORE, Node, NodeBox, NodeDef, NodeDefs, Tile,
    UNKNOWN,
};

use crate::liquid::Liquid;
use crate::paint::{Paint, Painter};
use crate::shape::Shape;
use crate::{Atlas, Style, shapes};

/// The cell has faces.
pub(crate) const DRAWN: u8 = 1;
/// Faces against the cell cannot be seen.
pub(crate) const HIDES: u8 = 2;
/// The cell's `param1` is light.
pub(crate) const LIT: u8 = 4;

/// A side without a tile is still drawn, or the node would be a hole in the world.
static NO_TEXTURE: LazyLock<Tile> = LazyLock::new(|| Tile {
    name: "[fill:1x1:#b4b4b4".into(),
    ..Tile::default()
});

type Palette = [[u8; 3]; 256];

/// What [`Tables::bake`] makes.
#[derive(Debug)]
pub struct Baked {
    /// For the mesher.
    pub tables: Tables,
    /// For the shader.
    pub atlas: Atlas,
    /// One line for each thing that will not be drawn as the game means it.
    pub problems: Vec<String>,
}

/// Everything the mesher needs to know about a game's nodes. Share it between threads.
#[derive(Debug)]
pub struct Tables {
    pub(crate) defs: Arc<NodeDefs>,
    /// For every possible id, so that the inner loop needs no bounds check.
    pub(crate) flags: Box<[u8; 1 << 16]>,
    looks: Vec<Option<Box<Look>>>,
}

#[derive(Debug)]
pub(crate) struct Paints {
    pub tiles: [Paint; 6],
    pub special: [Paint; 6],
}

/// Which neighbours a node shows no face to, besides those that hide everything.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Merges {
    Never,
    WithItself,
    With(Liquid),
}

/// What picks one of a node's shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variety {
    Rotation,
    Param2,
    Connections,
    Style,
    /// Its shape is worked out for each cell.
    Flowing,
}

#[derive(Debug)]
pub(crate) struct Look {
    pub paints: Paints,
    pub merges: Merges,
    pub variety: Variety,
    palette: Option<Arc<Palette>>,
    /// Built on first use: most rotations of most nodes are never seen.
    shapes: Box<[OnceLock<Box<Shape>>]>,
}

impl Tables {
    /// Prepares every node and draws its textures, on the current rayon pool.
    pub fn bake(defs: Arc<NodeDefs>, textures: &Library) -> Baked {
        let mut painter = Painter::default();
        let mut problems = Vec::new();
        let mut palettes: HashMap<&str, Option<Arc<Palette>>> = HashMap::from([("", None)]);
        let mut approximated: BTreeMap<String, usize> = BTreeMap::new();
        let mut flags = Box::new([DRAWN | HIDES; 1 << 16]);
        let mut looks: Vec<_> = (0..defs.id_limit()).map(|_| None).collect();
        for (id, def) in defs.iter() {
            flags[usize::from(id)] = flags_of(id, def);
            if def.draw_type == DrawType::Airlike {
                continue;
            }
            if shapes::is_approximated(def.draw_type) {
                *approximated
                    .entry(format!("{:?}", def.draw_type))
                    .or_default() += 1;
            }
            let palette = palettes.entry(&def.palette).or_insert_with(|| {
                read_palette(&def.palette, textures)
                    .map_err(|problem| problems.push(problem))
                    .ok()
            });
            let look = Look::new(def, &defs, palette.clone(), &mut painter);
            looks[usize::from(id)] = Some(Box::new(look));
        }

        let painted = painter.finish(textures);
        let paints = looks.iter_mut().flatten().map(|look| &mut look.paints);
        for paint in paints.flat_map(|paints| paints.tiles.iter_mut().chain(&mut paints.special)) {
            for coat in [&mut paint.base, &mut paint.overlay].into_iter().flatten() {
                coat.texture = painted.first_tiles[coat.texture as usize];
            }
        }
        problems.extend(painted.problems);
        problems.extend(approximated.iter().map(|(draw_type, count)| {
            format!("drawtype {draw_type}: {count} nodes are drawn as their selection boxes")
        }));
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

    /// An id without a definition looks like `unknown`.
    pub(crate) fn look(&self, content: ContentId) -> Option<&Look> {
        let get = |id: ContentId| self.looks.get(usize::from(id))?.as_deref();
        get(content).or_else(|| get(UNKNOWN))
    }
}

impl Look {
    fn new<'a>(
        def: &'a NodeDef,
        defs: &NodeDefs,
        palette: Option<Arc<Palette>>,
        painter: &mut Painter<'a>,
    ) -> Self {
        let cut_out = match def.alpha {
            AlphaMode::Opaque => AlphaMode::Clip,
            other => other,
        };
        let is_rooted = def.draw_type == DrawType::PlantlikeRooted;
        let (alpha, special_alpha) = match is_rooted {
            true => (AlphaMode::Opaque, cut_out),
            false => (def.alpha, def.alpha),
        };
        let paints = Paints {
            tiles: std::array::from_fn(|side| Paint {
                base: painter
                    .coat(&def.tiles[side], alpha)
                    .or_else(|| painter.coat(&NO_TEXTURE, alpha)),
                overlay: painter.coat(&def.overlay_tiles[side], cut_out),
            }),
            special: std::array::from_fn(|slot| Paint {
                base: painter.coat(&def.special_tiles[slot], special_alpha),
                overlay: None,
            }),
        };
        let merges = match def.draw_type {
            DrawType::Liquid | DrawType::FlowingLiquid => Merges::With(Liquid::of(def, defs)),
            DrawType::Glasslike | DrawType::GlasslikeFramed | DrawType::GlasslikeFramedOptional => {
                Merges::WithItself
            }
            _ => Merges::Never,
        };
        let (variety, count) = match (def.draw_type, &def.node_box) {
            (DrawType::FlowingLiquid, _) => (Variety::Flowing, 0),
            (DrawType::Plantlike | DrawType::PlantlikeRooted, _) => (Variety::Style, 2),
            (DrawType::NodeBox, NodeBox::Connected(_)) => (Variety::Connections, 64),
            (DrawType::NodeBox, NodeBox::Leveled(_)) => (Variety::Param2, 256),
            _ => (Variety::Rotation, 24),
        };
        Self {
            paints,
            merges,
            variety,
            palette,
            shapes: (0..count).map(|_| OnceLock::new()).collect(),
        }
    }

    /// `None` for [`Variety::Flowing`].
    pub fn shape(
        &self,
        def: &NodeDef,
        node: Node,
        connections: Connections,
        style: Style,
    ) -> Option<&Shape> {
        let variant = match self.variety {
            Variety::Rotation => def.rotation(node.param2).index(),
            Variety::Param2 => node.param2,
            Variety::Connections => connections.0,
            Variety::Style => style as u8,
            Variety::Flowing => return None,
        };
        let build = || {
            Box::new(shapes::build(
                def,
                &self.paints,
                node.param2,
                connections,
                style,
            ))
        };
        Some(self.shapes[usize::from(variant)].get_or_init(build))
    }

    /// The colour of the coats that have none of their own.
    pub fn tint(&self, def: &NodeDef, param2: u8) -> [u8; 3] {
        match (&self.palette, def.palette_index(param2)) {
            (Some(palette), Some(index)) => palette[usize::from(index)],
            _ => [def.color[0], def.color[1], def.color[2]],
        }
    }
}

fn flags_of(id: ContentId, def: &NodeDef) -> u8 {
    let looks = match def.draw_type {
        _ if id == IGNORE => HIDES,
        DrawType::Airlike => 0,
        DrawType::Normal | DrawType::PlantlikeRooted => DRAWN | HIDES,
        _ => DRAWN,
    };
    looks | if def.stores_light { LIT } else { 0 }
}

/// A palette's pixels are stretched to 256 entries; any left over are white.
fn read_palette(name: &str, textures: &Library) -> Result<Arc<Palette>, String> {
    let image = textures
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
