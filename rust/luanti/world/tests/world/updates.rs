use super::*;

#[test]
fn a_node_change_names_its_place_and_spares_shared_blocks() {
    let mut world = meadow();
    let place = IVec3::new(-1, -2, -3);
    let shared = world.map.block(IVec3::NEG_ONE).unwrap().clone();
    assert_eq!(
        world.apply(Update::Node(place, Node::new(SLAB))),
        Some(Change::Node(place, Vec::new()))
    );
    assert_eq!(Block::index(place), 13 * 256 + 14 * 16 + 15);
    assert_eq!(world.map.node(place), Some(Node::new(SLAB)));
    assert_eq!(shared.get(place).content, STONE);
    assert_eq!(world.apply(Update::Node(IVec3::splat(99), Node::AIR)), None);
    assert_eq!(world.map.node(IVec3::splat(99)), None);
}

#[test]
fn far_blocks_are_removed_and_named() {
    let mut world = meadow();
    let removed = world.map.remove_far(IVec3::new(2, 0, 0), 2);
    assert_eq!(
        removed.iter().map(|block| block.x).collect::<Vec<_>>(),
        [-1; 4]
    );
    assert_eq!(world.map.blocks().len(), 4);
    assert_eq!(world.map.remove_far(IVec3::MAX, 2).len(), 4);
}

#[test]
fn built_in_nodes_cannot_be_replaced_and_gaps_are_unknown() {
    let defs = NodeDefs::new([
        (AIR, NodeDef::solid("fake", "")),
        (200, NodeDef::solid("stone", "")),
    ]);
    assert_eq!(
        [AIR, 199, 200, 9999].map(|id| defs.get(id).name.as_str()),
        ["air", "unknown", "stone", "unknown"]
    );
    assert_eq!(
        (defs.id_of("stone"), defs.id_of("fake"), defs.id_limit()),
        (Some(200), None, 201)
    );
}

#[test]
fn huds_change_go_and_have_a_limit() {
    let mut world = meadow();
    let added = (0..5000).filter_map(|id| world.apply(Update::AddHud(id, Box::default())));
    assert_eq!(added.count(), 4096);
    assert_eq!(
        world.apply(Update::ChangeHud(7, HudChange::Text("hello".into()))),
        Some(Change::Hud(7))
    );
    assert_eq!(world.huds.get(7).unwrap().text, "hello");
    assert_eq!(world.apply(Update::RemoveHud(7)), Some(Change::Hud(7)));
    assert_eq!(
        world.apply(Update::ChangeHud(7, HudChange::Number(1))),
        None
    );
}

#[test]
fn daylight_follows_the_engines_curve() {
    for (hour, light) in [
        (0.0, 0.175),
        (4.625, 0.175),
        (5.375, 0.5),
        (5.5, 0.5875),
        (12.0, 1.0),
        (18.625, 0.5),
    ] {
        let clock = Clock {
            time: hour / 24.0,
            ..Clock::default()
        };
        assert!(
            (clock.daylight() - light).abs() < 0.001,
            "{hour}: {}",
            clock.daylight()
        );
    }
}

#[test]
fn a_day_lasts_twenty_minutes_at_the_default_speed() {
    let mut clock = Clock {
        time: 0.75,
        speed: 72.0,
        daylight_override: Some(0.3),
    };
    clock.step(600.0);
    assert_eq!((clock.time, clock.daylight()), (0.25, 0.3));
}
