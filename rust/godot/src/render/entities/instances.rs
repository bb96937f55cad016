//! One connection's actors.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::prelude::*;
use overseer_channel::Observation;
use overseer_entities::{carried_frame, free_frame};
use overseer_player::standing_height;
use overseer_view::leaves_in_sight;
use overseer_world::{MAX_ATTACHMENT_DEPTH, NodeDefs, Object, ObjectId, World};

use super::asset_cache::EntityAssetCache;
use super::camera::ViewCamera;
use super::instance::{DrawnPeople, EntityInstance, SharedState};
use crate::frame::context::FrameContext;
use crate::frame::render_target::ViewKind;

/// Godot has room for the shader values of 4,096 instances.
const MAX_ACTORS: usize = 3000;
/// The time for making actors and applying their appearances in a frame. They get the least even when terrain has
/// spent the budget.
const LEAST_TIME: Duration = Duration::from_micros(250);
const MOST_TIME: Duration = Duration::from_micros(750);

pub struct EntityInstances {
    pub asset_cache: EntityAssetCache,
    pub actors: BTreeMap<ObjectId, EntityInstance>,
    /// Whether an object still lacks its actor, or an actor its latest look.
    pub is_busy: bool,
}

impl EntityInstances {
    pub fn new(ctx: &FrameContext) -> Self {
        Self {
            asset_cache: EntityAssetCache::new(Rc::clone(&ctx.assets)),
            actors: BTreeMap::new(),
            is_busy: false,
        }
    }

    pub fn update(
        &mut self,
        ctx: &FrameContext,
        parent: &mut Gd<Node3D>,
        view: ViewKind,
        plan_font_size: u32,
        people: DrawnPeople,
    ) {
        let scene = SharedState {
            ctx,
            eye: ViewCamera::of(parent),
            view,
            plan_font_size,
            models: people.models,
            nametags: RefCell::new(people.taken),
        };
        self.actors.retain(|&id, actor| {
            let object = ctx.world.objects.get(id);
            object.is_some_and(|object| actor.stands_for(object)) && actor.is_whole()
        });
        self.apply_appearance(parent, &scene);
        self.advance(&scene);
        self.asset_cache.bones.upload();
    }

    /// The work that can wait.
    fn apply_appearance(&mut self, parent: &mut Gd<Node3D>, scene: &SharedState<'_>) {
        let (ctx, now) = (scene.ctx, Instant::now());
        let deadline = ctx.deadline.clamp(now + LEAST_TIME, now + MOST_TIME);
        if self.asset_cache.follow_media() {
            self.actors
                .values_mut()
                .for_each(EntityInstance::forget_appearance);
        }
        self.asset_cache.update(ctx, deadline);
        // Slow uploads must not keep actors from ever using them.
        let deadline = deadline.max(Instant::now() + LEAST_TIME / 2);
        self.is_busy = false;
        let mut is_late = false;
        for object in ctx.world.objects.iter() {
            let has_room = self.actors.len() < MAX_ACTORS;
            let actor = match self.actors.entry(object.id) {
                Entry::Occupied(entry) if entry.get().needs_appearance(object, scene) => {
                    entry.into_mut()
                }
                Entry::Occupied(_) => continue,
                Entry::Vacant(_) if !parent.is_instance_valid() => return,
                Entry::Vacant(entry) if has_room => {
                    entry.insert(EntityInstance::new(object, parent))
                }
                Entry::Vacant(_) => continue,
            };
            // Running out of time counts as loading only if another actor is waiting.
            if is_late {
                self.is_busy = true;
                return;
            }
            if actor.is_whole() {
                actor.apply_appearance(object, &mut self.asset_cache, scene);
            }
            self.is_busy |= actor.needs_appearance(object, scene);
            is_late = Instant::now() > deadline;
        }
        if self.actors.len() == MAX_ACTORS && ctx.world.objects.iter().len() > MAX_ACTORS {
            ctx.problems
                .add(format!("only {MAX_ACTORS} objects are drawn"));
        }
    }

    /// Each actor after the one that carries it.
    fn advance(&mut self, scene: &SharedState<'_>) {
        let world = &*scene.ctx.world;
        let mut order = Vec::from_iter(
            world
                .objects
                .iter()
                .map(|object| (carriers(object, world).count(), object)),
        );
        order.sort_by_key(|&(depth, _)| depth);
        for (_, object) in order {
            let root = world.objects.root(object.id);
            let frame = root.and_then(|_| match &object.attachment {
                None => Some(free_frame(object)),
                Some(attachment) => {
                    let parent = self.actors.get_mut(&attachment.parent)?;
                    Some(carried_frame(
                        object,
                        attachment,
                        parent.frame_of(&attachment.bone)?,
                    ))
                }
            });
            let is_allowed = root.is_some_and(|root| match scene.view.is_planning() {
                true => scene.models.get(&root.id).copied().unwrap_or_else(|| {
                    (scene.ctx).view_allows(|layer| is_observed(root, layer, &world.defs))
                }),
                false if scene.is_clipped(standing_height(root)) => false,
                false => world.viewpoint.is_outside || !blocks_the_eyes(object, world),
            });
            if let Some(actor) = self
                .actors
                .get_mut(&object.id)
                .filter(|actor| actor.is_whole())
            {
                actor.advance(object, frame, is_allowed, &mut self.asset_cache, scene);
            }
        }
    }
}

/// Its parent, that one's parent, and so on. A loop ends at the limit.
fn carriers<'a>(object: &'a Object, world: &'a World) -> impl Iterator<Item = &'a Object> {
    let parent = |child: &&Object| world.objects.get(child.attachment.as_ref()?.parent);
    std::iter::successors(parent(&object), parent).take(MAX_ATTACHMENT_DEPTH)
}

/// Whether a planning view may show a body.
pub fn is_observed(body: &Object, observation: &Observation, defs: &NodeDefs) -> bool {
    let bottom = body.properties.collision_box.min.y;
    observation.shows_actor(body.position.to_array(), bottom, |entry| {
        leaves_in_sight(entry, defs)
    })
}

/// The player's own body, and what hangs on it, would fill a first-person camera.
fn blocks_the_eyes(object: &Object, world: &World) -> bool {
    let is_player = |id| world.player_id() == Some(id);
    let hangs_on_player = |link: &Object| {
        let attachment = link.attachment.as_ref();
        attachment
            .is_some_and(|attachment| is_player(attachment.parent) && !attachment.force_visible)
    };
    is_player(object.id) || hangs_on_player(object) || carriers(object, world).any(hangs_on_player)
}
