//! `LuantiParticleRenderer`: particles and their spawners.

mod batch;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use godot::classes::notify::Node3DNotification;
use godot::classes::{QuadMesh, ShaderMaterial};
use godot::prelude::*;
use overseer_effects::particles::Particles;
use overseer_world::{Nodes, ParticleEvent, ParticleQueue, World};

use crate::editor;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::render_target::{TargetSlot, ViewKind};
use crate::frame::resources;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use batch::ParticleBatch;

/// The most events taken in one frame.
const MAX_EVENTS: usize = 2048;

/// Draws the particles that a [GoannaSession] is told of. Use one for each session.
///
/// While an [OverseerView] draws them, they show only in cells that someone sees now, and
/// collide only with what it knows.
///
/// ```gdscript
/// var particles := LuantiParticleRenderer.new()
/// particles.session = $Session
/// add_child(particles)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct LuantiParticleRenderer {
    /// The session whose particles are drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    _shaders: Vec<Gd<ShaderMaterial>>,
    pub(crate) target: TargetSlot,
    drawn: Option<ParticleState>,
    base: Base<Node3D>,
}

struct ParticleState {
    /// Stands for the connection. Spawners must outlast its assets, which new media replace.
    queue: Rc<RefCell<ParticleQueue>>,
    assets: Rc<Assets>,
    particles: Particles,
    /// By the id of the batch.
    meshes: HashMap<u64, ParticleBatch>,
    quad: Gd<QuadMesh>,
    library_revision: u64,
    /// The node that the meshes are under.
    parent: Option<InstanceId>,
}

#[godot_api]
impl INode3D for LuantiParticleRenderer {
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
                self._shaders = resources::preload(&["particle_alpha"]);
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl LuantiParticleRenderer {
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

impl LuantiParticleRenderer {
    fn draw(&mut self) {
        let (session, mut drawn) = (self.session.clone(), self.drawn.take());
        let (mut parent, mut view) = self.target.resolve(self.to_gd().upcast());
        // Hiding this node hides them in a cavalier view too.
        if let ViewKind::Cavalier(clip) = &mut view
            && !self.base().is_visible()
        {
            clip.heights = 0..0;
        }
        let reentrant = self.base_mut();
        with_frame(&session, |ctx| {
            drawn.take_if(|old| !ctx.is_some_and(|now| Rc::ptr_eq(&now.particles, &old.queue)));
            if let Some(ctx) = ctx {
                (drawn.get_or_insert_with(|| ParticleState::new(ctx))).update(
                    ctx,
                    &mut parent,
                    &view,
                );
            }
        });
        drop(reentrant);
        self.drawn = drawn;
    }
}

impl ParticleState {
    fn new(ctx: &FrameContext) -> Self {
        Self {
            queue: Rc::clone(&ctx.particles),
            assets: Rc::clone(&ctx.assets),
            particles: Particles::new(0),
            meshes: HashMap::new(),
            quad: QuadMesh::new_gd(),
            library_revision: 0,
            parent: None,
        }
    }

    fn update(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>, view: &ViewKind) {
        for event in std::iter::from_fn(|| ctx.particles.borrow_mut().pop()).take(MAX_EVENTS) {
            if rides_a_bone(&event, &ctx.world) {
                ctx.problems
                    .add("a particle spawner on a bone does not follow the bone's movement");
            }
            self.particles.handle(event, &ctx.world);
        }
        let cutaway = ctx.cutaway.borrow().clone();
        let known = view.is_planning().then_some::<&dyn Nodes>(&cutaway);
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
            self.meshes.clear();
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
                self.meshes.remove(&batch.id);
            }
            let mesh = self.meshes.entry(batch.id);
            let mesh = mesh.or_insert_with(|| ParticleBatch::new(look, ctx));
            let is_away = !matches!(view, ViewKind::FirstPerson);
            if may_upload && mesh.finish(look, ctx, &self.quad, parent, is_away) {
                may_upload = Instant::now() < ctx.deadline;
            }
            match view.cavalier() {
                Some(clip) => mesh.draw_cavalier(batch, &clip.heights),
                None => mesh.draw(batch, ctx, view.is_planning()),
            }
        }
        if self.meshes.len() > self.particles.batches().len() {
            let kept: Vec<_> = self
                .particles
                .batches()
                .map(|(_, batch)| batch.id)
                .collect();
            self.meshes.retain(|id, _| kept.contains(id));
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
