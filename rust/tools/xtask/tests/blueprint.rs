//! `cargo xtask blueprint` says what a real game would say, and claims nothing without one.

#![cfg(test)]

use std::process::Command;

/// What it prints, and what it says about that.
fn blueprint(file: &str, flags: &[&str]) -> (String, String) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/blueprints");
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["blueprint", &format!("{folder}/{file}")])
        .args(flags)
        .output()
        .unwrap();
    let [cells, said] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{said}");
    (cells, said)
}

#[test]
fn without_a_game_it_makes_no_claim() {
    let (cells, said) = blueprint("mixed.we", &[]);
    assert_eq!(cells.lines().count(), 5);
    assert!(
        said.contains("not checked") && !said.contains("left out"),
        "{said}"
    );
}

#[test]
fn with_a_game_it_says_what_is_left_out_and_replaced() {
    let (cells, said) = blueprint("mixed.we", &["--game", "minetest"]);
    assert_eq!(
        cells,
        "-2 0 0 place 20 stairs:stair_wood\n-1 0 0 place 0 default:stone\n0 0 0 place 1 default:furnace\n"
    );
    let report = "left out: 1 default:water_source, which no player can place\n\
                  left out: 1 other:barrel, which the game lacks\n\
                  replaced: 1 default:furnace_active, by default:furnace\n\
                  3 cells, and 2 left out in minetest\n";
    assert!(said.ends_with(report), "{said}");
}
