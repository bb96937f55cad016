//! Inventories and node metadata, from the wire into a world.

use glam::IVec3;
use overseer_world::*;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::Event;
use crate::decode::samples::{self, Wire};
use crate::decode::{Packet, decode};
use crate::protocol::VERSIONS;

const CHEST: &str =
    "List main 2\nWidth 0\nItem m:pick 1 300\nEmpty\nEndInventoryList\nEndInventory\n";
/// The second node of the sample block.
const PLACE: IVec3 = IVec3::new(17, -32, 48);

/// Applies a packet, and gives its problems.
fn apply(world: &mut World, wire: &Wire, version: u16) -> Vec<String> {
    let problem = |packet| match packet {
        Packet::Event(Event::World(update)) => match world.apply(update) {
            Some(Change::Refused(line)) => Some(line),
            _ => None,
        },
        Packet::Event(Event::Problem(line)) => Some(line),
        _ => None,
    };
    decode(&wire.0, version)
        .into_iter()
        .filter_map(problem)
        .collect()
}

fn own(text: &str, version: u16) -> Wire {
    match version {
        ..52 => Wire::packet(0x27).bytes(text.as_bytes()),
        _ => Wire::packet(0x27).long_part(text).bytes(&[0]),
    }
}

fn detached(name: &str, text: &str) -> Wire {
    Wire::packet(0x43)
        .part(name)
        .bytes(&[1, 0, 0])
        .bytes(text.as_bytes())
}

fn metas(position: &[u16], info: &str) -> Wire {
    let fields = Wire(vec![2]).words(&[1]).words(position).words(&[0, 1]);
    fields
        .part("infotext")
        .long_part(info)
        .bytes(&[0])
        .bytes(CHEST.as_bytes())
}

fn names(world: &World, location: &Location, list: &str) -> Option<Vec<String>> {
    let items = &world.inventory(location)?.list(list)?.items;
    Some(items.iter().map(|stack| stack.name.clone()).collect())
}

#[test]
fn a_list_stays_when_kept_and_goes_when_unnamed() {
    for version in VERSIONS {
        let mut world = World::new("urist");
        let grid = "List craft 1\nWidth 3\nItem m:log 5\nEndInventoryList\n";
        assert!(
            apply(
                &mut world,
                &own(&format!("{grid}{CHEST}"), version),
                version
            )
            .is_empty()
        );
        let inventory = world.inventory(&Location::Player).unwrap().clone();
        assert_eq!(inventory.list("craft").unwrap().width, 3);
        assert_eq!(world.wielded().unwrap().wear, 300);

        apply(
            &mut world,
            &own("KeepList main\nEndInventory\n", version),
            version,
        );
        assert_eq!(
            names(&world, &Location::Player, "main").unwrap(),
            ["m:pick", ""]
        );
        assert_eq!(names(&world, &Location::Player, "craft"), None);
        assert_ne!(
            world.inventory(&Location::Player).unwrap().revision,
            inventory.revision
        );
    }
}

#[test]
fn a_detached_inventory_comes_and_goes() {
    let (mut world, bag) = (World::new("urist"), Location::Detached("bag".into()));
    apply(&mut world, &detached("bag", CHEST), 51);
    assert_eq!(names(&world, &bag, "main").unwrap(), ["m:pick", ""]);
    apply(&mut world, &Wire::packet(0x43).part("bag").bytes(&[0]), 51);
    assert_eq!(world.inventory(&bag), None);
}

#[test]
fn metadata_survives_a_swap_but_not_a_new_node() {
    let mut world = World::new("urist");
    apply(&mut world, &samples::block(&metas(&[1], "Chest").0), 51);
    assert_eq!(world.meta(PLACE).unwrap().field("infotext"), "Chest");
    assert_eq!(
        names(&world, &Location::Node(PLACE), "main").unwrap(),
        ["m:pick", ""]
    );

    let place = [17, 0xffe0, 48];
    apply(
        &mut world,
        &Wire::packet(0x59).packed(&metas(&place, "Full").0, 47),
        51,
    );
    let set = |keeps| Wire::packet(0x21).words(&place).bytes(&[0, 5, 0, 0, keeps]);
    apply(&mut world, &set(1), 51);
    assert_eq!(world.meta(PLACE).unwrap().field("infotext"), "Full");
    apply(&mut world, &set(0), 51);
    assert_eq!(world.meta(PLACE), None);
}

#[test]
fn damaged_metadata_costs_a_block_nothing_else() {
    let whole = metas(&[1], "Chest").0;
    for length in 0..whole.len() {
        let mut world = World::new("urist");
        assert_eq!(
            apply(&mut world, &samples::block(&whole[..length]), 51).len(),
            1
        );
        assert!(world.map.node(PLACE).is_some());
    }
}

#[test]
fn too_many_slots_are_refused() {
    let list = |slots| {
        format!(
            "List main {slots}\n{}EndInventoryList\nEndInventory\n",
            "Empty\n".repeat(slots)
        )
    };
    let mut world = World::new("urist");
    assert_eq!(
        apply(&mut world, &own(&list(MAX_SLOTS), 51), 51),
        ["packet 0x27 cannot be read: an inventory has more than 131072 slots"]
    );
    let large = list(MAX_SLOTS - 1);
    let refused = (0..9)
        .position(|name| !apply(&mut world, &detached(&name.to_string(), &large), 51).is_empty());
    assert_eq!(refused, Some(7));
}

#[test]
fn the_text_of_detached_inventories_is_limited() {
    let mut world = World::new("urist");
    let wordy = format!("List {} 0\nEndInventory\n", "a".repeat(4 << 20));
    let is_refused =
        |name: u8| !apply(&mut world, &detached(&name.to_string(), &wordy), 51).is_empty();
    assert!(matches!((0..32).position(is_refused), Some(8..)));
}

#[test]
fn a_mutated_inventory_is_applied_whole_or_not_at_all() {
    let mut random = StdRng::seed_from_u64(7);
    for _ in 0..2000 {
        let mut world = World::new("urist");
        apply(&mut world, &own(CHEST, 51), 51);
        let before = world.inventory(&Location::Player).cloned();
        let mut wire = own(CHEST, 51);
        let place = random.random_range(2..wire.0.len());
        wire.0[place] = [b'\n', b' ', b'"', random.random()][random.random_range(0..4)];
        let has_failed = !apply(&mut world, &wire, 51).is_empty();
        assert_eq!(
            world.inventory(&Location::Player).cloned() == before,
            has_failed
        );
    }
}
