//! What is infinitely far away: the gradient, a skybox, the stars, the sun and the moon.

use glam::Vec3;
use godot::classes::{BoxMesh, QuadMesh};
use godot::prelude::*;
use overseer_effects::sky::{SkyFrame, SkyQuad, stars};

use super::mesh::SkyMesh;
use super::textures::{SkyTextures, UntexturedBody};
use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;

/// As in Luanti.
const MAX_STARS: u32 = 16_384;

pub struct SkyDome {
    dome: SkyMesh,
    skybox: [SkyMesh; 6],
    stars: SkyMesh,
    /// The count, scale and seed of the stars' mesh.
    stars_made: Option<(u32, f32, u64)>,
    /// The glow, the sun and the moon.
    bodies: [SkyMesh; 3],
}

impl SkyDome {
    pub fn new(parent: &mut Gd<Node>, assets: &Assets) -> Self {
        let mut dome = SkyMesh::new(parent, assets, "sky_dome", 0);
        dome.set_mesh(BoxMesh::new_gd());
        let stars = SkyMesh::new(parent, assets, "sky_stars", 0);
        let mut quad = QuadMesh::new_gd();
        quad.set_size(Vector2::splat(2.0));
        let mut pane = |shader, order| {
            let mut part = SkyMesh::new(parent, assets, shader, order);
            part.set_mesh(quad.clone());
            part
        };
        Self {
            dome,
            skybox: [0; 6].map(|order| pane("sky_box", order)),
            stars,
            stars_made: None,
            bodies: [1, 2, 3].map(|order| pane("sky_body", order)),
        }
    }

    pub fn update(&mut self, ctx: &FrameContext, sky_frame: &SkyFrame, pictures: &SkyTextures) {
        let faces = pictures.skybox().filter(|_| sky_frame.has_skybox);
        (self.dome).place(faces.is_none().then_some(Transform3D::IDENTITY));
        for (index, part) in self.skybox.iter_mut().enumerate() {
            part.place(faces.map(|_| placed(SkyQuad::BOX[index])));
            if let Some(faces) = faces {
                part.set("picture", faces[index].clone());
            }
        }

        let bodies = [sky_frame.glow, sky_frame.sun, sky_frame.moon];
        for ((part, body), picture) in self.bodies.iter_mut().zip(bodies).zip(pictures.bodies()) {
            let shown = body.zip(picture);
            part.place(shown.map(|(body, _)| placed(body.pane)));
            if let Some((body, picture)) = shown {
                let (tint, lift) = match picture.plain {
                    Some(UntexturedBody::Sun) => (Vec3::ONE, sky_frame.sun_rim),
                    Some(UntexturedBody::Moon) => (Vec3::ONE, Vec3::ZERO),
                    None => (body.tint, Vec3::ZERO),
                };
                part.set("picture", picture.texture.clone());
                part.set("tint", axes::unchanged(tint));
                part.set("lift", axes::unchanged(lift));
                part.set("horizon", sky_frame.horizon);
            }
        }

        let turned =
            |(ctx, _)| Transform3D::new(Basis::from_quaternion(axes::rotation(ctx)), Vector3::ZERO);
        self.stars.place(sky_frame.stars.map(turned));
        if let Some((_, colour)) = sky_frame.stars {
            self.stars.set_colour("star_colour", colour);
            self.stars.set("horizon", sky_frame.horizon);
            self.scatter_stars(ctx);
        }
    }

    fn scatter_stars(&mut self, ctx: &FrameContext) {
        let wanted = &ctx.world.sky.stars;
        let key = (wanted.count, wanted.scale, wanted.seed);
        if self.stars_made.replace(key) != Some(key) {
            if wanted.count > MAX_STARS {
                (ctx.problems).add(format!("only {MAX_STARS} of {} stars are drawn", key.0));
            }
            let corners = stars(wanted.count.min(MAX_STARS) as usize, key.1, key.2);
            (self.stars).set_quads(corners.into_iter().map(|star| (star, 0.0)));
        }
    }
}

fn placed(pane: SkyQuad) -> Transform3D {
    let [right, up, centre] = [pane.right, pane.up, pane.centre].map(axes::point);
    Transform3D::from_cols(right, up, centre, Vector3::ZERO)
}
