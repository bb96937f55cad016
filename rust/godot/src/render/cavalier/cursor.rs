//! What is drawn at the pointer: a frame, cracks, and the held block's ghost.

use glam::Vec3;
use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use overseer_cavalier::{Pointer, lone_node};
use overseer_player::{Interactor, PlacementPreview};
use overseer_world::Node as MapNode;

use super::terrain;
use crate::axes;
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::luanti::player::{Boxes, Cracks, edges};
use crate::owned::Owned;

const IN_REACH: Color = Color::from_rgb(1.0, 1.0, 1.0);
const LOCKED: Color = Color::from_rgb(1.0, 0.8, 0.3);
const OUT_OF_REACH: Color = Color::from_rgb(0.95, 0.25, 0.2);
/// The frame's thickness in pixels. Height and depth add up on the screen.
const LINE: Vec3 = Vec3::new(2.0, 1.0, 1.0);
/// How much shows of a locked frame that lies behind something.
const FAINT: f32 = 0.3;
const GHOST_OPACITY: f32 = 0.75;
/// Along the line of sight, so that a ghost in a block's place shows, and in the same pixels.
const NEARER: Vec3 = Vec3::new(0.0, 0.02, -0.02);

pub struct Cursor {
    frame: Boxes,
    hidden_frame: Boxes,
    inks: [Gd<StandardMaterial3D>; 2],
    cracks: Cracks,
    ghost: Owned<MeshInstance3D>,
    ghost_materials: Materials,
    shown: Option<PlacementPreview>,
    meshed: Option<MapNode>,
}

impl Cursor {
    pub fn new(ctx: &FrameContext, parent: &mut Gd<Node3D>) -> Self {
        let mut inks = [(); 2].map(|()| {
            let mut ink = StandardMaterial3D::new_gd();
            ink.set_shading_mode(ShadingMode::UNSHADED);
            ink.set_transparency(Transparency::ALPHA);
            // After water and the ghost.
            ink.set_render_priority(2);
            ink
        });
        inks[1].set_flag(Flags::DISABLE_DEPTH_TEST, true);
        let mut ghost_materials = terrain::materials(&ctx.assets, "cavalier_blend");
        ghost_materials.set("opacity", &GHOST_OPACITY);
        // After water, which would otherwise paint over a ghost that is above it.
        ghost_materials.solid.set_render_priority(1);
        ghost_materials.blended.set_render_priority(1);
        let mut ghost = MeshInstance3D::new_alloc();
        ghost.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        ghost.hide();
        parent.add_child(&ghost);
        let parent = &mut parent.clone().upcast();
        Self {
            frame: Boxes::new("Frame", inks[0].clone().upcast(), parent),
            hidden_frame: Boxes::new("HiddenFrame", inks[1].clone().upcast(), parent),
            inks,
            cracks: Cracks::new(parent),
            ghost: Owned::new(ghost),
            ghost_materials,
            shown: None,
            meshed: None,
        }
    }

    pub fn show(
        &mut self,
        ctx: &FrameContext,
        at: Option<(&Pointer, &Interactor)>,
        is_locked: bool,
        scale: f32,
    ) {
        let (pointer, interactor) = at.unzip();
        let spot = pointer.and_then(|pointer| pointer.spot.as_ref());
        let frame = spot.map(|spot| (spot.cell, edges(&spot.boxes, LINE / scale)));
        self.hidden_frame.show(frame.clone().filter(|_| is_locked));
        self.frame.show(frame);
        let colour = match spot.is_some_and(|spot| spot.is_in_reach) {
            true if is_locked => LOCKED,
            true => IN_REACH,
            false => OUT_OF_REACH,
        };
        if self.inks[0].get_albedo() != colour {
            self.inks[0].set_albedo(colour);
            self.inks[1].set_albedo(colour.with_alpha(FAINT));
        }
        self.cracks.show(ctx, interactor);
        let is_digging = interactor.and_then(Interactor::crack).is_some();
        let ghost = pointer.and_then(|pointer| pointer.ghost);
        self.haunt(ctx, ghost.filter(|_| !is_digging));
    }

    fn haunt(&mut self, ctx: &FrameContext, wanted: Option<PlacementPreview>) {
        let Some(mut node) = self.ghost.get().filter(|_| wanted != self.shown) else {
            return;
        };
        if let Some(ghost) = wanted {
            if self.meshed.replace(ghost.node) != Some(ghost.node) {
                let geometry = Geometry::of(lone_node(&ctx.assets.tables, ghost.node));
                node.set_mesh(&geometry.upload(&self.ghost_materials));
            }
            self.ghost_materials.set("is_refused", &!ghost.fits);
            node.set_position(axes::point(ghost.cell.as_vec3() + NEARER));
        }
        node.set_visible(wanted.is_some());
        self.shown = wanted;
    }
}
