use super::*;

fn free(world: &World, point: [f32; 3]) -> Pointer {
    let (frame, bounds) = (frame(world), bounds(world));
    Pointer::free(
        world,
        &frame,
        frame.project(point.into()),
        bounds.floor..bounds.top,
        true,
    )
}

fn locked(world: &World, cell: [i32; 3]) -> Pointer {
    let frame = frame(world);
    let top = IVec3::from(cell).as_vec3() + Vec3::Y / 2.0;
    Pointer::locked(world, &frame, frame.project(top), cell[1])
}

fn face(under: [i32; 3], above: [i32; 3]) -> Target {
    Target::Node {
        under: under.into(),
        above: above.into(),
    }
}

fn ghost(pointer: &Pointer) -> Option<([i32; 3], bool)> {
    pointer.ghost.map(|ghost| (ghost.cell.into(), ghost.fits))
}

#[test]
fn the_pointer_is_on_the_nearest_cube_that_is_drawn_under_it() {
    let (mut random, mut world) = (fastrand::Rng::with_seed(4), world());
    let cells =
        Vec::from_iter((0..600).map(|_| [random.i32(1..6), random.i32(-9..9), random.i32(-9..9)]));
    cells
        .iter()
        .for_each(|cell| set(&mut world, *cell, "stone"));
    set(&mut world, [0, 5, 0], "stone");
    for _ in 0..150 {
        let (x, row) = (random.i32(1..6), random.i32(-7..7));
        // A cube's top is shown in the row above its front.
        let covers = |cell: &&[i32; 3]| {
            cell[0] == x && cell[1] < 5 && (0..2).contains(&(cell[1] + cell[2] - row))
        };
        let expected = cells
            .iter()
            .filter(covers)
            .max_by_key(|cell| cell[1] - cell[2])
            .map(|&[x, y, z]| {
                face(
                    [x, y, z],
                    if y + z == row {
                        [x, y + 1, z]
                    } else {
                        [x, y, z - 1]
                    },
                )
            });
        let point = [x as f32 + 0.3, 0.0, row as f32 + 0.1 + 0.8 * random.f32()];
        assert_eq!(free(&world, point).spot.map(|spot| spot.target), expected);
    }
}

#[test]
fn what_is_out_of_reach_is_told_of_but_not_aimed_at() {
    let mut world = world();
    for x in [4, 5] {
        set(&mut world, [x, 1, 0], "stone");
    }
    let near = free(&world, [4.0, 1.5, 0.0]);
    assert_eq!(
        (near.aim.dig, ghost(&near)),
        (face([4, 1, 0], [4, 2, 0]), Some(([4, 2, 0], true)))
    );
    assert_eq!(near.point, Vec3::new(4.0, 1.5, 0.0));
    assert_eq!(
        free(&world, [4.0, 0.75, -0.5]).point,
        Vec3::new(4.0, 0.75, -0.5)
    );
    let far = free(&world, [5.0, 1.5, 0.0]);
    assert_eq!((far.aim, far.ghost), (Default::default(), None));
    assert_eq!(
        far.spot.map(|spot| (spot.steps, spot.is_in_reach)),
        Some((2, false))
    );
    let far = locked(&world, [5, 2, 0]);
    assert_eq!(
        (far.aim, ghost(&far)),
        (Default::default(), Some(([5, 2, 0], false)))
    );
}

#[test]
fn a_locked_block_is_built_against_a_neighbour_or_else_in_the_air() {
    let (mut world, cell) = (world(), [2, 1, 0]);
    set(&mut world, [2, 0, 0], "chest");
    let pointer = locked(&world, cell);
    assert_eq!(
        (pointer.aim.dig, pointer.aim.place),
        (Target::Nothing, face(cell, [2, 2, 0]))
    );
    assert_eq!(ghost(&pointer), Some((cell, true)));
    set(&mut world, [3, 1, 0], "stone");
    let pointer = locked(&world, cell);
    assert_eq!(
        (pointer.aim.place, ghost(&pointer)),
        (face([3, 1, 0], cell), Some((cell, true)))
    );
    assert_eq!(
        ghost(&locked(&world, [0, 1, 0])),
        Some(([0, 1, 0], false)),
        "in the player"
    );
}

#[test]
fn a_lock_digs_and_opens_what_is_hidden_but_builds_at_no_other_height() {
    let mut world = world();
    for (cell, name) in [
        ([2, 0, 0], "stone"),
        ([2, 1, -1], "stone"),
        ([-2, 0, 0], "chest"),
    ] {
        set(&mut world, cell, name);
    }
    let taken = locked(&world, [2, 0, 0]);
    assert_eq!(
        (taken.aim.dig, taken.aim.place),
        (face([2, 0, 0], [2, 1, 0]), Target::Nothing)
    );
    assert_eq!(ghost(&taken), Some(([2, 0, 0], false)));
    let chest = locked(&world, [-2, 0, 0]);
    assert_eq!(
        (chest.aim.place, chest.ghost),
        (face([-2, 0, 0], [-2, 1, 0]), None)
    );
}
