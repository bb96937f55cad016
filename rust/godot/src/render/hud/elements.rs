//! One connection's HUD: which elements have changed, and in what order they lie.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::Camera3D;
use godot::prelude::*;
use overseer_hud::Layout;
use overseer_translation::tr;
use overseer_world::{HudFlags, HudKind, Location, World};

use super::crosshair::Crosshair;
use super::element::Element;
use super::minimap::Minimap;
use crate::axes;
use crate::frame::canvas::{Painter, flat};
use crate::frame::context::FrameContext;
use overseer_streaming::Workers;

/// The HUD does not wait behind the terrain, so it has a frame's budget of its own.
const BUDGET: Duration = Duration::from_millis(1);
/// The most that all elements may weigh. See [`overseer_hud::DrawCommand::weight`].
const MAX_WEIGHT: usize = 1 << 17;
/// Each more would show the same picture.
const MAX_MINIMAPS: usize = 4;

/// How the view is set up.
#[derive(Clone, PartialEq)]
pub struct HudConfig {
    pub size: Vector2,
    pub scale: f32,
    pub is_shown: bool,
    pub has_crosshair: bool,
    pub is_on_object: bool,
    pub is_minimap_round: bool,
}

/// What any element may depend on, apart from itself and the camera.
#[derive(PartialEq)]
struct SharedInputs {
    config: (Vector2, f32, bool, bool),
    revisions: [u64; 3],
    wield_index: usize,
}

pub struct HudElements {
    /// Stands for the connection.
    workers: Weak<Workers>,
    canvas: Rid,
    elements: BTreeMap<u32, Element>,
    /// Where the last frame's budget ran out.
    next_id: u32,
    setting: Option<SharedInputs>,
    crosshair: Crosshair,
    minimap: Minimap,
    /// The wielded slot and its item's name, as last announced.
    wielded: Option<(usize, String)>,
    game_names_items: bool,
}

impl HudElements {
    pub fn new(canvas: Rid, ctx: &FrameContext) -> Self {
        Self {
            workers: Rc::downgrade(&ctx.workers),
            canvas,
            elements: BTreeMap::new(),
            next_id: 0,
            setting: None,
            crosshair: Crosshair::new(canvas),
            minimap: Minimap::default(),
            wielded: None,
            game_names_items: false,
        }
    }

    pub fn is_of(&self, ctx: &FrameContext) -> bool {
        self.workers.as_ptr() == Rc::as_ptr(&ctx.workers)
    }

    pub fn update(
        &mut self,
        config: &HudConfig,
        camera: Option<&Gd<Camera3D>>,
        ctx: &FrameContext,
    ) {
        let (painter, world) = (Painter::of(ctx), &*ctx.world);
        let inventory = world.inventory(&Location::Player);
        let setting = Some(SharedInputs {
            config: (
                config.size,
                config.scale,
                config.is_shown,
                config.has_crosshair,
            ),
            revisions: [
                painter.revision(),
                world.screen.revision,
                inventory.map_or(0, |inventory| inventory.revision),
            ],
            wield_index: world.wield_index,
        });
        let is_new = std::mem::replace(&mut self.setting, setting) != self.setting;
        self.follow(world, is_new);

        let has_crosshair =
            config.is_shown && config.has_crosshair && world.screen.flags.has(HudFlags::CROSSHAIR);
        self.crosshair
            .update(has_crosshair.then_some(config), painter, ctx);

        let project = |point: Vec3| {
            let point = axes::point(point);
            let camera = camera.filter(|camera| !camera.is_position_behind(point))?;
            let squeeze = Vector2::new(
                crate::frame::cavalier_viewport::of(&camera.get_viewport()?),
                1.0,
            );
            Some(flat(camera.unproject_position(point) / squeeze))
        };
        let layout = Layout {
            world,
            screen: flat(config.size),
            scale: config.scale,
            heading: camera.map_or(world.body.yaw, heading),
            project: &project,
            measure: &|texture| Some(flat(painter.ready_texture(texture)?.get_size())),
        };
        self.refresh(&layout, config, painter, ctx);

        let elements = self.elements.values_mut();
        let mut maps = Vec::from_iter(elements.filter(|each| each.minimap().is_some()));
        maps.truncate(MAX_MINIMAPS);
        self.minimap.update(&mut maps, config, painter, ctx);
    }

    pub fn step_minimap(&mut self, ctx: &FrameContext) -> String {
        let world = &ctx.world;
        match world
            .huds
            .iter()
            .any(|(_, hud)| hud.kind == HudKind::Minimap)
        {
            true => world
                .translations
                .plain(&self.minimap.modes.step(&world.screen)),
            false => tr!("The game allows no minimap now"),
        }
    }

    /// The wielded item's name, when that or the slot has changed.
    pub fn name_wielded(&mut self, ctx: &FrameContext) -> Option<String> {
        let world = &ctx.world;
        let item = world.wielded();
        let name = item.map(|stack| overseer_hud::stack::short_description(stack, &world.items));
        let mut name = world.translations.plain(name.unwrap_or_default());
        let says_it = |element: &Element| element.plain.lines().next() == Some(name.as_str());
        self.game_names_items |= !name.is_empty() && self.elements.values().any(says_it);
        if self.game_names_items || !world.screen.flags.has(HudFlags::HOTBAR) {
            name.clear();
        }
        let now = (world.wield_index, name);
        let before = self.wielded.replace(now.clone())?;
        (before != now).then_some(now.1)
    }

    pub fn describe(&self) -> Vec<VarDictionary> {
        let describe = |element: &Element| {
            Some(vdict! {
                "name" => element.hud.name.as_str(),
                "rect" => element.bounds?,
                "text" => element.plain.as_str(),
            })
        };
        self.in_order().into_iter().filter_map(describe).collect()
    }

    fn in_order(&self) -> Vec<&Element> {
        let mut elements = Vec::from_iter(self.elements.values());
        elements.sort_by_key(|element| element.hud.z_index);
        elements
    }

    /// Matches the elements to the world's, and marks those that must be laid out again.
    fn follow(&mut self, world: &World, is_setting_new: bool) {
        self.elements.retain(|id, _| world.huds.get(*id).is_some());
        let mut is_shuffled = false;
        for (id, hud) in world.huds.iter() {
            let element = self.elements.entry(id).or_insert_with(|| {
                is_shuffled = true;
                Element::new(hud, self.canvas)
            });
            if element.hud != *hud {
                is_shuffled |= element.hud.z_index != hud.z_index;
                element.hud.clone_from(hud);
                element.is_stale = true;
            }
            element.is_stale |= is_setting_new || Layout::follows_camera(hud.kind);
        }
        if is_shuffled {
            // The crosshair is behind them all.
            for (element, index) in self.in_order().into_iter().zip(1..) {
                element.item.set_order(index);
            }
        }
    }

    fn refresh(
        &mut self,
        layout: &Layout,
        config: &HudConfig,
        painter: Painter,
        ctx: &FrameContext,
    ) {
        let deadline = ctx.deadline.max(Instant::now() + BUDGET);
        let mut weight: usize = self.elements.values().map(|element| element.weight).sum();
        let stale = self.elements.iter().filter(|(_, element)| element.is_stale);
        let mut ids = Vec::from_iter(stale.map(|(id, _)| *id));
        let first = ids.partition_point(|id| *id < self.next_id);
        ids.rotate_left(first);
        for id in ids {
            if let Some(element) = self.elements.get_mut(&id) {
                weight -= element.weight;
                // Some games draw the crosshair as an image of their own.
                let hud = &element.hud;
                let is_crosshair =
                    hud.kind == HudKind::Image && hud.text.starts_with("crosshair.png");
                let is_shown = config.is_shown && (config.has_crosshair || !is_crosshair);
                if !element.refresh(layout, is_shown, MAX_WEIGHT - weight, painter) {
                    ctx.problems.add(format!(
                        "what the HUD has past {MAX_WEIGHT} letters and shapes is left out"
                    ));
                }
                weight += element.weight;
            }
            if Instant::now() > deadline {
                self.next_id = id.wrapping_add(1);
                break;
            }
        }
    }
}

/// In degrees from north towards west, as a body's yaw is.
fn heading(camera: &Gd<Camera3D>) -> f32 {
    let right = axes::from_godot(camera.get_global_basis().col_a());
    right.z.atan2(right.x).to_degrees()
}
