//! Marks in, meshes out.

#![cfg(test)]

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use overseer_channel::OrderMark;
use overseer_ghosts::{GhostMap, GhostState, MARKING};
use overseer_media::Library;
use overseer_mesh::{BakedDefinitions, Mesh};
use overseer_world::{Aabb, DrawType, NodeBox, NodeDef, NodeDefs, Param2Kind};
use serde_json::{Value, json};

struct Scene {
    tables: BakedDefinitions,
    map: GhostMap,
    meshes: HashMap<IVec3, Mesh>,
}

impl Scene {
    fn new() -> Self {
        let stone = NodeDef::solid("stone", "[fill:4x4:#808080");
        let north_half = Aabb::new(Vec3::new(-0.5, -0.5, 0.0), Vec3::splat(0.5));
        let panel = NodeDef {
            draw_type: DrawType::NodeBox,
            node_box: NodeBox::Fixed(vec![north_half]),
            param2_kind: Param2Kind::Facedir,
            ..NodeDef::solid("panel", "[fill:4x4:#808080")
        };
        let defs = Arc::new(NodeDefs::new([(0, stone), (1, panel)]));
        Self {
            tables: BakedDefinitions::bake(defs, &Library::default()).tables,
            map: GhostMap::default(),
            meshes: HashMap::new(),
        }
    }

    /// Replaces every mark, and says how many blocks were meshed for that.
    fn show(&mut self, marks: impl IntoIterator<Item = ([i32; 3], Value)>) -> usize {
        let mut records = HashMap::<[i32; 3], Arc<Vec<OrderMark>>>::new();
        for ([x, y, z], mut fields) in marks {
            fields["pos"] = json!({"x": x, "y": y, "z": z});
            let mark = serde_json::from_str(&fields.to_string()).unwrap();
            Arc::make_mut(records.entry([x >> 4, y, z >> 4]).or_default()).push(mark);
        }
        self.map.set_marks(&records, self.tables.defs());
        self.mesh()
    }

    fn mesh(&mut self) -> usize {
        let next = || self.map.next_mesh(IVec3::ZERO, &self.tables);
        let meshes = Vec::from_iter(std::iter::from_fn(next));
        let count = meshes.len();
        self.meshes.extend(meshes);
        count
    }

    /// Each face's middle and its state. Every one must look the way that its normal says.
    fn faces(&self) -> Vec<(Vec3, u8)> {
        let mut faces = Vec::new();
        for (block, mesh) in &self.meshes {
            for (quad, corners) in mesh.solid.positions.iter().zip(&mesh.solid.corners) {
                let [a, b, c, d] = quad.map(Vec3::from);
                assert!((c - a).cross(d - b).dot(corners[0].direction()) > 0.0);
                faces.push((a.midpoint(c) + (block * 16).as_vec3(), corners[0].light[1]));
            }
        }
        faces
    }

    fn bounds(&self) -> [[f32; 3]; 2] {
        let middles = || self.faces().into_iter().map(|face| face.0);
        [Vec3::min, Vec3::max].map(|pick| middles().reduce(pick).unwrap().into())
    }
}

fn cube(side: i32, fields: &Value) -> Vec<([i32; 3], Value)> {
    let cell = |at: i32| [at % side, at / side % side, at / side / side];
    Vec::from_iter((0..side.pow(3)).map(|at| (cell(at), fields.clone())))
}

#[test]
fn a_node_is_turned_as_it_will_be_and_a_floor_lies_under_its_mark() {
    let mut scene = Scene::new();
    scene.show([([3, 0, 3], json!({"node": "panel", "param2": 1}))]);
    assert_eq!(scene.bounds(), [[3.0, -0.5, 2.5], [3.5, 0.5, 3.5]]);
    scene.show([([3, 0, 3], json!({"kind": "floor", "node": "stone"}))]);
    assert_eq!(scene.bounds(), [[2.5, -1.5, 2.5], [3.5, -0.5, 3.5]]);
}

#[test]
fn a_mark_may_cover_the_cells_over_it_but_only_so_many() {
    let mut scene = Scene::new();
    scene.show([([3, 15, 3], json!({"node": "stone", "upper": "panel"}))]);
    let upper = scene.map.get(IVec3::new(3, 16, 3)).unwrap();
    assert_eq!(upper.node.map(|node| node.content), Some(1));
    scene.show([([3, 15, 3], json!({"kind": "dig", "height": 200}))]);
    assert_eq!(scene.bounds(), [[2.5, 14.5, 2.5], [3.5, 18.5, 3.5]]);
}

#[test]
fn states_are_told_apart_and_finished_work_has_no_ghost() {
    let mut scene = Scene::new();
    for (state, expected) in [
        ("accepted", Some(GhostState::Planned)),
        ("in_progress", Some(GhostState::Planned)),
        ("blocked", Some(GhostState::Blocked)),
        ("proposed", Some(GhostState::Proposed)),
        ("done", None),
    ] {
        for (node, kind) in [("stone", 0), ("", MARKING), ("no such node", MARKING)] {
            scene.show([([3, 0, 3], json!({"state": state, "node": node}))]);
            let states = Vec::from_iter(scene.faces().into_iter().map(|face| face.1));
            let sides = expected.map_or(vec![], |state| vec![state as u8 + kind; 6]);
            assert_eq!(states, sides, "{state} {node}");
        }
    }
}

#[test]
fn a_large_plan_has_only_its_outside_and_a_change_meshes_one_block() {
    for fields in [json!({"kind": "dig"}), json!({"node": "stone"})] {
        let (mut scene, mut marks) = (Scene::new(), cube(20, &fields));
        scene.show(marks.clone());
        assert_eq!(scene.faces().len(), 6 * 20 * 20);
        let inner = marks.iter().position(|mark| mark.0 == [5, 5, 5]).unwrap();
        marks[inner].1["state"] = json!("in_progress");
        assert_eq!(scene.show(marks.clone()), 0, "that does not show");
        marks.remove(inner);
        assert_eq!(scene.show(marks), 1);
        assert_eq!(scene.faces().len(), 6 * 20 * 20 + 6);
        scene.show([]);
        assert_eq!(scene.faces(), []);
    }
}

#[test]
fn the_clip_closes_what_it_cuts() {
    let mut scene = Scene::new();
    scene.show(cube(18, &json!({"kind": "dig"})));
    for (top, height) in [(Some(17), 17), (Some(16), 16), (Some(2), 2), (None, 18)] {
        scene.map.set_top(top);
        scene.mesh();
        assert_eq!(scene.faces().len(), 2 * 18 * 18 + 4 * 18 * height);
    }
}

#[test]
fn only_so_many_blocks_are_drawn() {
    let mut scene = Scene::new();
    scene.show((0..600).map(|block| ([block * 16 + 5, 5, 5], json!({}))));
    assert_eq!(scene.faces().len(), 6 * 512);
}
