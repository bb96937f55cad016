use glam::Vec3;
use overseer_media::Library;
use overseer_mesh::Mesh;
use overseer_world::{DrawType, NodeDef, Param2Kind};

use crate::{HERE, IT, Scene, node};

/// An upright square and a flat triangle, each with its own tile. Luanti mirrors an OBJ's x.
const SHELF: &str = "v .4 .4 -.2\nv -.4 .4 -.2\nv -.4 -.4 -.2\nv .4 -.4 -.2\nv 0 .4 .3
vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\ng front\nf 4/4 3/3 2/2 1/1\ng top\nf 1/1 2/2 5/3\n";

fn scene(obj: &str, kind: Param2Kind, param2: u8) -> Scene {
    let library = Library::new([("it.obj".into(), obj.into())], &[]);
    let def = NodeDef {
        mesh: "it.obj".into(),
        visual_scale: 0.5,
        ..node(DrawType::Mesh, kind)
    };
    Scene::with(def, [], &library).put([0, 0, 0], IT, param2)
}

#[test]
fn a_model_is_scaled_and_turned_and_takes_a_tile_for_each_part() {
    let plain = scene(SHELF, Param2Kind::None, 0);
    assert_eq!(
        plain
            .quads()
            .iter()
            .map(|quad| quad.red)
            .collect::<Vec<_>>(),
        [1, 2]
    );
    plain
        .facing(Vec3::NEG_Z)
        .assert_shows([0.0, 0.0], [-0.2, 0.2, -0.1]);
    scene(SHELF, Param2Kind::Facedir, 1)
        .facing(Vec3::NEG_X)
        .assert_shows([0.0, 0.0], [-0.1, 0.2, 0.2]);
    scene(SHELF, Param2Kind::DegRotate, 60)
        .facing(Vec3::X)
        .assert_shows([0.0, 0.0], [0.1, 0.2, -0.2]);
}

#[test]
fn a_broken_or_enormous_model_is_a_cube_and_one_problem() {
    for obj in [
        "f 7 8 9\n".to_owned(),
        SHELF.to_owned() + &"f 1/1 2/2 5/3\n".repeat(20_000),
    ] {
        let scene = scene(&obj, Param2Kind::None, 0);
        assert_eq!((scene.quads().len(), scene.baked.problems.len()), (6, 1));
    }
}

#[test]
fn a_block_of_heavy_models_is_cut_short() {
    let mut scene = scene(
        &(SHELF.to_owned() + &"f 1/1 2/2 5/3\n".repeat(10_000)),
        Param2Kind::None,
        0,
    );
    let heavy = scene.volume.get(HERE);
    (0..16).for_each(|y| scene.volume.row_mut(y, 0).fill(heavy));
    let mesh = scene.mesh();
    assert!(mesh.is_cut_short && mesh.quads() < Mesh::MAX_QUADS + 10_010);
}
