//! `TerrainRenderer`: the map, as first person sees it.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use overseer_mesh::Style;
use overseer_terrain::Neighbourhood;
use overseer_world::{BLOCK_SIZE, block_of, node_at};

use crate::assets::{Assets, Materials};
use crate::geometry::Geometry;
use crate::owned::Owned;
use crate::session::{GoannaSession, Turn};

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

    blocks: HashMap<IVec3, Owned<MeshInstance3D>>,
    jobs: VecDeque<(IVec3, Receiver<Option<Geometry>>)>,
    /// The connection's count of dropped blocks when their meshes were last freed.
    dropped_seen: u64,
}

#[godot_api]
impl INode3D for TerrainRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.base_mut().set_process(true),
            Node3DNotification::PROCESS => {
                let (session, mut drawn) = (self.session.clone(), self.drawn.take());
                let mut base = self.base_mut();
                Turn::take(&session, |turn| {
                    drawn.take_if(|old| {
                        !turn.is_some_and(|now| Rc::ptr_eq(&now.assets, &old.assets))
                    });
                    if let Some(turn) = turn {
                        drawn
                            .get_or_insert_with(|| Drawn::new(turn))
                            .update(turn, &mut base);
                    }
                });
                drop(base);
                self.drawn = drawn;
            }
            _ => {}
        }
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
    fn new(turn: &Turn) -> Self {
        Self {
            materials: turn.assets.materials(),
            assets: Rc::clone(&turn.assets),
            blocks: HashMap::new(),
            jobs: VecDeque::new(),
            dropped_seen: 0,
        }
    }

    fn update(&mut self, turn: &Turn, parent: &mut Gd<Node3D>) {
        let map = &turn.world.map;
        if std::mem::replace(&mut self.dropped_seen, turn.blocks_dropped) != turn.blocks_dropped {
            self.blocks.retain(|&block, _| map.block(block).is_some());
        }

        while let Some((block, job)) = self.jobs.front() {
            let (block, Ok(geometry)) = (*block, job.try_recv()) else {
                break;
            };
            self.jobs.pop_front();
            self.blocks.remove(&block);
            if let Some(geometry) = geometry.filter(|_| map.block(block).is_some()) {
                let instance = geometry.show(parent, block * BLOCK_SIZE, &self.materials);
                self.blocks.insert(block, instance);
            }
            if std::time::Instant::now() > turn.deadline {
                break;
            }
        }

        let centre = block_of(node_at(turn.world.body.position));
        let busy = |block| self.jobs.iter().any(|(other, _)| *other == block);
        let room = MAX_IN_FLIGHT - self.jobs.len();
        for block in turn.unmeshed.borrow_mut().take(centre, room, busy) {
            let around = Neighbourhood::of(map, block);
            let tables = Arc::clone(&self.assets.tables);
            let job = move || Geometry::of(&tables.mesh(&around.volume(), Style::World));
            self.jobs.push_back((block, turn.workers.mesh(job)));
        }
    }
}
