//! Steps, ladders and holes, in worlds that are drawn from the side.

use glam::IVec3;
use overseer_view::{Footing, Way, WayFinder};

/// The picture is the row at z = 0, with its last line at y = 0. All else is rock, but for the rows
/// up to `width`, which are like it.
fn finder(picture: &str, width: i32) -> WayFinder<impl FnMut(IVec3) -> Footing> {
    let rows: Vec<Vec<u8>> = (picture.split_whitespace().rev().map(Vec::from)).collect();
    WayFinder(move |cell: IVec3| {
        let letter = (rows.get(cell.y as usize)).and_then(|row| row.get(cell.x as usize));
        match letter.filter(|_| (0..width).contains(&cell.z)) {
            Some(b'.') => Footing::Open,
            Some(b'H') => Footing::Ladder,
            Some(b'/') => Footing::Stair,
            Some(b'?') => Footing::Unknown,
            _ => Footing::Solid,
        }
    })
}

fn ways(picture: &str, width: i32, y: i32, is_roofed: bool) -> Vec<(i32, Way)> {
    let mut finder = finder(picture, width);
    (0..30)
        .filter_map(|x| Some((x, finder.way_at(IVec3::new(x, y, 0), is_roofed)?)))
        .collect()
}

const FLIGHT: &str = "
    ..............##############
    ...............#############
    ############....############
    #############...............
    ##############..............
    ############################
";

#[test]
fn each_level_of_a_flight_shows_its_next_steps() {
    assert_eq!(ways(FLIGHT, 1, 4, true), [(12, Way::StepDown)]);
    assert_eq!(
        ways(FLIGHT, 1, 3, true),
        [(11, Way::StepUp), (13, Way::StepDown)]
    );
    assert_eq!(ways(FLIGHT, 3, 1, true), [(13, Way::StepUp)]);
}

#[test]
fn a_flight_is_followed_to_the_next_floor() {
    let (top, bottom) = (IVec3::new(11, 4, 0), IVec3::new(14, 1, 0));
    let mut finder = finder(FLIGHT, 1);
    assert_eq!(finder.follow(top + IVec3::X, Way::StepDown, false), bottom);
    assert_eq!(finder.follow(bottom - IVec3::X, Way::StepUp, false), top);
}

#[test]
fn a_hillside_and_a_ditch_have_no_signs_but_built_stairs_do() {
    assert_eq!(ways(FLIGHT, 4, 3, false), []);
    let ditch = "..... ..... ##.## #####";
    assert_eq!(ways(ditch, 1, 2, false), []);
    assert_eq!(ways(ditch, 1, 2, true), []);
    let porch = "..... ..... ../## #####";
    assert_eq!(ways(porch, 9, 1, false), [(2, Way::StepUp)]);
}

#[test]
fn a_step_without_headroom_or_into_the_unknown_is_no_way() {
    assert_eq!(ways("##... ..... ..### #####", 1, 1, true), []);
    assert_eq!(ways("..??? ..??? ..### #####", 1, 1, true), []);
}

#[test]
fn a_ladder_stops_at_each_floor() {
    let shaft = "... ... #H# #H# .H# .H# #H# .H# .H# ###";
    assert_eq!(ways(shaft, 1, 8, true), [(1, Way::LadderDown)]);
    assert_eq!(ways(shaft, 1, 4, true), [(1, Way::Ladder)]);
    assert_eq!(ways(shaft, 1, 1, true), [(1, Way::LadderUp)]);
    let (mut finder, at) = (finder(shaft, 1), |y| IVec3::new(1, y, 0));
    assert_eq!(finder.follow(at(8), Way::LadderDown, true), at(4));
    assert_eq!(finder.follow(at(4), Way::Ladder, false), at(1));
    assert_eq!(finder.follow(at(4), Way::Ladder, true), at(8));
}

#[test]
fn a_hole_is_narrow_and_is_followed_as_far_as_it_is_known() {
    let well = "... ... #.# #.# #.# #?# ###";
    assert_eq!(ways(well, 1, 5, true), [(1, Way::Hole)]);
    assert_eq!(ways(well, 4, 5, true), []);
    let end = finder(well, 1).follow(IVec3::new(1, 5, 0), Way::Hole, false);
    assert_eq!(end, IVec3::new(1, 2, 0));
}
