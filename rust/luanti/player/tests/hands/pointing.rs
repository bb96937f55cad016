use super::*;

#[test]
fn the_nearest_face_in_range_is_selected() {
    let mut scene = Scene::holding("");
    assert_eq!(scene.set([0, 0, 5], "stone").target(), Target::Nothing);
    assert_eq!(
        scene.set([0, 0, 4], "stone").target(),
        face([0, 0, 4], [0, 0, 3])
    );
    assert_eq!(scene.set([0, 0, 2], "barrier").target(), Target::Nothing);
}

#[test]
fn a_stack_may_have_its_own_range() {
    let mut scene = Scene::holding(r#"pick 1 0 "\u0001range\u00029\u0003""#);
    assert_eq!(
        scene.set([0, 0, 9], "stone").target(),
        face([0, 0, 9], [0, 0, 8])
    );
}

#[test]
fn selection_boxes_count_even_where_they_overhang() {
    let mut scene = Scene::holding("");
    scene.ray.origin.y = 0.1;
    assert_eq!(scene.set([0, 0, 1], "slab").target(), Target::Nothing);
    assert_eq!(
        scene.set([0, -1, 3], "door").target(),
        face([0, -1, 3], [0, 0, 2])
    );
}

#[test]
fn an_item_decides_what_it_points_at() {
    for (item, expected) in [("", 2), ("bucket", 1)] {
        let target = Scene::holding(item)
            .set([0, 0, 1], "water")
            .set([0, 0, 2], "stone")
            .target();
        assert_eq!(target, face([0, 0, expected], [0, 0, expected - 1]));
    }
    let mut scene = Scene::holding("wand");
    scene
        .set([0, 0, 1], "grass")
        .set([0, 0, 2], "stone")
        .set([0, 0, 7], "chest");
    assert_eq!(scene.target(), face([0, 0, 7], [0, 0, 6]));
    assert_eq!(scene.set([0, 0, 3], "dirt").target(), Target::Nothing);
}

#[test]
fn an_object_wins_over_the_grass_that_it_lies_in_but_not_over_a_wall() {
    let mut scene = Scene::holding("");
    scene.spawn(2, Vec3::new(0.0, 0.0, 1.9));
    assert_eq!(scene.set([0, 0, 2], "grass").target(), Target::Object(2));
    assert_eq!(
        scene.set([0, 0, 1], "stone").target(),
        face([0, 0, 1], [0, 0, 0])
    );
}

#[test]
fn a_ray_agrees_with_small_steps_along_it() {
    let mut seed = 7_u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / (1 << 23) as f32 - 1.0
    };
    let (mut scene, mut hits) = (Scene::holding("wand"), 0);
    for _ in 0..300 {
        let cell = node_at(Vec3::new(random(), random(), random()) * 8.0);
        if cell != IVec3::ZERO {
            scene.set(cell.into(), "chest");
        }
    }
    for _ in 0..200 {
        let direction = Vec3::new(random(), random(), random()).normalize();
        scene.ray = Ray {
            origin: Vec3::new(random(), random(), random()) * 0.4,
            direction,
        };
        let cells = Vec::from_iter(
            (0..8000).map(|step| node_at(scene.ray.origin + direction * step as f32 / 1000.0)),
        );
        let entry = cells
            .windows(2)
            .find(|pair| scene.node(pair[1].into()).content != AIR);
        let expected = entry.map_or(Target::Nothing, |pair| face(pair[1].into(), pair[0].into()));
        hits += usize::from(entry.is_some());
        assert_eq!(scene.target(), expected, "{:?}", scene.ray);
    }
    assert!((50..190).contains(&hits), "{hits}");
}
