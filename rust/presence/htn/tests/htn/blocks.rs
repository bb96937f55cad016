use std::collections::BTreeMap;

use rand::prelude::*;
use serde_json::json;

use super::*;

/// What each block is on.
type Towers = BTreeMap<String, String>;

/// Each word is a tower, from the top down.
fn towers(text: &str) -> Towers {
    let tower = |word: &str| {
        let names = Vec::from_iter(word.chars().map(String::from).chain(["table".into()]));
        Vec::from_iter(
            names
                .windows(2)
                .map(|pair| (pair[0].clone(), pair[1].clone())),
        )
    };
    text.split_whitespace().flat_map(tower).collect()
}

fn solve(start: &Towers, wanted: &[(&str, &str)]) -> Result<Plan, Failure> {
    let domain = Domain::parse(include_str!("blocks.json")).expect("domain");
    let mut state = State::default();
    for (block, onto) in start {
        state.set("on", block, onto.as_str().into());
        if onto != "table" {
            state.set("under", onto, block.as_str().into());
        }
    }
    let goals = Vec::from_iter(
        wanted
            .iter()
            .map(|(block, onto)| json!(["on", block, onto])),
    );
    plan(&domain, &state, json!([{"goals": goals}]))
}

fn replay(mut on: Towers, plan: &Plan) -> Towers {
    for step in plan {
        let ["move", block, onto] = words(step)[..] else {
            panic!("{:?} is not a move", words(step));
        };
        let is_clear = |it: &str| it == "table" || on.values().all(|below| below != it);
        assert!(
            block != onto && is_clear(block) && is_clear(onto),
            "{block} onto {onto} in {on:?}"
        );
        on.insert(block.into(), onto.into());
    }
    on
}

#[test]
fn the_sussman_anomaly_is_solved_with_its_goals_in_either_order() {
    for wanted in [[("a", "b"), ("b", "c")], [("b", "c"), ("a", "b")]] {
        let plan = solve(&towers("ca b"), &wanted).unwrap();
        assert_eq!(replay(towers("ca b"), &plan), towers("abc"));
    }
}

#[test]
fn random_towers_are_rebuilt() {
    let mut random = StdRng::seed_from_u64(9);
    let mut shuffled = || {
        let mut letters = Vec::from_iter("abcdef  ".chars());
        letters.shuffle(&mut random);
        towers(&String::from_iter(letters))
    };
    for _ in 0..40 {
        let (start, end) = (shuffled(), shuffled());
        let wanted = Vec::from_iter(end.iter().map(|(block, onto)| (&**block, &**onto)));
        let plan =
            solve(&start, &wanted).unwrap_or_else(|why| panic!("{start:?} to {end:?}: {why}"));
        assert_eq!(replay(start, &plan), end);
    }
}

#[test]
fn goals_that_hold_need_no_steps() {
    assert!(solve(&towers("ab"), &[("a", "b")]).unwrap().is_empty());
}

#[test]
fn goals_that_contradict_each_other_are_impossible() {
    for wanted in [
        &[("a", "b"), ("b", "a")][..],
        &[("a", "c"), ("b", "c")],
        &[("a", "a")],
    ] {
        assert_eq!(
            solve(&towers("a b c"), wanted).unwrap_err(),
            Failure::Impossible
        );
    }
}
