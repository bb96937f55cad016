use glam::Vec3;
use overseer_media::Library;
use overseer_mesh::VertexAttributes;
use overseer_world::{AlphaMode, DrawType, IGNORE, Liquid, NodeDef, Param2Kind, TileAnimation};

use crate::{IT, STONE, Scene, node};

const FLOW: u16 = 3;
const GLASS: u16 = 4;

fn pond() -> Scene {
    let form = |name: &str, draw_type| {
        let mut def = NodeDef {
            name: name.into(),
            alpha: AlphaMode::Blend,
            waving: 3,
            ..node(draw_type, Param2Kind::None)
        };
        def.tiles
            .iter_mut()
            .for_each(|tile| tile.backface_culling = false);
        def.special_tiles = def.tiles.clone();
        def.special_tiles[0].animation = TileAnimation::Vertical {
            aspect_w: 2,
            aspect_h: 1,
            length: 3.0,
        };
        def.liquid = Liquid {
            source: "water".into(),
            flowing: "flow".into(),
            range: 8,
            ..Liquid::default()
        };
        def
    };
    let more = [
        form("flow", DrawType::FlowingLiquid),
        node(DrawType::Glasslike, Param2Kind::None),
    ];
    Scene::with(form("water", DrawType::Liquid), more, &Library::default())
}

#[test]
fn flowing_liquid_slopes_from_its_source_and_runs_downhill() {
    let banks = pond().put([0, 0, 1], IGNORE, 0).put([0, 0, -1], IGNORE, 0);
    let scene = banks
        .put([0, 0, 0], FLOW, 7)
        .put([-1, 0, 0], IT, 0)
        .put([1, 0, 0], FLOW, 3);
    let quads = scene.quads();
    assert!(quads.iter().all(|quad| quad.blended));
    let top = quads
        .iter()
        .find(|quad| quad.front().y > 0.5 && quad.centre().y > 0.3 && quad.centre().x == 0.0)
        .unwrap();
    top.assert_shows([0.0, 0.0], [-0.5, 0.5, -0.5]);
    top.assert_shows([0.0, 1.0], [0.5, 0.1875, -0.5]);
    let tile = scene.baked.atlas.tiles[usize::from(top.corners[0].tile)];
    assert_eq!((tile.frames, tile.frame_seconds), (2, 1.5));
    assert!(
        !quads.iter().any(|quad| quad.centre().x == -0.5),
        "no wall between the two forms"
    );
}

#[test]
fn a_surface_knows_its_shore_and_bobs_only_under_open_air() {
    let scene = pond().put([0, 0, 0], IT, 0).put([1, 0, 1], STONE, 0);
    let top = scene.facing(Vec3::Y);
    assert_eq!(
        [[0.5, 0.5, 0.5], [-0.5, 0.5, 0.5]].map(|at| top.corner_at(at).shore),
        [255, 0]
    );
    assert_eq!(
        top.corners[0].traits,
        VertexAttributes::LIQUID | VertexAttributes::BOBS
    );
    assert_eq!(
        scene
            .facing(Vec3::NEG_Z)
            .corner_at([0.5, -0.5, -0.5])
            .traits
            & VertexAttributes::BOBS,
        0
    );
    let covered = scene.put([0, 1, 0], STONE, 0).quads();
    assert!(
        covered
            .iter()
            .flat_map(|quad| quad.corners)
            .all(|corner| corner.traits == VertexAttributes::LIQUID)
    );
}

#[test]
fn water_shows_from_inside_except_against_glass() {
    let faces = |scene: Scene| scene.quads().iter().filter(|quad| quad.blended).count();
    let quads = pond().put([0, 0, 0], IT, 0).quads();
    let inwards: Vec<_> = quads
        .iter()
        .map(|quad| quad.front().dot(quad.centre()) < 0.0)
        .collect();
    assert_eq!(
        inwards,
        [[true; 6], [false; 6]].concat(),
        "the insides are drawn first"
    );
    assert_eq!(
        faces(pond().put([0, 0, 0], IT, 0).put([1, 0, 0], GLASS, 0)),
        11
    );
}
