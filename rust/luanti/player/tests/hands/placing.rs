use Interaction::*;

use super::*;

fn click(scene: &mut Scene) -> Vec<PlayerAction> {
    scene.step(Button::Up, Button::Pressed)
}

#[test]
fn a_node_shows_at_once_before_the_face_or_in_place_of_grass() {
    for (pointed, z) in [("stone", 2), ("grass", 3)] {
        let mut scene = Scene::holding("dirt");
        let player_actions = click(scene.set([0, 0, 3], pointed));
        assert_eq!(
            (told(&player_actions), heard(&player_actions)),
            (vec![Place], vec!["placed"])
        );
        assert_eq!(scene.node([0, 0, z]).content, id("dirt"));
    }
}

#[test]
fn it_is_turned_and_tinted_as_the_server_will() {
    let sides = [
        IVec3::Y,
        IVec3::NEG_Y,
        IVec3::X,
        IVec3::NEG_X,
        IVec3::Z,
        IVec3::NEG_Z,
    ];
    for (param2, side) in (0..).zip(sides) {
        let mut scene = Scene::holding("torch");
        scene.ray.direction = side.as_vec3();
        click(scene.set((side * 4).into(), "stone"));
        assert_eq!(scene.node((side * 3).into()).param2, param2);
    }
    let mut scene = Scene::holding(r#"chest 1 0 "\u0001palette_index\u000270\u0003""#);
    scene.ray.direction = Vec3::NEG_X;
    click(scene.set([-3, 0, 0], "stone"));
    assert_eq!(scene.node([-2, 0, 0]).param2, 64 + 3);
}

#[test]
fn a_torch_without_a_wall_is_left_to_the_server() {
    let mut scene = Scene::holding("torch");
    let player_actions = click(scene.set([0, 0, 3], "torch"));
    assert_eq!(
        (told(&player_actions), heard(&player_actions)),
        (vec![Place], vec!["failed"])
    );
    assert_eq!(scene.node([0, 0, 2]).content, AIR);
}

#[test]
fn nothing_solid_is_put_where_the_player_stands() {
    for (item, expected) in [("dirt", vec![]), ("torch", vec![Place])] {
        assert_eq!(
            told(&click(Scene::holding(item).set([0, 0, 1], "stone"))),
            expected
        );
    }
}

#[test]
fn a_held_button_builds_under_every_jump() {
    let controls = overseer_world::Controls {
        jump: true,
        ..Default::default()
    };
    // The button goes down at every moment of its interval before the jump.
    for wait in 1..30 {
        let (mut scene, mut mover) = (Scene::holding("dirt"), overseer_player::Mover::default());
        scene.set([0, -1, 0], "stone").world.body.position = Vec3::NEG_Y * 0.5;
        for frame in 0..wait + (0.65 / FRAME) as usize {
            let held = if frame < wait {
                Default::default()
            } else {
                controls
            };
            mover.step(&mut scene.world, FRAME, held);
            (scene.ray.origin, scene.ray.direction) = (scene.world.body.eye(), Vec3::NEG_Y);
            scene.step(Button::Up, Button::Held);
        }
        assert_eq!(scene.node([0, 0, 0]).content, id("dirt"), "{wait}");
        assert!(scene.world.body.position.y > 0.49, "{wait}");
    }
}

#[test]
fn a_node_is_worked_unless_the_player_sneaks() {
    let mut scene = Scene::holding("dirt");
    let target = face([0, 0, 3], [0, 0, 2]);
    assert_eq!(
        click(scene.set([0, 0, 3], "chest")),
        [PlayerAction::Tell(Place, target)]
    );

    let fields = [("formspec".to_owned(), "size[1,1]".to_owned())].into();
    let meta = Arc::new(NodeMeta {
        fields,
        ..NodeMeta::default()
    });
    scene
        .set([0, 0, 3], "stone")
        .world
        .apply(Update::Meta(IVec3::Z * 3, meta));
    assert_eq!(click(&mut scene), [PlayerAction::OpenForm(IVec3::Z * 3)]);

    scene.world.body.controls.sneak = true;
    click(&mut scene);
    assert_eq!(scene.node([0, 0, 2]).content, id("dirt"));
}

#[test]
fn holding_repeats_on_nodes_alone() {
    let hold = |scene: &mut Scene| {
        let first = click(scene);
        let rest = (0..30).flat_map(|_| scene.step(Button::Up, Button::Held));
        told(&Vec::from_iter(first.into_iter().chain(rest)))
    };
    let mut scene = Scene::holding("");
    assert_eq!(hold(&mut scene), [SecondaryUse]);
    assert_eq!(hold(scene.set([0, 0, 3], "stone")), [Place; 3]);
    scene.spawn(2, Vec3::Z);
    assert_eq!(hold(&mut scene), [Place]);
}
