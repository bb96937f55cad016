//! One kind of node, baked.

use std::sync::{Arc, OnceLock};

use overseer_world::{AlphaMode, ContentId, DrawType, NodeDef, NodeDefs};

use crate::VertexAttributes;
use crate::shape::Shape;
use crate::shapes::liquid::Liquid;
use crate::shapes::model::Faces;
use crate::shapes::{self, CellContext, VariantKind};
use crate::tile_layers::{FaceTexture, TextureCollector};

pub(crate) type Palette = [[u8; 3]; 256];
type Variants = Box<[OnceLock<Box<Shape>>]>;

/// Which neighbours a node shows no face to, besides those that hide everything.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FaceCulling {
    Never,
    WithItself,
    With(Liquid),
}

impl FaceCulling {
    pub fn with(self, own: ContentId, other: ContentId) -> bool {
        match self {
            Self::Never => false,
            Self::WithItself => own == other,
            Self::With(liquid) => own == other || liquid.includes(other),
        }
    }
}

#[derive(Debug)]
pub(crate) struct BakedNode {
    pub tiles: [FaceTexture; 6],
    /// Luanti draws only the first two.
    pub special: [FaceTexture; 2],
    pub merges: FaceCulling,
    pub variety: VariantKind,
    pub palette: Option<Arc<Palette>>,
    pub model: Option<Faces>,
    /// By style. Built on first use: most variants of most nodes are never seen.
    shapes: [OnceLock<Variants>; 2],
}

impl BakedNode {
    pub fn new<'a>(
        def: &'a NodeDef,
        defs: &NodeDefs,
        collector: &mut TextureCollector<'a>,
    ) -> Self {
        use DrawType as Draw;
        let is_liquid = matches!(def.draw_type, Draw::Liquid | Draw::FlowingLiquid);
        let traits = match is_liquid {
            true => VertexAttributes::LIQUID,
            false => 0,
        } | match def.light_source {
            0 => 0,
            _ => VertexAttributes::GLOWS | VertexAttributes::UNSHADED,
        } | match def.draw_type {
            Draw::Mesh | Draw::Fencelike => VertexAttributes::MODEL,
            _ => 0,
        };
        let is_rooted = def.draw_type == Draw::PlantlikeRooted;
        let waving = match (def.draw_type, def.waving) {
            (Draw::AllFacesOptional, 1..)
            | (Draw::Mesh | Draw::NodeBox | Draw::PlantlikeRooted, 2) => VertexAttributes::RUSTLES,
            (Draw::Plantlike, 1..) | (Draw::Mesh | Draw::NodeBox | Draw::PlantlikeRooted, 1) => {
                VertexAttributes::SWAYS
            }
            (Draw::Mesh | Draw::NodeBox | Draw::Liquid | Draw::FlowingLiquid, 3) => {
                VertexAttributes::BOBS
            }
            _ => 0,
        };
        let is_box = matches!(
            def.draw_type,
            Draw::Normal
                | Draw::Liquid
                | Draw::NodeBox
                | Draw::AllFaces
                | Draw::AllFacesOptional
                | Draw::PlantlikeRooted
        );
        let cut_out = match def.alpha {
            AlphaMode::Opaque => AlphaMode::Clip,
            other => other,
        };
        let is_cube = is_rooted || def.draw_type == Draw::Normal;
        let tiles = std::array::from_fn(|side| FaceTexture {
            // A flowing liquid's tiles are only its picture in an inventory.
            base: (def.draw_type != Draw::FlowingLiquid)
                .then(|| collector.base(&def.tiles[side], def.alpha, is_box)),
            overlay: collector.optional(&def.overlay_tiles[side], cut_out, is_box),
            two_sided: !def.tiles[side].backface_culling && !is_cube,
            traits: traits | if is_rooted { 0 } else { waving },
            is_card: false,
        });
        let uses_special =
            matches!(def.draw_type, Draw::FlowingLiquid | Draw::GlasslikeFramed) || is_rooted;
        let special = std::array::from_fn(|slot| FaceTexture {
            base: uses_special
                .then(|| collector.optional(&def.special_tiles[slot], def.alpha, false))
                .flatten(),
            overlay: None,
            two_sided: !def.special_tiles[slot].backface_culling,
            traits: traits | waving,
            is_card: false,
        });
        Self {
            tiles,
            special,
            merges: match def.draw_type {
                _ if is_liquid => FaceCulling::With(Liquid::of(def, defs)),
                Draw::Glasslike | Draw::GlasslikeFramedOptional => FaceCulling::WithItself,
                _ => FaceCulling::Never,
            },
            variety: VariantKind::of(def),
            palette: None,
            model: None,
            shapes: Default::default(),
        }
    }

    /// The shape for a cell. One that cannot be kept is built in `scratch`.
    #[inline]
    pub fn shape<'a>(&'a self, site: &CellContext, scratch: &'a mut Shape) -> &'a Shape {
        let slots = || (0..self.variety.count()).map(|_| OnceLock::new()).collect();
        let Some(slot) = self.shapes[site.style as usize]
            .get_or_init(slots)
            .get(self.variety.variant(site))
        else {
            scratch.clear();
            shapes::build(scratch, self, site);
            return scratch;
        };
        slot.get_or_init(|| {
            let mut shape = Box::default();
            shapes::build(&mut shape, self, site);
            shape
        })
    }

    /// The colour of the layers that have none of their own.
    #[inline]
    pub fn tint(&self, def: &NodeDef, param2: u8) -> [u8; 3] {
        let picked = self
            .palette
            .as_ref()
            .and_then(|palette| Some(palette[usize::from(def.palette_index(param2)?)]));
        picked.unwrap_or([def.color[0], def.color[1], def.color[2]])
    }
}
