//! `TerrainRenderer`: the map, as first person sees it.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use overseer_mesh::Style;
use overseer_terrain::Neighbourhood;
use overseer_world::{BLOCK_SIZE, block_of, node_at};

use crate::assets::{Assets, Materials};
use crate::geometry::Geometry;
use crate::session::{Connection, GoannaSession};

/// Blocks being meshed or waiting for upload. Few enough that a nearer one never waits long.
const MAX_IN_FLIGHT: usize = 64;

/// Draws the map that a [GoannaSession] has received. Use one for each session.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct TerrainRenderer {
    /// The session whose map is drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    drawn: Option<Drawn>,
    base: Base<Node3D>,
}

struct Drawn {
    assets: Rc<Assets>,
    materials: Materials,
    root: Gd<Node3D>,
    blocks: HashMap<IVec3, Gd<MeshInstance3D>>,
    jobs: VecDeque<(IVec3, Receiver<Option<Geometry>>)>,
    /// The connection's count of dropped blocks when their meshes were last freed.
    dropped_seen: u64,
}

#[godot_api]
impl INode3D for TerrainRenderer {
    fn process(&mut self, _delta: f64) {
        let Some(mut session) = crate::live(&self.session) else {
            return;
        };
        let mut session = session.bind_mut();
        let shift = session.meter.begin();
        let assets = session.assets();
        let is_old = |drawn: &mut Drawn| !assets.iter().any(|now| Rc::ptr_eq(now, &drawn.assets));
        if let Some(old) = self.drawn.take_if(is_old) {
            old.root.free();
        }
        if let (Some(assets), Some(connection)) = (assets, &mut session.connection) {
            let mut parent = self.to_gd().upcast();
            self.drawn
                .get_or_insert_with(|| Drawn::new(assets, &mut parent))
                .update(connection, shift.deadline);
        }
        session.meter.end(shift);
    }
}

#[godot_api]
impl TerrainRenderer {
    /// How many blocks have a mesh.
    #[func]
    fn get_block_count(&self) -> i64 {
        self.drawn
            .as_ref()
            .map_or(0, |drawn| drawn.blocks.len() as i64)
    }
}

impl Drawn {
    fn new(assets: Rc<Assets>, parent: &mut Gd<Node3D>) -> Self {
        let root = Node3D::new_alloc();
        parent.add_child(&root);
        Self {
            materials: assets.materials(),
            assets,
            root,
            blocks: HashMap::new(),
            jobs: VecDeque::new(),
            dropped_seen: 0,
        }
    }

    fn update(&mut self, connection: &mut Connection, deadline: Instant) {
        let map = &connection.world.map;
        if self.dropped_seen != connection.blocks_dropped {
            self.dropped_seen = connection.blocks_dropped;
            let gone = self
                .blocks
                .extract_if(|&block, _| map.block(block).is_none());
            gone.for_each(|(_, instance)| instance.free());
        }

        while let Some((block, job)) = self.jobs.front() {
            let (block, Ok(geometry)) = (*block, job.try_recv()) else {
                break;
            };
            self.jobs.pop_front();
            if let Some(old) = self.blocks.remove(&block) {
                old.free();
            }
            if let Some(geometry) = geometry.filter(|_| map.block(block).is_some()) {
                let instance = geometry.show(&mut self.root, block * BLOCK_SIZE, &self.materials);
                self.blocks.insert(block, instance);
            }
            if Instant::now() > deadline {
                break;
            }
        }

        let centre = block_of(node_at(connection.world.body.position));
        let busy = |block| self.jobs.iter().any(|(other, _)| *other == block);
        let room = MAX_IN_FLIGHT - self.jobs.len();
        for block in connection.unmeshed.take(centre, room, busy) {
            let around = Neighbourhood::of(map, block);
            let tables = Arc::clone(&self.assets.tables);
            let job = move || Geometry::of(&tables.mesh(&around.volume(), Style::World));
            self.jobs.push_back((block, connection.workers.mesh(job)));
        }
    }
}
