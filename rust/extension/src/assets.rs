//! A server's definitions and media, ready to draw with.

use std::sync::Arc;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Shader, ShaderMaterial};
use godot::prelude::*;
use overseer_media::Library;
use overseer_mesh::{Atlas, Baked, Tables};
use overseer_session::Media;
use overseer_world::NodeDefs;

const SHADERS: &str = "res://addons/overseer/shaders";
/// Texels in a row of the tile table.
const TABLE_WIDTH: usize = 1024;

/// The slow half of loading, which a worker thread does.
pub struct Prepared {
    library: Arc<Library>,
    pub baked: Baked,
}

impl Prepared {
    pub fn new(defs: Arc<NodeDefs>, media: Media) -> Self {
        let library = Arc::new(Library::new(media, &[]));
        let baked = Tables::bake(defs, &library);
        library.trim();
        Self { library, baked }
    }
}

/// One connection's assets. Renderers start afresh when they see another.
pub struct Assets {
    pub library: Arc<Library>,
    pub tables: Arc<Tables>,
    atlas: Option<Gd<ImageTexture>>,
    tiles: Option<Gd<ImageTexture>>,
}

/// What a terrain mesh is drawn with.
pub struct Materials {
    pub solid: Gd<ShaderMaterial>,
    pub blended: Gd<ShaderMaterial>,
}

impl Assets {
    pub fn upload(prepared: Prepared) -> Self {
        let Baked { tables, atlas, .. } = prepared.baked;
        let size = (atlas.width as usize, atlas.height as usize);
        Self {
            library: prepared.library,
            tables: Arc::new(tables),
            atlas: texture(image(size, true, Format::RGBA8, &atlas.pixels)),
            tiles: texture(tile_table(&atlas)),
        }
    }

    /// A new pair, so that a view can set its own fog on them.
    pub fn materials(&self) -> Materials {
        let [solid, blended] = ["terrain_solid", "terrain_blend"].map(|name| {
            let mut material = material(name);
            material.set_shader_parameter("atlas", &self.atlas.to_variant());
            material.set_shader_parameter("tiles", &self.tiles.to_variant());
            material
        });
        Materials { solid, blended }
    }
}

/// A material with one of the addon's shaders.
pub fn material(shader: &str) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    match try_load::<Shader>(&format!("{SHADERS}/{shader}.gdshader")) {
        Ok(shader) => material.set_shader(&shader),
        Err(error) => godot_error!("The addon's shaders must be in {SHADERS}: {error}"),
    }
    material
}

pub fn image(
    (width, height): (usize, usize),
    mipmaps: bool,
    format: Format,
    bytes: &[u8],
) -> Option<Gd<Image>> {
    Image::create_from_data(width as i32, height as i32, mipmaps, format, &bytes.into())
}

pub fn texture(image: Option<Gd<Image>>) -> Option<Gd<ImageTexture>> {
    ImageTexture::create_from_image(&image?)
}

/// Laid out as `terrain.gdshaderinc` reads it.
fn tile_table(atlas: &Atlas) -> Option<Gd<Image>> {
    let texels = atlas.tiles.iter().flat_map(|tile| {
        let playback = [
            tile.frames as f32,
            tile.frame_seconds,
            tile.last_mipmap as f32,
            0.0,
        ];
        [tile.rect.map(|pixels| pixels as f32), playback]
    });
    let mut bytes: Vec<u8> = texels.flatten().flat_map(f32::to_ne_bytes).collect();
    let rows = (atlas.tiles.len() * 2).div_ceil(TABLE_WIDTH);
    bytes.resize(rows * TABLE_WIDTH * size_of::<[f32; 4]>(), 0);
    image((TABLE_WIDTH, rows), false, Format::RGBAF, &bytes)
}
