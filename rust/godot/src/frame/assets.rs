//! A server's definitions and media, ready to draw with.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::{ArrayMesh, Image, ImageTexture, Shader, ShaderMaterial};
use godot::prelude::*;
use overseer_media::Library;
use overseer_mesh::{Atlas, Baked, Style, Tables};
use overseer_session::Media;
use overseer_world::{Node, NodeDefs};

use crate::frame::canvas::CanvasCache;
use crate::frame::geometry::Geometry;

const SHADERS: &str = "res://addons/overseer/shaders";
/// Texels in a row of the tile table.
const TABLE_WIDTH: usize = 1024;

/// The slow half of loading, which a worker thread does.
pub struct BakedAssets {
    library: Arc<Library>,
    pub baked: Baked,
}

impl BakedAssets {
    pub fn new(defs: Arc<NodeDefs>, media: Media, texture_packs: &[PathBuf]) -> Self {
        Self::from_library(defs, Arc::new(Library::new(media, texture_packs)))
    }

    pub fn from_library(defs: Arc<NodeDefs>, library: Arc<Library>) -> Self {
        let mut baked = Tables::bake(defs, &library);
        baked
            .problems
            .extend(library.pack_errors().iter().map(ToString::to_string));
        library.trim();
        Self { library, baked }
    }
}

/// One connection's assets. Renderers start afresh when they see another.
pub struct Assets {
    pub library: Arc<Library>,
    pub tables: Arc<Tables>,
    /// What `sky_state.gdshaderinc` reads. A `SkyRenderer` keeps it up to date.
    pub sky_state: Option<Gd<ImageTexture>>,
    /// Textures, icons and fonts for the HUD and forms.
    pub paint: RefCell<CanvasCache>,
    /// The terrain shaders' textures, by uniform.
    textures: Vec<(&'static str, Option<Gd<ImageTexture>>)>,
    has_maps: bool,
}

/// What a terrain mesh is drawn with.
pub struct Materials {
    pub solid: Gd<ShaderMaterial>,
    pub blended: Gd<ShaderMaterial>,
    pub shadows: ShadowCastingSetting,
}

impl Assets {
    pub fn upload(prepared: BakedAssets) -> Self {
        let Baked { tables, atlas, .. } = prepared.baked;
        let size = (atlas.width as usize, atlas.height as usize);
        let layer = |pixels: &Vec<u8>| texture(image(size, true, Format::RGBA8, pixels));
        let [normals, speculars] = atlas
            .maps
            .each_ref()
            .map(|map| map.as_ref().and_then(layer));
        Self {
            library: prepared.library,
            tables: Arc::new(tables),
            sky_state: texture(image((8, 1), false, Format::RGBAF, &[0; 128])),
            paint: RefCell::default(),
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

    /// One node, centred and a unit across. Its surfaces are named `solid` and `blended`.
    pub fn node_mesh(&self, node: Node) -> Option<Gd<ArrayMesh>> {
        let geometry = Geometry::of(self.tables.mesh_node(node, Style::World));
        (!geometry.is_empty()).then(|| geometry.upload(&self.materials()))
    }
}

impl Materials {
    pub fn untextured(has_maps: bool) -> Self {
        let suffix = if has_maps { "_maps" } else { "" };
        let [solid, blended] =
            ["terrain_solid", "terrain_blend"].map(|name| material(&format!("{name}{suffix}")));
        Self {
            solid,
            blended,
            shadows: ShadowCastingSetting::ON,
        }
    }

    /// With the ordinary world's fog and reflections.
    pub fn under_sky(mut self, assets: &Assets) -> Self {
        self.set("sky_state", &assets.sky_state);
        self
    }

    /// For a node outside the map: its brightness by day and by night, from 0 to 1.
    pub fn set_light(&mut self, day: f32, night: f32) {
        self.set("fixed_light", &Vector2::new(day, night));
    }

    /// Sets a uniform of both.
    pub fn set(&mut self, uniform: &str, value: &impl ToGodot) {
        for material in [&mut self.solid, &mut self.blended] {
            material.set_shader_parameter(uniform, &value.to_variant());
        }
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

/// Shaders stay compiled for as long as the result is held. Each takes some 10 ms of the main
/// thread, which is better spent when a renderer enters the scene than in the middle of play.
pub fn preload(shaders: &[&str]) -> Vec<Gd<ShaderMaterial>> {
    shaders.iter().map(|shader| material(shader)).collect()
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
