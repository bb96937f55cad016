use serde_json::json;

use super::*;

fn domain() -> Domain {
    Domain::parse(include_str!("travel.json")).expect("domain")
}

/// Checks each step's road, fare, rights and times. Gives the steps as text, and when the last ends.
fn replay(plan: &Plan) -> (String, f64) {
    let (mut at, mut time, mut fares, mut said) = ("home", 0.0, 0, Vec::new());
    for step in plan {
        let words = words(step);
        let to = words.get(2).copied().unwrap_or(at);
        let way = match (at, to) {
            ("home", "station") | ("station", "home") => 2.0,
            ("station", "park") | ("park", "station") => 6.0,
            _ => f64::NAN,
        };
        fares += u32::from(words[0] == "taxi");
        let duration = match (words[0], words[1]) {
            ("walk", _) => way * 10.0,
            ("drive", "ben") => way * 2.0,
            ("taxi", "ana") if fares <= 2 => way + 5.0,
            ("eat", _) => 15.0,
            _ => panic!("{words:?} is not allowed"),
        };
        assert!(
            step.duration == duration && step.start >= time,
            "{words:?} from {at} at {time}"
        );
        (at, time) = (to, step.start + duration);
        said.push(format!("{} {} {to}", step.start, words[0]));
    }
    (said.join(", "), time)
}

fn to_the_park(who: &str, deadline: f64) -> Result<Plan, Failure> {
    let tasks = json!([{"do": [{"goal": ["at", who, "park"]}], "by": deadline}]);
    plan(&domain(), domain().state(), tasks)
}

#[test]
fn a_tighter_deadline_backtracks_to_faster_means() {
    for (who, deadline, steps, end) in [
        ("ana", 80.0, "0 walk station, 20 walk park", 80.0),
        ("ana", 79.0, "0 walk station, 20 taxi park", 31.0),
        ("ana", 30.0, "0 taxi station, 7 taxi park", 18.0),
        ("ben", 30.0, "0 drive station, 4 drive park", 16.0),
    ] {
        assert_eq!(
            replay(&to_the_park(who, deadline).unwrap()),
            (steps.into(), end)
        );
    }
}

#[test]
fn what_no_means_can_do_is_impossible() {
    // Cy owns the car and cannot drive.
    for (who, deadline) in [("ana", 17.0), ("cy", 79.0)] {
        assert_eq!(to_the_park(who, deadline).unwrap_err(), Failure::Impossible);
    }
    let no_road = json!([{"goal": ["at", "ana", "island"]}]);
    assert_eq!(
        plan(&domain(), domain().state(), no_road).unwrap_err(),
        Failure::Impossible
    );
}

#[test]
fn a_relationship_is_needed_as_well_as_a_capability() {
    let mut state = domain().state().clone();
    state.relate(["ben", "PARTNER_OF", "cy"], false);
    let tasks = json!([["drive", "ben", "station"]]);
    assert_eq!(
        plan(&domain(), &state, tasks).unwrap_err(),
        Failure::Impossible
    );
}

#[test]
fn a_later_bound_moves_an_earlier_step() {
    let outing = |within: f64, by: f64| {
        let lunch = json!({"do": [["eat", "cy"]], "from": 100});
        let walk = json!({"do": [["walk", "cy", "station"]], "by": by});
        plan(
            &domain(),
            domain().state(),
            json!([{"do": [walk, lunch], "within": within}]),
        )
    };
    assert_eq!(
        replay(&outing(40.0, 99.0).unwrap()).0,
        "75 walk station, 100 eat station"
    );
    assert_eq!(outing(40.0, 94.0).unwrap_err(), Failure::Impossible);
    assert_eq!(outing(34.0, 1e9).unwrap_err(), Failure::Impossible);
}

#[test]
fn replanning_keeps_finished_steps_and_the_deadline() {
    let first = to_the_park("ana", 80.0).unwrap();
    let mended = |now| domain().replan(&first, 1, &first[0].after, now, EFFORT);
    assert_eq!(
        replay(&mended(25.0).unwrap()),
        ("0 walk station, 25 taxi park".into(), 36.0)
    );
    assert_eq!(mended(70.0).unwrap_err(), Failure::Impossible);
}

#[test]
fn replanning_climbs_to_an_earlier_choice_when_the_nearest_has_no_other_way() {
    let tasks = json!([{"goal": ["at", "cy", "park"]}]);
    let first = plan(&domain(), domain().state(), tasks).unwrap();
    let mut state = domain().state().clone();
    state.relate(["home", "LEADS_TO", "park"], true);
    let mended = domain().replan(&first, 0, &state, 5.0, EFFORT).unwrap();
    assert_eq!(
        Vec::from_iter(mended.iter().map(words)),
        [["walk", "cy", "park"]]
    );
    assert_eq!((mended[0].start, mended[0].duration), (5.0, 80.0));
}
