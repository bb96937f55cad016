//! One object as it is drawn.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use overseer_cavalier::is_behind_blocks;
use overseer_entities::{Appearance, DamageFlash, Nametag, Shape, SpriteAnimator, light_on};
use overseer_world::{Object, ObjectId};

use super::asset_cache::{EntityAssetCache, Lighting};
use super::camera::ViewCamera;
use super::mesh_node::MeshNode;
use super::nametag::{Backgrounds, NametagNodes};
use crate::axes;
use crate::frame::context::FrameContext;
use crate::frame::render_target::ViewKind;

/// Godot cannot draw with a flat transform, and servers often give a sprite or a sign no depth.
const MIN_SCALE: f32 = 1e-4;

/// The people whom a planning view draws and names by itself.
#[derive(Default)]
pub struct DrawnPeople {
    /// Whether each one's model is to show.
    pub models: HashMap<ObjectId, bool>,
    /// The pixels that their figures and names have taken.
    pub taken: Vec<Rect2>,
}

/// What is the same for every actor in a frame.
pub struct SharedState<'a> {
    pub ctx: &'a FrameContext,
    pub eye: Option<ViewCamera>,
    pub view: ViewKind,
    pub plan_font_size: u32,
    /// As in [`DrawnPeople`].
    pub models: HashMap<ObjectId, bool>,
    /// The pixels that nametags have taken so far.
    pub nametags: RefCell<Vec<Rect2>>,
}

impl SharedState<'_> {
    /// Whether a cavalier view hides the cells at a height.
    pub fn is_clipped(&self, height: i32) -> bool {
        (self.view.cavalier()).is_some_and(|clip| !clip.heights.contains(&height))
    }
}

/// What a look was made from.
#[derive(Clone, Copy, PartialEq)]
struct AppearanceKey {
    look_revision: u64,
    is_hurt: bool,
    /// `None` outside a planning view.
    plan_font_size: Option<u32>,
}

pub struct EntityInstance {
    /// Before `body`, whose child it is.
    label: Option<NametagNodes>,
    pub body: MeshNode,
    /// The object's, to tell it from a later one with its id.
    identity: (String, bool),
    version: Option<AppearanceKey>,
    /// A look whose meshes and textures are not ready. The old one shows meanwhile.
    awaited: Option<Appearance>,
    /// `None` until its first appearance is applied.
    fit: Option<Fit>,
    flash: DamageFlash,
    is_hurt: bool,
    sprite: SpriteAnimator,
    /// The space that it hands on to what it carries, if it has a place in this frame.
    pub frame: Option<Affine3A>,
}

#[derive(Clone, Copy)]
struct Fit {
    scale: Vec3,
    has_sheet: bool,
    faces_camera: bool,
}

impl EntityInstance {
    pub fn new(object: &Object, parent: &mut Gd<Node3D>) -> Self {
        Self {
            label: None,
            body: MeshNode::new(object, parent),
            identity: (object.name.clone(), object.is_player),
            version: None,
            awaited: None,
            fit: None,
            flash: DamageFlash::default(),
            is_hurt: false,
            sprite: SpriteAnimator::default(),
            frame: None,
        }
    }

    pub fn stands_for(&self, object: &Object) -> bool {
        self.identity.0 == object.name && self.identity.1 == object.is_player
    }

    /// False when a script has freed part of it.
    pub fn is_whole(&self) -> bool {
        self.body.node.is_instance_valid() && self.label.iter().all(NametagNodes::is_whole)
    }

    /// Makes it ask for its meshes and textures again.
    pub fn forget_appearance(&mut self) {
        self.version = None;
    }

    pub fn needs_appearance(&self, object: &Object, scene: &SharedState<'_>) -> bool {
        self.awaited.is_some() || self.version != Some(self.version_of(object, scene))
    }

    fn version_of(&self, object: &Object, scene: &SharedState<'_>) -> AppearanceKey {
        AppearanceKey {
            look_revision: object.look_revision,
            is_hurt: self.is_hurt,
            plan_font_size: scene.view.is_planning().then_some(scene.plan_font_size),
        }
    }

    /// Follows a change of model, textures or nametag. An awaited one is applied before a newer one
    /// is begun, or an object that changes in every frame would never show.
    pub fn apply_appearance(
        &mut self,
        object: &Object,
        asset_cache: &mut EntityAssetCache,
        scene: &SharedState<'_>,
    ) {
        let (ctx, is_new) = (scene.ctx, self.awaited.is_none());
        if is_new {
            self.version = Some(self.version_of(object, scene));
            let overrides = ctx.assets.library.overrides();
            self.awaited = Appearance::of(object, &ctx.world, overrides, self.is_hurt);
        }
        match &self.awaited {
            None => {
                self.body.use_assets(None);
                self.fit = Some(Fit::PLAIN);
            }
            Some(appearance) => {
                if let Some(entity_assets) = asset_cache.assets_for(appearance, ctx) {
                    appearance
                        .problem
                        .iter()
                        .for_each(|line| ctx.problems.add(line));
                    self.body.use_assets(Some(entity_assets));
                    self.fit = Some(Fit::of(appearance));
                    self.awaited = None;
                }
            }
        }
        if is_new {
            self.name(object, &mut asset_cache.backgrounds, scene);
        }
    }

    fn name(&mut self, object: &Object, backgrounds: &mut Backgrounds, scene: &SharedState<'_>) {
        let world = &scene.ctx.world;
        let is_us = world.player_id() == Some(object.id);
        let mut tag = Nametag::of(object, &world.translations).filter(|_| !is_us);
        if let Some(tag) = tag.as_mut().filter(|_| scene.view.is_planning()) {
            tag.font_size = scene.plan_font_size;
        }
        let wanted = tag.as_ref().map(|tag| (tag, scene.view.is_planning()));
        if wanted
            == self
                .label
                .as_ref()
                .map(|label| (&label.tag, label.for_plan))
        {
            return;
        }
        if tag.as_ref().is_some_and(|tag| tag.is_cut) {
            let problem = format!("object {:?}: its nametag is cut short", object.name);
            scene.ctx.problems.add(problem);
        }
        self.label = None;
        if self.is_whole() {
            let mut node = self.body.node.clone().upcast();
            self.label = tag.map(|tag| {
                NametagNodes::new(tag, scene.view.is_planning(), backgrounds, &mut node)
            });
        }
    }

    /// The space of one of its bones, or else its own.
    pub fn frame_of(&mut self, bone: &str) -> Option<Affine3A> {
        let frame = self.frame?;
        let animator = self.body.animator.as_mut().filter(|_| !bone.is_empty());
        let found = animator.and_then(|animator| {
            animator.pose();
            animator.bones().find(|(name, _)| *name == bone)
        });
        Some(found.map_or(frame, |(_, bone)| frame * bone))
    }

    /// Animations run on while it is hidden, but Godot hears only of a shown actor.
    pub fn advance(
        &mut self,
        object: &Object,
        frame: Option<Affine3A>,
        is_allowed: bool,
        asset_cache: &mut EntityAssetCache,
        scene: &SharedState<'_>,
    ) {
        let SharedState {
            ctx,
            eye,
            view,
            nametags,
            ..
        } = scene;
        // A flash waits for its textures.
        let flashed = if self.awaited.is_some() {
            0.0
        } else {
            ctx.seconds
        };
        self.is_hurt = self.flash.advance(object, flashed);
        if let Some(animator) = &mut self.body.animator {
            animator.advance(object, ctx.seconds);
        }
        self.frame = frame.filter(|frame| self.fit.is_some() && frame.is_finite());
        let is_shown = is_allowed && object.properties.is_visible;
        let Some((frame, fit)) = self.frame.zip(self.fit).filter(|_| is_shown) else {
            return self.body.show(false);
        };

        let position = Vec3::from(frame.translation);
        let origin = axes::point(position);
        let basis = match eye {
            Some(eye) if fit.faces_camera => eye.facing(),
            _ if self.body.is_placeholder() => Basis::IDENTITY,
            _ => axes::transform(frame.into()).basis,
        };
        let basis = basis * Basis::from_scale(axes::unchanged(fit.scale));
        self.body.place(Transform3D::new(thickened(basis), origin));
        // The light in a planning view would tell of the map.
        let map = (!view.is_planning()).then_some(&ctx.world.map);
        let mut levels = light_on(&object.properties, position, map, &ctx.world.defs);
        if view.is_planning() {
            let middle = position + Vec3::Y * (object.properties.collision_box.min.y + 0.5);
            levels[1] = levels[1].max(ctx.known_lamps(middle));
        }
        let lighting = match view.cavalier() {
            Some(clip) => Lighting::even(clip, position.y + object.properties.collision_box.min.y),
            None => Lighting {
                levels,
                fogged: !view.is_planning(),
                steps_below: 0,
            },
        };
        let is_us = ctx.world.player_id() == Some(object.id);
        (self.body).show_through(is_us && view.cavalier().is_some(), asset_cache);
        self.body.light(lighting, asset_cache);
        self.body.crop(fit.has_sheet.then(|| {
            let sight = eye.as_ref().map_or(Vec3::ZERO, |eye| eye.sight(origin));
            self.sprite.advance(object, ctx.seconds, sight)
        }));
        self.body.pose(&mut asset_cache.bones, &ctx.problems);
        if let Some(label) = &mut self.label {
            // A label is drawn over everything, so it would tell of someone within the rock.
            let body = object.properties.collision_box.moved(position);
            let is_hidden = (view.cavalier())
                .is_some_and(|clip| is_behind_blocks(&ctx.world, body, &clip.heights));
            let is_named = !is_hidden && !scene.models.contains_key(&object.id);
            let eye = eye.as_ref().filter(|_| is_named);
            label.place(origin, eye, &mut nametags.borrow_mut());
        }
        if self.label.is_none() || self.is_whole() {
            self.body.show(true);
        }
    }
}

impl Fit {
    const PLAIN: Self = Self {
        scale: Vec3::ONE,
        has_sheet: false,
        faces_camera: false,
    };

    fn of(appearance: &Appearance) -> Self {
        Self {
            scale: appearance.scale,
            has_sheet: matches!(appearance.shape, Shape::Sprite | Shape::Upright { .. }),
            faces_camera: appearance.shape == Shape::Sprite,
        }
    }
}

/// The same basis, or one with a little depth in place of a flat or endless one.
fn thickened(basis: Basis) -> Basis {
    if basis.determinant().is_normal() {
        return basis;
    }
    let columns = basis.to_cols();
    let [a, b, c] = [0, 1, 2].map(|axis| {
        let normal = columns[(axis + 1) % 3].cross(columns[(axis + 2) % 3]);
        columns[axis] + normal.normalized_or_zero() * MIN_SCALE
    });
    Some(Basis::from_cols(a, b, c))
        .filter(|thick| thick.determinant().is_normal())
        .unwrap_or(Basis::from_scale(Vector3::splat(MIN_SCALE)))
}
