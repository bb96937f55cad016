use super::*;

/// Someone who stands in the cell at the origin.
const BODY: Aabb = Aabb {
    min: Vec3::new(-0.3, -0.5, -0.3),
    max: Vec3::new(0.3, 1.2, 0.3),
};

#[test]
fn a_body_is_hidden_only_by_blocks_that_are_drawn_over_it() {
    let mut world = world();
    assert!(!is_behind_blocks(&world, BODY, &(-32..24)));
    for (name, hides) in [("leaves", false), ("water", false), ("stone", true)] {
        (-9..=0).for_each(|z| set(&mut world, [0, 5, z], name));
        assert_eq!(is_behind_blocks(&world, BODY, &(-32..24)), hides, "{name}");
    }
    assert!(!is_behind_blocks(&world, BODY, &(-32..5)), "under the clip");
}

#[test]
fn a_head_shows_over_the_wall_of_a_tunnel_that_is_cut_open() {
    let mut world = world();
    (0..4).for_each(|y| set(&mut world, [0, y, -1], "stone"));
    assert!(!is_behind_blocks(&world, BODY, &(-32..2)));
    assert!(is_behind_blocks(&world, BODY, &(-32..4)));
}
