//! A server's definitions and media, ready to draw with.

use std::cell::RefCell;
use std::sync::Arc;

use godot::classes::image::Format;
use godot::classes::{ArrayMesh, Image, ImageTexture};
use godot::prelude::*;
use overseer_client::BakedAssets;
use overseer_media::Library;
use overseer_mesh::{Atlas, Baked, BakedDefinitions, Style};
use overseer_world::Node;

use super::canvas_cache::CanvasCache;
use super::geometry::Geometry;
use super::materials::Materials;
use super::resources::{image, texture};

/// Texels in a row of the tile table.
const TABLE_WIDTH: usize = 1024;

/// One connection's assets. Renderers start afresh when they see another.
pub struct Assets {
    pub library: Arc<Library>,
    pub tables: Arc<BakedDefinitions>,
    /// What `sky_state.gdshaderinc` reads. A `SkyRenderer` keeps it up to date.
    pub sky_state: Option<Gd<ImageTexture>>,
    /// Textures, icons and fonts for the HUD and forms.
    pub canvas: RefCell<CanvasCache>,
    /// The terrain shaders' textures, by uniform.
    textures: Vec<(&'static str, Option<Gd<ImageTexture>>)>,
    has_maps: bool,
}

impl Assets {
    pub fn upload(assets: BakedAssets) -> Self {
        let Baked { tables, atlas, .. } = assets.baked;
        let size = (atlas.width as usize, atlas.height as usize);
        let layer = |pixels: &Vec<u8>| texture(image(size, true, Format::RGBA8, pixels));
        let [normals, speculars] = atlas
            .maps
            .each_ref()
            .map(|map| map.as_ref().and_then(layer));
        Self {
            library: assets.library,
            tables: Arc::new(tables),
            sky_state: texture(image((8, 1), false, Format::RGBAF, &[0; 128])),
            canvas: RefCell::default(),
            has_maps: normals.is_some() || speculars.is_some(),
            textures: vec![
                ("atlas", layer(&atlas.pixels)),
                ("tiles", texture(tile_table(&atlas))),
                ("normal_atlas", normals),
                ("specular_atlas", speculars),
            ],
        }
    }

    /// A new pair, so that each user can set its own fog and light on them.
    pub fn materials(&self) -> Materials {
        let mut materials = Materials::untextured(self.has_maps);
        for (uniform, texture) in &self.textures {
            materials.set(uniform, texture);
        }
        materials
    }

    /// A new pair with the ordinary world's fog and reflections.
    pub fn materials_under_sky(&self) -> Materials {
        let mut materials = self.materials();
        materials.set("sky_state", &self.sky_state);
        materials
    }

    /// One node, centred and a unit across. Its surfaces are named `solid` and `blended`.
    pub fn node_mesh(&self, node: Node) -> Option<Gd<ArrayMesh>> {
        let geometry = Geometry::of(self.tables.mesh_node(node, Style::World));
        (!geometry.is_empty()).then(|| geometry.upload(&self.materials()))
    }
}

/// Laid out as `terrain.gdshaderinc` reads it.
fn tile_table(atlas: &Atlas) -> Option<Gd<Image>> {
    let texels = atlas.tiles.iter().flat_map(|tile| {
        let [across, upwards] = tile.wrap.repeats.map(u16::from);
        let wrap = u16::from(tile.wrap.world_span) | across << 8 | upwards << 9;
        let playback = [
            tile.frames as f32,
            tile.frame_seconds,
            tile.last_mipmap as f32,
            wrap.into(),
        ];
        [tile.rect.map(|pixels| pixels as f32), playback]
    });
    let mut bytes: Vec<u8> = texels.flatten().flat_map(f32::to_ne_bytes).collect();
    let rows = (atlas.tiles.len() * 2).div_ceil(TABLE_WIDTH);
    bytes.resize(rows * TABLE_WIDTH * size_of::<[f32; 4]>(), 0);
    image((TABLE_WIDTH, rows), false, Format::RGBAF, &bytes)
}
