use mark::{CUT, EAST, HIGH, LEAVES, LOW, WEST};

use super::*;

#[test]
fn edges_are_outlined_where_they_meet_no_other_block() {
    let mut world = world();
    set(&mut world, [15, 0, 3], "stone");
    let (top, front) = ([15.0, 0.5, 3.0], [15.0, 0.0, 2.5]);
    let picture = Picture::of(&world);
    assert_eq!(picture.marks(top), Some(WEST | EAST | LOW | HIGH));
    assert_eq!(picture.marks(front), Some(WEST | EAST | LOW));
    assert_eq!(
        picture.faces().len(),
        4,
        "the underside and the east are never seen or lit"
    );

    let beside = [
        ([16, 0, 3], "chest"),
        ([14, 0, 3], "grass"),
        ([15, 0, 4], "water"),
        ([15, -1, 3], "stone"),
    ];
    beside
        .into_iter()
        .for_each(|(cell, name)| set(&mut world, cell, name));
    let picture = Picture::of(&world);
    assert_eq!(picture.marks(top), Some(WEST | LOW | HIGH));
    assert_eq!(picture.marks(front), Some(WEST));
}

#[test]
fn a_slab_meets_a_block_but_the_top_of_the_block_does_not_meet_the_slab() {
    let mut world = world();
    set(&mut world, [3, 0, 3], "slab");
    set(&mut world, [4, 0, 3], "stone");
    let picture = Picture::of(&world);
    assert_eq!(picture.marks([3.0, 0.0, 3.0]), Some(WEST | LOW | HIGH));
    assert_eq!(
        picture.marks([4.0, 0.5, 3.0]),
        Some(WEST | EAST | LOW | HIGH)
    );
}

#[test]
fn the_clip_closes_what_it_cuts_at_any_height_in_a_block() {
    for roof in [2, 15, 16, 17] {
        let mut world = world();
        set(&mut world, [0, roof, 0], "stone");
        (0..20).for_each(|y| set(&mut world, [3, y, 0], "stone"));
        set(&mut world, [6, roof - 1, 0], "stone");
        let (picture, cut) = (Picture::of(&world), roof as f32 - 0.5);
        let all = WEST | EAST | LOW | HIGH;
        assert_eq!(picture.marks([3.0, cut, 0.0]), Some(all | CUT));
        assert_eq!(picture.marks([6.0, cut, 0.0]), Some(all), "a real top");
        assert!(picture.faces().iter().all(|(at, ..)| at[1] < roof * 4 - 1));
    }
}

#[test]
fn the_edge_of_the_loaded_map_is_closed() {
    let mut world = world();
    set(&mut world, [3, 20, -32], "stone");
    let marks = Picture::of(&world).marks([3.0, 20.0, -32.5]);
    assert_eq!(marks, Some(WEST | EAST | LOW | CUT));
}

#[test]
fn leaves_are_solid_blocks_and_dark_air_is_lit() {
    let mut world = world();
    set(&mut world, [3, 0, 3], "leaves");
    set(&mut world, [3, 1, 3], "leaves");
    let picture = Picture::of(&world);
    assert_eq!(picture.marks([3.0, 0.5, 3.0]), None);
    let is_lit_leaves = |(_, marks, light): &(_, u8, u8)| marks & LEAVES != 0 && *light == 255;
    assert_eq!(
        picture
            .faces()
            .iter()
            .filter(|face| is_lit_leaves(face))
            .count(),
        7
    );
}

#[test]
fn models_and_fences_have_the_outlines_of_a_block() {
    for (name, front) in [("model", 2.5), ("fence", 2.75)] {
        let mut world = world();
        set(&mut world, [3, 0, 3], name);
        let lines = |world: &World| {
            let picture = Picture::of(world);
            let faces = picture.faces();
            // The middle of a post's front is rounded to that of the cell, as its back's is.
            let at_front = faces.iter().filter(|(at, ..)| at[1] == 0 && at[0] == 12);
            let at_front = at_front.filter(|(at, ..)| at[2] <= (front * 4.0) as i32 + 1);
            let top = picture.marks([3.0, 0.5, 3.0]).map(u8::count_ones);
            (top, at_front.map(|face| face.1.count_ones()).max())
        };
        assert_eq!(lines(&world), (Some(4), Some(3)), "a {name} alone");
        set(&mut world, [3, -1, 3], "stone");
        assert_eq!(lines(&world), (Some(4), Some(2)), "a {name} on a block");
    }
}

#[test]
fn models_that_meet_have_no_line_between_them() {
    let mut world = world();
    set(&mut world, [3, 0, 3], "model");
    set(&mut world, [4, 0, 3], "model");
    let marks = Picture::of(&world).marks([3.0, 0.5, 3.0]);
    assert_eq!(marks.map(u8::count_ones), Some(3));
}
