//! The view's light: the ordinary world's sun, exposure and grading, over a fill of its own.

use godot::classes::directional_light_3d::ShadowMode;
use godot::classes::environment::{AmbientSource, BgMode, ReflectionSource};
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Environment};
use godot::prelude::*;

use crate::frame::compatibility::has_true_shadows;
use crate::planning::view::look::OverseerLook;

/// Linear. Warmer and stronger than in first person, to stand out from the fill.
pub const LAMP_COLOUR: Vector3 = Vector3::new(1.7, 1.25, 0.7);
/// A corridor is all corners, and would otherwise be as dark as its walls.
pub const CORNER_FILL: f32 = 0.8;
const BACKGROUND: Color = Color::from_rgb(0.1, 0.1, 0.11);
/// How far past the focus a camera with perspective sees shadows, in nodes.
const SHADOW_REACH: f32 = 40.0;
/// The properties of an `Environment` that make up its exposure and grading.
const GRADING: [&str; 8] = [
    "tonemap_mode",
    "tonemap_exposure",
    "tonemap_white",
    "adjustment_enabled",
    "adjustment_brightness",
    "adjustment_contrast",
    "adjustment_saturation",
    "adjustment_color_correction",
];

pub struct Light {
    pub environment: Gd<Environment>,
    pub sun: Gd<DirectionalLight3D>,
    grading: [StringName; GRADING.len()],
    night_colour: Color,
}

impl Light {
    pub fn new() -> Self {
        let mut environment = Environment::new_gd();
        environment.set_background(BgMode::COLOR);
        environment.set_ambient_source(AmbientSource::COLOR);
        environment.set_reflection_source(ReflectionSource::DISABLED);
        let mut sun = DirectionalLight3D::new_alloc();
        sun.set_shadow(has_true_shadows());
        sun.set_shadow_mode(ShadowMode::ORTHOGONAL);
        sun.hide();
        Self {
            environment,
            sun,
            grading: GRADING.map(StringName::from),
            night_colour: Color::WHITE,
        }
    }

    pub fn apply_look(&mut self, look: &OverseerLook, is_relief: bool) {
        let background = if is_relief {
            look.background_colour
        } else {
            BACKGROUND
        };
        self.environment.set_bg_color(background);
        self.environment.set_ambient_light_energy(look.fill_light);
        self.night_colour = look.night_colour;
    }

    /// For a camera that is this far from its focus. It goes in steps, since shadows shiver at each.
    pub fn reach(&mut self, distance: f32) {
        let reach = (distance / 16.0).ceil() * 16.0 + SHADOW_REACH;
        set_param(&mut self.sun, Param::SHADOW_MAX_DISTANCE, reach);
    }

    pub fn follow(&mut self, ordinary: Option<Gd<DirectionalLight3D>>, daylight: f32) {
        let fill = self.night_colour.lerp(Color::WHITE, daylight.into());
        self.environment.set_ambient_light_color(fill);
        let ordinary = ordinary.filter(|sun| sun.is_inside_tree());
        self.sun.set_visible(ordinary.is_some());
        let Some(ordinary) = ordinary else {
            return;
        };
        if self.sun.get_basis() != ordinary.get_global_basis() {
            self.sun.set_basis(ordinary.get_global_basis());
        }
        if self.sun.has_shadow() != ordinary.has_shadow() {
            self.sun
                .set_shadow(ordinary.has_shadow() && has_true_shadows());
        }
        self.sun.set_color(ordinary.get_color());
        set_param(
            &mut self.sun,
            Param::ENERGY,
            ordinary.get_param(Param::ENERGY),
        );
        let world = ordinary.get_world_3d();
        if let Some(theirs) = world.and_then(|world| world.get_environment()) {
            for property in &self.grading {
                let value = theirs.get(property);
                if self.environment.get(property) != value {
                    self.environment.set(property, &value);
                }
            }
        }
    }
}

/// Only if it changes: in the editor, touching a light in every frame keeps the scene dock's warnings
/// from ever being refreshed.
pub fn set_param(sun: &mut Gd<DirectionalLight3D>, param: Param, value: f32) {
    if sun.get_param(param) != value {
        sun.set_param(param, value);
    }
}
