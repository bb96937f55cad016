use super::*;

#[test]
fn after_any_changes_the_picture_is_that_of_a_fresh_start() {
    let (mut random, mut world) = (fastrand::Rng::with_seed(3), world());
    let mut picture = Picture::of(&world);
    for round in 0..24 {
        // Some changes come while a batch is being meshed.
        let mut under_way = None;
        for _ in 0..3 {
            let cell = [random.i32(-2..2), random.i32(-2..8), random.i32(-2..2)];
            set(
                &mut world,
                cell,
                ["stone", "slab", "air"][random.usize(..3)],
            );
            set(
                &mut world,
                [0, random.i32(2..9), 0],
                ["stone", "air"][round % 2],
            );
            under_way.get_or_insert_with(|| picture.next_jobs(&world));
        }
        world.body.position.x = [0.0, 0.0, 1.0, 70.0][random.usize(..4)];
        picture.finish(&world, under_way.unwrap_or_default());
        picture.settle(&world);
        assert_eq!(
            picture.faces(),
            Picture::of(&world).faces(),
            "round {round}"
        );
    }
}

#[test]
fn a_new_clip_shows_whole_and_an_old_one_comes_back_with_no_meshing() {
    let mut world = world();
    set(&mut world, [0, 4, 0], "stone");
    (0..9).for_each(|y| set(&mut world, [3, y, 0], "stone"));
    world.body.position.x = 1.0;
    let mut picture = Picture::of(&world);
    let open = picture.faces();

    world.body.position.x = 0.0;
    let orders = picture.next_jobs(&world);
    assert_eq!((picture.tracker.top(), &picture.faces()), (24, &open));
    picture.finish(&world, orders);
    assert_eq!(picture.tracker.top(), 4);
    assert_eq!(picture.faces(), Picture::of(&world).faces());

    world.body.position.x = 1.0;
    assert!(picture.next_jobs(&world).is_empty());
    assert_eq!((picture.tracker.top(), picture.faces()), (24, open));
}

#[test]
fn light_makes_no_new_mesh_and_an_unloaded_block_leaves_nothing() {
    let mut world = world();
    set(&mut world, [3, 0, 3], "stone");
    let mut picture = Picture::of(&world);
    let before = picture.meshes_made;
    let lit = Node {
        param1: 200,
        ..Node::AIR
    };
    world.map.set_node(IVec3::new(3, 1, 3), lit);
    picture.settle(&world);
    assert_eq!((picture.meshes_made, picture.faces().len()), (before, 4));
    world.map.remove_far(IVec3::splat(-2), 1);
    picture.settle(&world);
    assert_eq!(picture.faces(), []);
}
