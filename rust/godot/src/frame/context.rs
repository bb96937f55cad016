//! What a renderer is given in each frame.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::Vec3;
use overseer_channel::{NearbyClient, Observation};
use overseer_streaming::MeshQueue;
use overseer_view::Cutaway;
use overseer_world::{ParticleQueue, SoundEvent, World};

use super::assets::Assets;
use overseer_client::Problems;
use overseer_streaming::Workers;

const OFFLINE_BUDGET: Duration = Duration::from_millis(8);

/// What a renderer draws from. It borrows nothing from the session, because adding, showing and
/// freeing nodes runs scripts, and those may call the session.
pub struct FrameContext {
    pub world: Rc<World>,
    pub assets: Rc<Assets>,
    pub workers: Rc<Workers>,
    pub problems: Problems,
    pub unmeshed: Rc<RefCell<MeshQueue>>,
    /// For the particle renderer to take from.
    pub particles: Rc<RefCell<ParticleQueue>>,
    /// For the sound renderer to take from.
    pub sounds: Rc<RefCell<Vec<SoundEvent>>>,
    /// For the renderer of plans' ghosts to start a feed with.
    pub nearby: Rc<RefCell<NearbyClient>>,
    /// Whether a planning view is open.
    pub is_planning: bool,
    /// What the planning view shows, if anything.
    pub observation: Option<Observation>,
    /// What that view has meshed. It writes this for the renderers that draw in its world.
    pub cutaway: Rc<RefCell<Option<Cutaway>>>,
    /// How far the map is drawn, in nodes.
    pub view_range: f32,
    /// Real time since the last frame.
    pub seconds: f32,
    /// When this frame's budget runs out. It may have passed already.
    pub deadline: Instant,
}

impl FrameContext {
    /// One that draws a saved observation, in this much daylight, with no session.
    pub fn offline(
        assets: &Rc<Assets>,
        workers: &Rc<Workers>,
        layer: &Observation,
        daylight: f32,
    ) -> Self {
        let mut world = World::new("");
        world.clock.daylight_override = Some(daylight);
        Self {
            world: Rc::new(world),
            assets: Rc::clone(assets),
            workers: Rc::clone(workers),
            problems: Problems::default(),
            unmeshed: Rc::default(),
            particles: Rc::default(),
            sounds: Rc::default(),
            nearby: Rc::default(),
            is_planning: true,
            observation: Some(layer.clone()),
            cutaway: Rc::default(),
            view_range: 0.0,
            seconds: 0.0,
            deadline: Instant::now() + OFFLINE_BUDGET,
        }
    }

    /// Whether what a renderer has made from `assets` must go: new media has replaced them, or
    /// there is no world any more.
    pub fn outdates(ctx: Option<&Self>, assets: &Rc<Assets>) -> bool {
        ctx.is_none_or(|ctx| !Rc::ptr_eq(&ctx.assets, assets))
    }

    /// Whether both the latest layer and the one on the screen pass a test. So a body is hidden
    /// at once, but does not show in rock whose new mesh is still on its way.
    pub fn view_allows(&self, test: impl Fn(&Observation) -> bool) -> bool {
        let drawn = self.cutaway.borrow();
        let layers = [
            self.observation.as_ref(),
            drawn.as_ref().map(Cutaway::observation),
        ];
        layers.into_iter().all(|layer| layer.is_some_and(&test))
    }

    /// The light of the torches and lava that the planning view knows of, from 0 to 15.
    pub fn known_lamps(&self, position: Vec3) -> u8 {
        let cutaway = self.cutaway.borrow();
        cutaway
            .as_ref()
            .map_or(0, |cutaway| cutaway.lamp_level(position))
    }
}
