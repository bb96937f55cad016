//! Where things go. The figures follow from the stock client's proportions.

use glam::Vec2;
use overseer_formspec::{Form, Key, MouseButton, Source, Window};
use overseer_world::Location;

use crate::fixture::{Fixture, HEAD, World, click, source};

fn frame(text: &str) -> [f32; 4] {
    let frame = Fixture::whole(text).form.frame();
    [frame.min.x, frame.min.y, frame.size().x, frame.size().y]
}

#[test]
fn the_header_sizes_and_places_the_form() {
    assert_eq!(frame(HEAD), [500.0, 200.0, 600.0, 600.0]);
    assert_eq!(frame("size[8,9]"), [486.0, 164.0, 628.0, 672.0]);
    assert_eq!(frame("invsize[8,9;]"), frame("size[8,9]"));
    assert_eq!(frame("size[10,10]real_coordinates[true]"), frame(HEAD));
    assert_eq!(
        frame(&format!("{HEAD}position[1,0]anchor[1,0]")),
        [1000.0, 0.0, 600.0, 600.0]
    );
    assert_eq!(
        frame("formspec_version[4]size[10,30]"),
        [650.0, 50.0, 300.0, 900.0]
    );
    assert_eq!(
        frame("formspec_version[5]size[10,20]padding[0,0]"),
        [550.0, 0.0, 500.0, 1000.0]
    );
    assert_eq!(
        frame("formspec_version[4]size[10,10,true]position[0,0]anchor[0,0]"),
        [400.0, 200.0, 530.0, 530.0]
    );
    assert_eq!(frame("field[text;;]"), [510.0, 350.0, 580.0, 330.0]);
}

#[test]
fn the_scale_enlarges_a_form_for_as_long_as_it_fits() {
    let side = |scale| {
        let window = Window {
            size: Vec2::new(1600.0, 1000.0),
            scale,
        };
        Form::new(source(HEAD), window, &World::new())
            .frame()
            .size()
            .x
    };
    assert_eq!([1.0, 1.25, 3.0].map(side), [600.0, 750.0, 900.0]);
}

#[test]
fn each_element_has_its_own_old_coordinates() {
    for (element, place) in [
        ("button[1,1;2,1;it;]", [97.0, 97.0, 135.0, 48.0]),
        (
            "image_button[1,1;2,2;a.png;it;]",
            [97.0, 91.0, 135.0, 129.0],
        ),
        ("field[1,1;2,1;it;;]", [75.0, 75.0, 135.0, 48.0]),
        ("textarea[1,1;2,2;it;;]", [75.0, 93.0, 135.0, 110.0]),
        ("textlist[1,1;2,2;it;]", [97.0, 91.0, 150.0, 138.0]),
        ("dropdown[1,1;2;it;a;1]", [97.0, 91.0, 138.0, 48.0]),
        ("checkbox[1,1;it;four]", [97.0, 111.0, 56.0, 20.0]),
        (
            "animated_image[1,1;2,2;it;a.png;1;0]",
            [97.0, 91.0, 120.0, 120.0],
        ),
        ("tabheader[0,0;it;a;1]", [0.0, -48.0, 628.0, 48.0]),
    ] {
        assert_eq!(
            Fixture::whole(&format!("size[8,9]{element}")).place("it"),
            place,
            "{element}"
        );
    }
}

#[test]
fn containers_add_up_and_clip() {
    let fixture = Fixture::new(
        "container[1,1]container[2,0]button[1,1;2,1;inner;]container_end[]button[1,1;2,1;outer;]container_end[]
        button[9,9;2,2;cut;]style[whole;noclip=true]button[9,9;2,2;whole;]button[11,0;1,1;gone;]",
    );
    assert_eq!(fixture.place("inner"), [240.0, 120.0, 120.0, 60.0]);
    assert_eq!(fixture.place("outer"), [120.0, 120.0, 120.0, 60.0]);
    assert_eq!(fixture.place("cut"), [540.0, 540.0, 60.0, 60.0]);
    assert_eq!(fixture.place("whole"), [540.0, 540.0, 120.0, 120.0]);
    assert_eq!(fixture.form.element_rect("gone", None), None);
}

#[test]
fn a_scroll_container_follows_its_bar_the_wheel_and_the_focus() {
    let mut fixture = Fixture::new(
        "scroll_container[1,1;4,4;bar;vertical;0.1;1]button[0,2;2,1;near;]button[0,9;2,1;far;]scroll_container_end[]
        scrollbar[6,1;0.5,4;vertical;bar;5]",
    );
    assert_eq!(fixture.place("near"), [60.0, 150.0, 120.0, 60.0]);
    fixture.click_at(
        fixture.rect("near", None).centre(),
        click(MouseButton::WheelDown),
    );
    assert_eq!(
        (fixture.sent(), fixture.place("near")[1]),
        ("bar=CHG:15".into(), 90.0)
    );
    fixture.key(Key::Next(true));
    assert_eq!(fixture.key(Key::Next(true)), "bar=CHG:60");
    assert_eq!(fixture.place("far"), [60.0, 240.0, 120.0, 60.0]);
    fixture.key(Key::Next(true));
    assert_eq!(
        fixture.key(Key::End),
        "bar=CHG:70",
        "the padding sets the range"
    );
}

#[test]
fn a_prepend_has_old_coordinates_and_can_be_refused() {
    let pictures = |text: &str| {
        let prepend = "image[0,0;1,1;old.png]background9[5,5;1,1;back.png;true;4]".to_owned();
        Fixture::of(
            Source {
                prepend,
                ..source(text)
            },
            World::new(),
        )
        .pictures()
    };
    let expected = [
        ("back.png", [-5.0, -5.0, 610.0, 610.0]),
        ("old.png", [22.0, 22.0, 60.0, 60.0]),
        ("new.png", [0.0, 0.0, 32.0, 16.0]),
    ];
    assert_eq!(
        pictures(&format!("{HEAD}image[0,0;new.png]")),
        expected.map(|(name, at)| (name.to_owned(), at))
    );
    assert_eq!(pictures(&format!("{HEAD}no_prepend[]")), []);
}

#[test]
fn slots_take_their_style_and_their_first_index() {
    let mut fixture = Fixture::new(
        "style_type[list;size=0.5;spacing=0.1,0.5]list[current_player;main;1,1;2,2;1]",
    );
    fixture.world.send(Location::Player, &[("main", ",,,")]);
    let place =
        |index| {
            Some(fixture.measure(fixture.form.slot_rect(
                "current_player",
                "main",
                index,
                &fixture.world,
            )?))
        };
    let expected = [
        None,
        Some([60.0, 60.0, 30.0, 30.0]),
        Some([96.0, 60.0, 30.0, 30.0]),
        Some([60.0, 120.0, 30.0, 30.0]),
        None,
    ];
    assert_eq!([0, 1, 2, 3, 4].map(place), expected);
}

#[test]
fn labels_are_centred_on_their_place_and_an_area_wraps() {
    assert_eq!(
        Fixture::new("label[1,1;a\nb]").texts(),
        ["a@60, 50", "b@60, 80"]
    );
    assert_eq!(
        Fixture::new("vertlabel[1,1;ab]").texts(),
        ["a@56, 60", "b@56, 80"]
    );
    assert_eq!(
        Fixture::new("label[1,1;1,0.6;one two three four]").texts(),
        ["one two@60, 60", "three@60, 80"]
    );
    assert_eq!(
        Fixture::new("label[0,0;1,1;abcdefghij]").texts(),
        ["abcdefg@0, 0", "hij@0, 20"]
    );
}
