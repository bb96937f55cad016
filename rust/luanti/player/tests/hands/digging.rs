use Interaction::*;

use super::*;

/// The frame in which a dig of the node before the eye ends.
fn frames_to_dig(item: &str, node: &str) -> Option<usize> {
    let told = Scene::holding(item).set([0, 0, 2], node).dig_for(200);
    told.iter()
        .find(|(_, action)| *action == FinishDigging)
        .map(|(frame, _)| *frame)
}

#[test]
fn a_dig_takes_the_time_of_the_tool_or_else_of_the_hand() {
    let quick = r#"pick 1 0 "\u0001tool_capabilities\u0002{\"groupcaps\":{\"cracky\":{\"maxlevel\":0,\"times\":[null,null,null,0.3]}}}\u0003""#;
    // Two spare levels halve the pick's two seconds.
    for (item, node, seconds) in [
        ("pick", "stone", 1.0),
        ("pick", "dirt", 0.7),
        ("", "torch", 0.0),
        (quick, "stone", 0.3),
    ] {
        let taken = frames_to_dig(item, node).unwrap() as f32 * FRAME;
        assert!(
            (seconds - 0.001..seconds + 0.021).contains(&taken),
            "{node}: {taken}"
        );
    }
    assert_eq!(frames_to_dig("", "stone"), None);
}

#[test]
fn a_node_cracks_sounds_and_goes_before_the_server_answers() {
    let mut scene = Scene::holding("pick");
    let first = scene
        .set([0, 0, 2], "stone")
        .step(Button::Pressed, Button::Up);
    assert_eq!(
        (told(&first), heard(&first)),
        (vec![Punch], vec!["default_dig_cracky"])
    );
    for _ in 0..25 {
        scene.step(Button::Held, Button::Up);
    }
    assert!((scene.interactor.crack().unwrap().1 - 0.5).abs() < 0.001);
    let rest = Vec::from_iter((0..26).flat_map(|_| scene.step(Button::Held, Button::Up)));
    assert_eq!(
        (told(&rest), heard(&rest).pop()),
        (vec![FinishDigging], Some("dug"))
    );
    assert_eq!(
        (scene.node([0, 0, 2]).content, scene.interactor.crack()),
        (AIR, None)
    );
}

#[test]
fn letting_go_looking_away_or_changing_tools_gives_up() {
    type Change = fn(&mut Scene);
    let changes: [(Change, Button); 3] = [
        (|_| {}, Button::Up),
        (|scene| scene.ray.direction = Vec3::X, Button::Held),
        (|scene| scene.world.wield_index = 1, Button::Held),
    ];
    for (change, button) in changes {
        let mut scene = Scene::holding("pick");
        scene.set([0, 0, 2], "stone").dig_for(30);
        change(&mut scene);
        assert_eq!(told(&scene.step(button, Button::Up))[0], StopDigging);
        assert!(
            scene
                .interactor
                .crack()
                .is_none_or(|(_, progress)| progress == 0.0)
        );
    }
}

#[test]
fn one_click_takes_one_torch() {
    let mut scene = Scene::holding("");
    let told = scene
        .set([0, 0, 1], "torch")
        .set([0, 0, 2], "torch")
        .dig_for(7);
    assert_eq!(told, [(0, Punch), (0, FinishDigging)]);
}

#[test]
fn a_held_button_punches_five_times_a_second_but_not_what_strays_into_a_dig() {
    let mut scene = Scene::holding("");
    scene.spawn(2, Vec3::Z);
    assert_eq!(scene.dig_for(50).len(), 5);
    let mut scene = Scene::holding("pick");
    scene.set([0, 0, 3], "stone").dig_for(5);
    scene.spawn(2, Vec3::Z);
    assert_eq!(told(&scene.step(Button::Held, Button::Up)), []);
    assert_eq!(scene.target(), Target::Object(2));
}

#[test]
fn a_usable_item_is_used_once_a_press_and_digs_nothing() {
    assert_eq!(
        Scene::holding("bucket").set([0, 0, 2], "torch").dig_for(50),
        [(0, Use)]
    );
}

#[test]
fn the_dead_and_those_without_the_privilege_tell_the_server_nothing() {
    let mut scene = Scene::holding("pick");
    scene.set([0, 0, 2], "stone").dig_for(5);
    scene.world.hp = 0;
    assert_eq!(scene.step(Button::Up, Button::Pressed), []);
    (scene.world.hp, scene.world.privileges) = (20, Vec::new());
    assert_eq!(scene.step(Button::Pressed, Button::Pressed), []);
}
