//! Makes Godot's images, textures and shader materials.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Shader, ShaderMaterial};
use godot::prelude::*;

const SHADERS: &str = "res://addons/overseer/shaders";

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
