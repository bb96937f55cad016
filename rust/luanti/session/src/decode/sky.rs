//! The sky, what is in it, and the lighting.

use glam::Vec3;
use overseer_world::{
    Clouds, Exposure, Lighting, Moon, SkyChange, SkyColors, SkyKind, SkyParams, Stars, Sun,
};

use super::reader::{Reader, Result};

/// The tilt that stands for "none chosen".
const NO_TILT: f32 = -1024.0;

pub(super) fn backdrop(reader: &mut Reader<'_>) -> Result<SkyChange> {
    let (base_color, kind) = (reader.argb()?, reader.text()?);
    Ok(SkyChange::Backdrop(SkyParams {
        base_color,
        clouds: reader.bool()?,
        fog_sun_tint: reader.argb()?,
        fog_moon_tint: reader.argb()?,
        custom_fog_tint: reader.text()? == "custom",
        kind: match kind.as_str() {
            "skybox" => SkyKind::Skybox(reader.list(Reader::text)?),
            "regular" => SkyKind::Regular(SkyColors {
                day_sky: reader.argb()?,
                day_horizon: reader.argb()?,
                dawn_sky: reader.argb()?,
                dawn_horizon: reader.argb()?,
                night_sky: reader.argb()?,
                night_horizon: reader.argb()?,
                indoors: reader.argb()?,
            }),
            _ => SkyKind::Plain,
        },
        body_orbit_tilt: Some(reader.f32()?).filter(|tilt| *tilt != NO_TILT),
        fog_distance: Some(f32::from(reader.codec::<i16>()?)).filter(|nodes| *nodes >= 0.0),
        fog_start: Some(reader.f32()?).filter(|start| *start >= 0.0),
        fog_color: Some(reader.argb()?).filter(|color| color[3] > 0),
        auto_dim_skybox: reader.newer(Reader::bool)?.unwrap_or(true),
    }))
}

pub(super) fn sun(reader: &mut Reader<'_>) -> Result<SkyChange> {
    Ok(SkyChange::Sun(Sun {
        visible: reader.bool()?,
        texture: reader.text()?,
        tonemap: reader.text()?,
        sunrise: reader.text()?,
        sunrise_visible: reader.bool()?,
        scale: reader.f32()?,
    }))
}

pub(super) fn moon(reader: &mut Reader<'_>) -> Result<SkyChange> {
    Ok(SkyChange::Moon(Moon {
        visible: reader.bool()?,
        texture: reader.text()?,
        tonemap: reader.text()?,
        scale: reader.f32()?,
    }))
}

pub(super) fn stars(reader: &mut Reader<'_>) -> Result<SkyChange> {
    Ok(SkyChange::Stars(Stars {
        visible: reader.bool()?,
        count: reader.u32()?,
        color: reader.argb()?,
        scale: reader.f32()?,
        day_opacity: reader.f32()?,
        seed: reader.newer(Reader::codec)?.unwrap_or(0),
    }))
}

pub(super) fn clouds(reader: &mut Reader<'_>) -> Result<SkyChange> {
    Ok(SkyChange::Clouds(Clouds {
        density: reader.f32()?,
        color: reader.argb()?,
        ambient: reader.argb()?,
        height: reader.f32()?,
        thickness: reader.f32()?,
        speed: reader.vec2()?,
        shadow: reader
            .newer(Reader::argb)?
            .unwrap_or(Clouds::default().shadow),
    }))
}

pub(super) fn lighting(reader: &mut Reader<'_>) -> Result<SkyChange> {
    let usual = Lighting::default();
    Ok(SkyChange::Lighting(Lighting {
        shadow_intensity: reader.f32()?,
        saturation: reader.f32()?,
        exposure: Exposure {
            luminance_min: reader.f32()?,
            luminance_max: reader.f32()?,
            correction: reader.f32()?,
            speed_dark_bright: reader.f32()?,
            speed_bright_dark: reader.f32()?,
            center_weight_power: reader.f32()?,
        },
        volumetric_light_strength: reader
            .newer(Reader::f32)?
            .unwrap_or(usual.volumetric_light_strength),
        shadow_tint: reader.newer(Reader::argb)?.unwrap_or(usual.shadow_tint),
        bloom_intensity: reader.newer(Reader::f32)?.unwrap_or(usual.bloom_intensity),
        bloom_strength_factor: reader
            .newer(Reader::f32)?
            .unwrap_or(usual.bloom_strength_factor),
        bloom_radius: reader.newer(Reader::f32)?.unwrap_or(usual.bloom_radius),
        shadow_direction: reader
            .newer(Reader::vec3)?
            .filter(|direction| *direction != Vec3::ZERO),
    }))
}
