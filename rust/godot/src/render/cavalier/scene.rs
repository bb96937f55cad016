//! The view's own world: its picture, its camera and its light.

use std::f32::consts::SQRT_2;
use std::ops::Range;

use glam::{Vec2, Vec3};
use godot::classes::directional_light_3d::ShadowMode;
use godot::classes::environment::{AmbientSource, BgMode, ReflectionSource};
use godot::classes::light_3d::Param;
use godot::classes::node::InternalMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, Control, DirectionalLight3D, Environment, TextureRect};
use godot::prelude::*;
use overseer_cavalier::ViewFrame;

use crate::axes;
use crate::frame::cavalier_viewport::{self, StretchedViewport};
use crate::frame::compatibility::has_true_shadows;

/// Where nothing is loaded, or within the bounds.
const BACKGROUND: Color = Color::from_rgb(0.055, 0.062, 0.08);
/// East, down and south, so a shadow is displaced by its full height along both ground axes.
const LIGHT: Vec3 = Vec3::new(1.0, -1.0, -1.0);
/// Linear. A top has both in the sun, and the first in shadow, which is a little blue.
const FILL: Color = Color::from_rgb(0.58, 0.62, 0.7);
const SUN: Color = Color::from_rgb(0.5, 0.46, 0.38);
/// Room over and under the drawn cells, for actors and the ghost, in nodes.
const HEADROOM: f32 = 4.0;

pub struct CavalierScene {
    /// The parent of everything in that world.
    pub root: Gd<Node3D>,
    pub camera: Gd<Camera3D>,
    stretched: StretchedViewport,
    sun: Gd<DirectionalLight3D>,
}

impl CavalierScene {
    pub fn new(parent: &mut Gd<Control>) -> Self {
        let mut environment = Environment::new_gd();
        environment.set_background(BgMode::COLOR);
        environment.set_bg_color(BACKGROUND);
        environment.set_ambient_source(AmbientSource::COLOR);
        environment.set_ambient_light_color(FILL.linear_to_srgb());
        environment.set_reflection_source(ReflectionSource::DISABLED);
        let mut camera = Camera3D::new_alloc();
        camera.set_environment(&environment);

        let mut sun = DirectionalLight3D::new_alloc();
        sun.set_basis(Basis::looking_at(axes::point(LIGHT)));
        sun.set_color(SUN.linear_to_srgb());
        // Makes up for its slant.
        sun.set_param(Param::ENERGY, LIGHT.length());
        sun.set_shadow_mode(ShadowMode::ORTHOGONAL);
        sun.set_param(Param::SHADOW_BIAS, 0.05);
        sun.set_param(Param::SHADOW_NORMAL_BIAS, 1.0);
        sun.set_param(Param::SHADOW_BLUR, 0.5);
        sun.set_param(Param::SHADOW_FADE_START, 1.0);

        let (mut stretched, root) = (StretchedViewport::new(), Node3D::new_alloc());
        stretched.viewport.add_child(&camera);
        stretched.viewport.add_child(&sun);
        stretched.viewport.add_child(&root);
        // Under the children that a scene gives the view.
        (parent.add_child_ex(&stretched.picture))
            .internal(InternalMode::FRONT)
            .done();
        Self {
            root,
            camera,
            stretched,
            sun,
        }
    }

    /// False when a script has freed part of it.
    pub fn is_whole(&self) -> bool {
        self.root.is_instance_valid()
            && self.camera.is_instance_valid()
            && self.sun.is_instance_valid()
    }

    /// Shows the picture, and gives its size.
    pub fn fit(&mut self) -> Vec2 {
        self.stretched.picture.show();
        self.stretched.fit(cavalier_viewport::CAVALIER);
        Vec2::from(self.stretched.picture.get_size().to_array()).max(Vec2::ONE)
    }

    /// Stops drawing, and gives the picture to hide.
    pub fn rest(&mut self) -> Option<Gd<TextureRect>> {
        self.is_whole().then(|| {
            (self.stretched.viewport).set_update_mode(UpdateMode::DISABLED);
            self.stretched.picture.clone()
        })
    }

    /// The shadow map spans the camera's depth. So that is kept short, and as it is while the
    /// player jumps, or shadows would crawl.
    pub fn aim(&mut self, frame: &ViewFrame, heights: &Range<i32>, has_shadows: bool) {
        let nodes_high = frame.pixels.y / frame.scale;
        let middle = (heights.start + heights.end) as f32 / 2.0;
        let half_height = heights.len() as f32 / 2.0 + HEADROOM;
        let distance = (2.0 * half_height + nodes_high / 2.0) / SQRT_2;
        let centre = axes::point(frame.unproject(frame.pixels / 2.0, middle));
        cavalier_viewport::aim_cavalier(&mut self.camera, centre, nodes_high, distance);
        self.camera.set_far(2.0 * distance);
        let has_shadows = has_shadows && has_true_shadows();
        if self.sun.has_shadow() != has_shadows {
            self.sun.set_shadow(has_shadows);
        }
    }
}
