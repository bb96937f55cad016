//! `ParticleRenderer`: particles and their spawners.

mod batch;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Instant;

use godot::classes::notify::Node3DNotification;
use godot::classes::{QuadMesh, ShaderMaterial};
use godot::prelude::*;
use overseer_effects::particles::Particles;
use overseer_world::{Nodes, ParticleEvent, ParticleQueue, World};

use crate::editor;
use crate::frame::assets::{self, Assets};
use crate::luanti::session::{FrameContext, GoannaSession};
use crate::owned::live;
use crate::render::cavalier::RenderTarget;
use batch::ParticleBatch;

/// The most events taken in one frame.
const MAX_EVENTS: usize = 2048;

/// Draws the particles that a [GoannaSession] is told of. Use one for each session.
///
/// While an [OverseerView] borrows them, they show only in cells that someone sees now, and
/// collide only with what it knows.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct ParticleRenderer {
    /// The session whose particles are drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    _shaders: Vec<Gd<ShaderMaterial>>,
    /// A node in the world of the view that has borrowed the particles.
    lent_to: Option<Gd<Node3D>>,
    /// From a cavalier view. A planning view comes first.
    render_target: Option<RenderTarget>,
    drawn: Option<Drawn>,
    base: Base<Node3D>,
}

struct Drawn {
    /// Stands for the connection. Spawners must outlast its assets, which new media replace.
    queue: Rc<RefCell<ParticleQueue>>,
    assets: Rc<Assets>,
    particles: Particles,
    /// By the id of the batch.
    sheets: HashMap<u64, ParticleBatch>,
    quad: Gd<QuadMesh>,
    library_revision: u64,
    /// The node that the sheets are under.
    parent: Option<InstanceId>,
}

#[godot_api]
impl INode3D for ParticleRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                // After the view, so that particles obey the layer that this frame draws.
                self.base_mut().set_process_priority(1);
                // The other blend modes are rare.
                self._shaders = assets::preload(&["particle_alpha"]);
            }
            Node3DNotification::PROCESS => {
                let (session, mut drawn) = (self.session.clone(), self.drawn.take());
                let lent_to = live(&self.lent_to);
                let is_lent = lent_to.is_some();
                let render_target = (self.render_target.clone())
                    .filter(|render_target| !is_lent && render_target.stage.is_instance_valid());
                let lent_to = lent_to.or_else(|| Some(render_target.as_ref()?.stage.clone()));
                let mut parent = lent_to.unwrap_or_else(|| self.to_gd().upcast());
                // Hiding this node hides them wherever they are drawn.
                let is_shown = self.base().is_visible();
                let heights = render_target.map(|render_target| {
                    if is_shown {
                        render_target.heights
                    } else {
                        0..0
                    }
                });
                let reentrant = self.base_mut();
                FrameContext::take(&session, |ctx| {
                    drawn.take_if(|old| {
                        !ctx.is_some_and(|now| Rc::ptr_eq(&now.particles, &old.queue))
                    });
                    if let Some(ctx) = ctx {
                        drawn.get_or_insert_with(|| Drawn::new(ctx)).update(
                            ctx,
                            &mut parent,
                            is_lent,
                            heights,
                        );
                    }
                });
                drop(reentrant);
                self.drawn = drawn;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_some())])
    }
}

#[godot_api]
impl ParticleRenderer {
    /// How many particles are alive.
    #[func]
    fn get_particle_count(&self) -> i64 {
        (self.drawn.as_ref()).map_or(0, |drawn| drawn.particles.count() as i64)
    }

    /// How many spawners are at work.
    #[func]
    fn get_spawner_count(&self) -> i64 {
        (self.drawn.as_ref()).map_or(0, |drawn| drawn.particles.spawner_count() as i64)
    }
}

impl ParticleRenderer {
    /// Draws under `stage`, in a planning view's world, for as long as that node exists.
    pub(crate) fn lend(&mut self, stage: Gd<Node3D>) {
        self.lent_to = Some(stage);
    }

    /// Needed in every frame in which a cavalier view shows, and once with `None` after that.
    pub(crate) fn lend_to_cavalier(&mut self, render_target: Option<RenderTarget>) {
        self.render_target = render_target;
    }
}

impl Drawn {
    fn new(ctx: &FrameContext) -> Self {
        Self {
            queue: Rc::clone(&ctx.particles),
            assets: Rc::clone(&ctx.assets),
            particles: Particles::new(0),
            sheets: HashMap::new(),
            quad: QuadMesh::new_gd(),
            library_revision: 0,
            parent: None,
        }
    }

    /// `heights` are those that a cavalier view draws.
    fn update(
        &mut self,
        ctx: &FrameContext,
        parent: &mut Gd<Node3D>,
        is_lent: bool,
        heights: Option<Range<i32>>,
    ) {
        for event in std::iter::from_fn(|| ctx.particles.borrow_mut().pop()).take(MAX_EVENTS) {
            if rides_a_bone(&event, &ctx.world) {
                ctx.problems
                    .add("a particle spawner on a bone does not follow the bone's movement");
            }
            self.particles.handle(event, &ctx.world);
        }
        let cutaway = ctx.cutaway.borrow().clone();
        let known = is_lent.then_some::<&dyn Nodes>(&cutaway);
        if let Some(overflow) = self.particles.step(ctx.seconds, &ctx.world, known) {
            ctx.problems
                .add(format!("{overflow}: the rest are left out"));
        }

        if !parent.is_instance_valid() {
            return;
        }
        let id = Some(parent.instance_id());
        let has_moved = std::mem::replace(&mut self.parent, id) != id;
        if has_moved || !Rc::ptr_eq(&ctx.assets, &self.assets) {
            self.assets = Rc::clone(&ctx.assets);
            self.sheets.clear();
        }
        let (seen, now) = (self.library_revision, self.assets.library.revision());
        let changed = (seen != now).then(|| self.assets.library.changed_since(seen));
        self.library_revision = now;
        let mut may_upload = true;
        for (look, batch) in self.particles.batches() {
            if changed
                .iter()
                .flatten()
                .any(|file| look.texture.contains(file))
            {
                self.sheets.remove(&batch.id);
            }
            let sheet = self.sheets.entry(batch.id);
            let sheet = sheet.or_insert_with(|| ParticleBatch::new(look, ctx));
            let is_away = is_lent || heights.is_some();
            if may_upload && sheet.finish(look, ctx, &self.quad, parent, is_away) {
                may_upload = Instant::now() < ctx.deadline;
            }
            match &heights {
                Some(heights) => sheet.draw_cavalier(batch, heights),
                None => sheet.draw(batch, ctx, is_lent),
            }
        }
        if self.sheets.len() > self.particles.batches().len() {
            let kept: Vec<_> = self
                .particles
                .batches()
                .map(|(_, batch)| batch.id)
                .collect();
            self.sheets.retain(|id, _| kept.contains(id));
        }
    }
}

fn rides_a_bone(event: &ParticleEvent, world: &World) -> bool {
    let ParticleEvent::AddSpawner(_, spawner) = event else {
        return false;
    };
    let carrier = spawner.attached.and_then(|id| world.objects.get(id));
    carrier
        .and_then(|object| object.attachment.as_ref())
        .is_some_and(|link| !link.bone.is_empty())
}
