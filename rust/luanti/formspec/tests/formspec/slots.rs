//! Moving items.

use glam::{IVec3, Vec2};
use overseer_formspec::MouseButton::{Left, Middle, Right, WheelDown, WheelUp};
use overseer_formspec::{Click, Effect, Key, MouseButton, Source};
use overseer_world::{InventoryAction, ItemStack, Location, Slot};

use crate::fixture::{Fixture, HEAD, World, click, source};

const CHEST: Location = Location::Node(IVec3::ONE);
const BODY: &str = "list[current_player;main;0,0;4,1;]list[context;box;0,2;3,1;]listring[]
    list[current_player;craft;0,4;1,1;]list[current_player;craftpreview;4,4;1,1;]
    listring[current_player;craft]listring[current_player;main]";
const SHIFT: Click = Click {
    button: Left,
    shift: true,
    is_double: false,
};
const OUTSIDE: Vec2 = Vec2::splat(10.0);

pub fn open(main: &str, chest: &str) -> Fixture {
    let mut fixture = Fixture::of(
        Source {
            context: Some(CHEST),
            ..source(&format!("{HEAD}{BODY}"))
        },
        World::new(),
    );
    fixture.world.send(CHEST, &[("box", chest)]);
    fixture.answer(main, "");
    fixture
}

fn describe(stack: Option<ItemStack>) -> String {
    stack
        .filter(|stack| !stack.is_empty())
        .map_or(String::new(), |stack| {
            format!("{} {}", stack.name, stack.count)
        })
}

fn location(list: &str) -> &str {
    if list == "box" {
        "nodemeta:1,1,1"
    } else {
        "current_player"
    }
}

impl Fixture {
    fn answer(&mut self, main: &str, result: &str) {
        let lists = [
            ("main", main),
            ("craft", ""),
            ("craftpreview", "sand 4"),
            ("craftresult", result),
        ];
        self.world.send(Location::Player, &lists);
        self.wait(0.01);
    }

    pub fn slot(&self, list: &str, index: usize) -> Vec2 {
        self.form
            .slot_rect(location(list), list, index, &self.world)
            .expect("the slot shows")
            .centre()
    }

    fn tap(&mut self, index: usize, button: MouseButton) {
        self.click_at(self.slot("main", index), click(button));
    }

    fn stroke(&mut self, click: Click, indices: &[usize]) {
        self.press(self.slot("main", indices[0]), click);
        for index in &indices[1..] {
            self.form
                .point(self.slot("main", *index), click.shift, &self.world);
        }
    }

    pub fn list(&self, list: &str) -> String {
        let stacks =
            (0..).map_while(|index| self.form.stack(location(list), list, index, &self.world));
        Vec::from_iter(stacks.map(Some).map(describe)).join(",")
    }

    /// The main list, and then the hand.
    pub fn shown(&self) -> String {
        format!(
            "{} | {}",
            self.list("main"),
            describe(self.form.held(&self.world))
        )
    }

    fn actions(&mut self) -> Vec<String> {
        let name = |slot: Slot| format!("{}{}", slot.list, slot.index);
        let describe = |effect| match effect {
            Effect::Inventory(InventoryAction::Move { count, from, to }) => {
                format!("{count} {} {}", name(from), name(to))
            }
            Effect::Inventory(InventoryAction::MoveSomewhere {
                count, from, list, ..
            }) => format!("{count} {} {list}", name(from)),
            Effect::Inventory(InventoryAction::Drop { count, from }) => {
                format!("drop {count} {}", name(from))
            }
            Effect::Inventory(InventoryAction::Craft { count, .. }) => format!("craft {count}"),
            other => format!("{other:?}"),
        };
        self.form.take_effects().into_iter().map(describe).collect()
    }
}

#[test]
fn each_button_takes_and_puts_its_share() {
    for (button, taken, put) in [
        (Left, ",,, | dirt 25", ",dirt 25,, | "),
        (Right, "dirt 12,,, | dirt 13", "dirt 12,dirt 1,, | dirt 12"),
        (Middle, "dirt 15,,, | dirt 10", "dirt 15,dirt 10,, | "),
    ] {
        let mut fixture = open("dirt 25,,,", "");
        fixture.tap(0, button);
        assert_eq!(
            (fixture.shown(), fixture.actions().len()),
            (taken.into(), 0)
        );
        fixture.tap(1, button);
        assert_eq!((fixture.shown(), fixture.actions().len()), (put.into(), 1));
    }
}

#[test]
fn the_wheel_takes_and_puts_one() {
    let mut fixture = open("dirt 5,dirt 5,sand 1,", "");
    for (index, button) in [
        (0, WheelDown),
        (0, WheelDown),
        (1, WheelDown),
        (2, WheelDown),
        (3, WheelUp),
    ] {
        fixture.tap(index, button);
    }
    assert_eq!(fixture.shown(), "dirt 3,dirt 4,sand 1,dirt 1 | dirt 2");
    assert_eq!(fixture.actions(), ["1 main1 main0", "1 main0 main3"]);
}

#[test]
fn stacks_merge_swap_and_go_back() {
    let mut fixture = open("dirt 20,dirt 90,sand 3,", "");
    fixture.tap(0, Left);
    fixture.tap(1, Left);
    assert_eq!(fixture.shown(), ",dirt 99,sand 3, | dirt 11");
    fixture.tap(2, Left);
    assert_eq!(fixture.shown(), ",dirt 99,dirt 11, | sand 3");
    fixture.tap(0, Left);
    assert_eq!(fixture.shown(), "sand 3,dirt 99,dirt 11, | ");
    assert_eq!(fixture.actions(), ["9 main0 main1", "11 main0 main2"]);
}

#[test]
fn a_left_drag_shares_and_a_right_drag_sows() {
    let mut fixture = open("dirt 11,,sand 1,dirt 97", "");
    fixture.tap(0, Left);
    fixture.stroke(click(Left), &[1, 2, 3]);
    assert_eq!(
        (fixture.shown(), fixture.actions().len()),
        (",dirt 5,sand 1,dirt 99 | dirt 4".into(), 0)
    );
    fixture.release(Left);
    assert_eq!(fixture.actions(), ["5 main0 main1", "2 main0 main3"]);
    fixture.stroke(click(Right), &[1, 2, 0]);
    assert_eq!(fixture.shown(), "dirt 1,dirt 6,sand 1,dirt 99 | dirt 2");
}

#[test]
fn a_double_click_or_a_sweep_gathers() {
    let mut fixture = open("dirt 50,sand 1,dirt 30,dirt 30", "");
    fixture.tap(0, Left);
    fixture.click_at(
        fixture.slot("main", 0),
        Click {
            is_double: true,
            ..click(Left)
        },
    );
    assert_eq!(fixture.shown(), ",sand 1,,dirt 11 | dirt 99");

    let mut fixture = open("dirt 5,sand 1,dirt 3,", "");
    fixture.stroke(click(Left), &[0, 1, 2, 3]);
    fixture.release(Left);
    assert_eq!(fixture.shown(), ",sand 1,,dirt 8 | ");
}

#[test]
fn shift_sends_along_the_ring() {
    let mut fixture = open("dirt 20,sand 5,sand 6,", ",dirt 90,");
    fixture.click_at(fixture.slot("main", 0), SHIFT);
    assert_eq!(fixture.list("box"), "dirt 11,dirt 99,");
    fixture.click_at(
        fixture.slot("main", 1),
        Click {
            button: Right,
            ..SHIFT
        },
    );
    fixture.stroke(SHIFT, &[1, 2]);
    assert_eq!(fixture.list("box"), "dirt 11,dirt 99,sand 11");
    assert_eq!(
        fixture.actions(),
        ["20 main0 box", "1 main1 box", "4 main1 box", "6 main2 box"]
    );

    let mut fixture = open("sand 1,sand 2,dirt 1,sand 3", ",");
    fixture.tap(0, Left);
    fixture.click_at(fixture.slot("main", 1), SHIFT);
    assert_eq!(
        (fixture.shown(), fixture.list("box")),
        (",,dirt 1, | sand 1".into(), "sand 5,".into())
    );
}

#[test]
fn only_a_click_outside_the_form_drops() {
    let mut fixture = open("dirt 20,,,", "");
    fixture.tap(0, Left);
    fixture.click_at(fixture.form.frame().max - 5.0, click(Left));
    for button in [WheelDown, Right, Middle, Left, Right] {
        fixture.click_at(OUTSIDE, click(button));
    }
    assert_eq!(
        fixture.actions(),
        ["drop 1 main0", "drop 10 main0", "drop 9 main0"]
    );
}

#[test]
fn a_craft_comes_to_the_hand_or_with_shift_to_the_ring() {
    let mut fixture = open("dirt 1,,,", "");
    let preview = fixture.slot("craftpreview", 0);
    fixture.click_at(preview, click(Left));
    fixture.answer("dirt 1,,,", "sand 4");
    fixture.click_at(preview, click(Middle));
    fixture.answer("dirt 1,,,", "sand 44");
    fixture.tap(0, Left);
    assert_eq!(
        fixture.shown(),
        "dirt 1,,, | sand 44",
        "it cannot be swapped"
    );
    fixture.tap(1, Left);
    assert_eq!(
        fixture.actions(),
        ["craft 1", "craft 10", "44 craftresult0 main1"]
    );
    fixture.answer("dirt 1,sand 44,,", "");

    fixture.click_at(preview, SHIFT);
    fixture.answer("dirt 1,sand 44,,", "sand 96");
    assert_eq!(fixture.shown(), "dirt 1,sand 99,sand 41, | ");
    fixture.tap(0, Left);
    fixture.click_at(preview, click(Left));
    assert_eq!(fixture.actions(), ["craft 99", "96 craftresult0 main"]);
}

#[test]
fn a_guess_outlasts_a_late_answer_but_not_a_refusal_or_silence() {
    let mut fixture = open("dirt 9,,,", "");
    fixture.tap(0, Left);
    fixture.tap(1, Right);
    fixture.tap(2, Right);
    fixture.click_at(fixture.slot("craft", 0), click(Right));
    fixture.answer("dirt 8,dirt 1,,", "");
    assert_eq!(
        (fixture.shown(), fixture.list("craft")),
        (",dirt 1,dirt 1, | dirt 6".into(), "dirt 1".into())
    );
    fixture.answer("dirt 8,dirt 1,,", "");
    assert_eq!(
        (fixture.shown(), fixture.list("craft")),
        ("dirt 2,dirt 1,, | dirt 6".into(), String::new())
    );
    fixture.tap(3, Left);
    fixture.wait(5.0);
    assert_eq!(fixture.shown(), "dirt 8,dirt 1,, | ");
}

#[test]
fn the_hand_follows_its_slot_and_is_emptied_by_an_interruption() {
    let mut fixture = open("dirt 9,sand 1,,", "");
    fixture.tap(0, Left);
    fixture.resend(BODY);
    fixture.answer("dirt 4,sand 1,,", "");
    assert_eq!(fixture.shown(), ",sand 1,, | dirt 4");
    fixture.answer(",sand 1,,", "");
    fixture.stroke(click(Left), &[1]);
    fixture.form.interrupt();
    fixture.point(OUTSIDE);
    fixture.release(Left);
    assert_eq!(
        (fixture.shown(), fixture.actions().len()),
        (",sand 1,, | ".into(), 0)
    );
}

#[test]
fn keys_move_items_too() {
    let mut fixture = open("dirt 9,,,", ",,");
    for key in [
        Key::Next(true),
        Key::Enter,
        Key::Right,
        Key::Click(click(Right)),
        Key::Down,
        Key::Enter,
    ] {
        fixture.form.key(key, &fixture.world);
    }
    assert_eq!(fixture.actions(), ["1 main0 main1", "8 main0 box1"]);
    assert_eq!(
        fixture.form.tooltip(&fixture.world).as_deref(),
        Some("Some dirt")
    );
}
