//! The cavalier view's logic, in a small world.

mod bounds;
mod faces;
mod frame;
mod gait;
mod mesh_tracker;
mod occlusion;
mod pointer;

use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};
use overseer_cavalier::*;
use overseer_media::Library;
use overseer_mesh::BakedDefinitions;
use overseer_world::*;

const NODES: [&str; 8] = [
    "stone", "slab", "grass", "chest", "leaves", "water", "fence", "model",
];
const PIXELS: Vec2 = Vec2::new(640.0, 480.0);
const SCALE: f32 = 32.0;

fn node(name: &str) -> Node {
    let id = NODES.iter().position(|known| *known == name);
    id.map_or(Node::AIR, |id| Node::new(id as ContentId))
}

fn node_def(name: &str) -> NodeDef {
    let mut def = NodeDef::solid(name, "[fill:4x4:#808080");
    match name {
        "slab" => {
            let half = Aabb::new(Vec3::splat(-0.5), Vec3::new(0.5, 0.0, 0.5));
            (def.draw_type, def.node_box) = (DrawType::NodeBox, NodeBox::Fixed(vec![half]));
            def.selection_box = def.node_box.clone();
        }
        "grass" => {
            (def.draw_type, def.walkable, def.buildable_to) = (DrawType::Plantlike, false, true)
        }
        "fence" => def.draw_type = DrawType::Fencelike,
        // With no file, it is drawn as a cube.
        "model" => def.draw_type = DrawType::Mesh,
        "chest" => def.rightclickable = true,
        "leaves" => def.draw_type = DrawType::AllFacesOptional,
        "water" => {
            (def.draw_type, def.walkable) = (DrawType::Liquid, false);
            (def.buildable_to, def.pointable) = (true, Pointable::No);
        }
        _ => {}
    }
    def.stores_light = def.draw_type != DrawType::Normal;
    def
}

/// Air for 32 nodes each way. The player holds stone, with their feet in the cell at the origin.
fn world() -> World {
    let mut world = World::new("urist");
    let defs = NodeDefs::new(NODES.map(|name| (node(name).content, node_def(name))));
    world.apply(Update::NodeDefs(Arc::new(defs)));
    let stone = ItemDef {
        node_placement_prediction: "stone".into(),
        range: 4.0,
        ..ItemDef::new("stone", "")
    };
    let items = ItemDefs::new(vec![stone], Default::default());
    world.apply(Update::ItemDefs(Arc::new(items)));
    let items = vec![ItemStack::parse("stone 9")];
    let main = Some(InventoryList { width: 0, items });
    world.apply(Update::Inventory(vec![("main".into(), main)]));
    for index in 0..64 {
        let block = IVec3::new(index % 4, index / 4 % 4, index / 16) - 2;
        world.map.insert(block, Arc::new(Block::filled(Node::AIR)));
    }
    (world.body.position, world.body.on_ground) = (Vec3::NEG_Y / 2.0, true);
    world
}

fn set(world: &mut World, cell: [i32; 3], name: &str) {
    assert!(world.map.set_node(cell.into(), node(name)));
}

fn frame(world: &World) -> ViewFrame {
    ViewFrame::new(world.body.position, PIXELS, SCALE)
}

fn bounds(world: &World) -> Bounds {
    CameraFollower::default().bounds(world, false)
}

/// A ledger, and the meshes that it shows.
struct Picture {
    tracker: MeshTracker<(IVec3, overseer_mesh::Mesh)>,
    tables: BakedDefinitions,
    shown: Vec<(IVec3, overseer_mesh::Mesh)>,
    meshes_made: usize,
}

impl Picture {
    fn of(world: &World) -> Self {
        let mut picture = Self {
            tracker: MeshTracker::new(bounds(world).top),
            tables: BakedDefinitions::bake(Arc::clone(&world.defs), &Library::default()).tables,
            shown: Vec::new(),
            meshes_made: 0,
        };
        picture.settle(world);
        picture
    }

    fn next_jobs(&mut self, world: &World) -> Vec<MeshJob> {
        let (frame, bounds) = (frame(world), bounds(world));
        let region = frame.region(bounds);
        self.tracker.watch(&world.map, &region);
        let orders = self
            .tracker
            .next_jobs(&world.map, &region, bounds.top, frame.centre);
        self.show(world);
        orders
    }

    fn finish(&mut self, world: &World, orders: Vec<MeshJob>) {
        let made = Vec::from_iter(orders.into_iter().map(|order| order.run(&self.tables)));
        self.meshes_made += made.iter().filter(|made| made.mesh.is_some()).count();
        self.tracker.commit(made.into_iter().map(|made| {
            let block = made.piece.block;
            made.map(|mesh| (block, mesh))
        }));
        self.show(world);
    }

    fn show(&mut self, world: &World) {
        let region = frame(world).region(bounds(world));
        self.tracker.show(&region, |mesh, is_shown| match is_shown {
            true => self.shown.push(mesh.clone()),
            false => {
                let at = self.shown.iter().position(|other| other == mesh);
                self.shown.remove(at.expect("only a shown mesh is hidden"));
            }
        });
        while self.tracker.take_dropped().is_some() {}
    }

    fn settle(&mut self, world: &World) {
        loop {
            let orders = self.next_jobs(world);
            if orders.is_empty() {
                return;
            }
            self.finish(world, orders);
        }
    }

    /// The middle of each shown face in quarters of a node, its marks, and its first corner's light.
    fn faces(&self) -> Vec<([i32; 3], u8, u8)> {
        let mut faces = Vec::from_iter(self.shown.iter().flat_map(|(block, mesh)| {
            let quads = mesh.solid.positions.iter().zip(&mesh.solid.corners);
            quads.map(move |(quad, corners)| {
                let middle = Vec3::from(quad[0]).midpoint(quad[2].into());
                let quarters = (middle * 4.0).round().as_ivec3() + block * BLOCK_SIZE * 4;
                let [light, marks] = corners[0].light;
                (
                    quarters.into(),
                    marks & !(mark::AT_EAST | mark::AT_HIGH),
                    light,
                )
            })
        }));
        faces.sort_unstable();
        faces
    }

    /// Those of the face whose middle is at a point, if one is shown.
    fn marks(&self, middle: [f32; 3]) -> Option<u8> {
        let quarters = middle.map(|nodes| (nodes * 4.0) as i32);
        let found = self.faces().into_iter().find(|face| face.0 == quarters);
        found.map(|face| face.1)
    }
}
