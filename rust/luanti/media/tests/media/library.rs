use std::sync::Arc;

use overseer_media::{Library, ModelError, TextureError};

use crate::textures::{picture, png};

fn triangle(height: u32) -> Vec<u8> {
    format!("v 0 0 0\nv 1 0 0\nv 0 {height} 0\nf 1 2 3").into()
}

#[test]
fn a_file_may_arrive_late_and_change() {
    let library = Library::new([("old.png".into(), png("K"))], &[]);
    let missing = Err(TextureError::Missing("a.png".into()));
    assert_eq!(
        (library.render("a.png"), library.has("a.png")),
        (missing, false)
    );
    assert_eq!(library.model("a.obj"), Err(ModelError::Missing));
    for (height, rows) in [(1, "R"), (2, "G")] {
        library.insert("a.png".into(), png(rows));
        library.insert("a.obj".into(), triangle(height));
        assert_eq!(library.render("old.png^a.png"), Ok(picture(rows)));
        let model = library.model("a.obj").unwrap();
        assert_eq!(model.surfaces[0].positions[0].y, height as f32);
    }
    library.insert("a.ogg".into(), Vec::new());
    assert_eq!(library.revision(), 4);
    assert_eq!(library.changed_since(3), ["a.obj"]);
    assert_eq!(library.changed_since(0).len(), 2);
    assert!(library.has("a.png"));
}

#[test]
fn a_sounds_name_stands_for_its_numbered_files() {
    let library = Library::default();
    let offered = ["dig.ogg", "dig.1.ogg", "dig.10.ogg", "dig2.ogg", "dig.png"];
    library.offer_sounds(&offered.map(String::from));
    library.insert("dig.9.ogg".into(), vec![9]);
    assert_eq!(
        library.sound_files("dig"),
        ["dig.1.ogg", "dig.9.ogg", "dig.ogg"]
    );
    assert_eq!(library.sound_files("dig.10"), ["dig.10.ogg"]);
    assert!(library.sound_files("dig.1").is_empty());
    assert_eq!(library.file("dig.9.ogg").as_deref(), Some(&[9][..]));
    assert_eq!(library.file("dig.ogg"), None);
}

#[test]
fn a_file_that_changes_while_others_draw_it_ends_up_current() {
    let library = Library::new([("a.png".into(), png("R"))], &[]);
    std::thread::scope(|scope| {
        scope.spawn(|| (0..2000).for_each(|_| assert!(library.render("a.png").is_ok())));
        for rows in ["R", "G"].repeat(200) {
            library.insert("a.png".into(), png(rows));
            assert_eq!(library.render("a.png"), Ok(picture(rows)));
        }
    });
}

#[test]
fn a_model_is_shared_until_it_is_unused_and_trimmed_or_crowded_out() {
    let library = Library::new([("a.obj".into(), triangle(1))], &[]);
    let held = library.model("a.obj").unwrap();
    library.trim();
    assert!(Arc::ptr_eq(&held, &library.model("a.obj").unwrap()));
    let weak = Arc::downgrade(&held);
    drop(held);
    assert!(weak.upgrade().is_some());
    library.trim();
    assert!(weak.upgrade().is_none());

    let weak = Arc::downgrade(&library.model("a.obj").unwrap());
    let long = "x".repeat(60_000);
    (0..300).for_each(|number| assert!(library.model(&format!("{number}{long}")).is_err()));
    assert!(weak.upgrade().is_none());
}

#[test]
fn built_in_images_have_the_sizes_that_games_expect_and_give_way() {
    let library = Library::default();
    let tiles = "unknown_node unknown_item no_texture no_texture_airlike air ignore smoke_puff \
        wieldhand halo checkbox_16";
    for (names, size) in [
        (tiles, (16, 16)),
        ("unknown_object checkbox_32", (32, 32)),
        ("heart bubble", (12, 12)),
        ("player player_back", (16, 32)),
        ("sunrisebg", (240, 40)),
        ("progress_bar progress_bar_bg", (256, 48)),
    ] {
        for name in names.split(' ') {
            let image = library.render(&format!("{name}.png")).unwrap();
            assert_eq!(image.dimensions(), size, "{name}");
            assert!(image.pixels().any(|pixel| pixel[3] > 0), "{name}");
        }
    }
    let cracked = [0, 1, 2, 3, 4].map(|stage| {
        let image = library.render(&format!("[combine:16x16^[crack:1:{stage}"));
        image.unwrap().pixels().filter(|pixel| pixel[3] > 0).count()
    });
    assert!(cracked[0] > 0 && cracked.is_sorted_by(|a, b| a < b));
    library.insert("air.png".into(), png("R"));
    assert_eq!(library.render("air.png"), Ok(picture("R")));
}
