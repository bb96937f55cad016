use serde_json::json;

use super::*;

fn with_method(way: serde_json::Value) -> Result<Domain, String> {
    let methods = json!({"m": {"params": ["?n"], "alternatives": [way]}});
    Domain::parse(&json!({"version": 1, "actions": {"a": {}}, "methods": methods}).to_string())
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (way, cause) in [
        (
            json!({"about": "x", "check": "?k"}),
            "in m, \"x\": ?k is not a parameter",
        ),
        (json!({"check": ["nand", true]}), "no operator `nand`"),
        (json!({"check": ["not"]}), "`not` cannot take 0 operands"),
        (json!({"let": [["k", 1]]}), "k must begin with ?"),
        (json!({"subtasks": [["b"]]}), "no action or method b"),
        (
            json!({"subtasks": [{"do": [["a", 1]]}]}),
            "a takes 0 arguments, not 1",
        ),
        (
            json!({"subtasks": [{"do": [], "until": 1}]}),
            "expected a task",
        ),
        (json!({"subtask": []}), "unknown field `subtask`"),
    ] {
        let error = with_method(way).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        Domain::parse(r#"{"version": 2, "actions": {}}"#)
            .unwrap_err()
            .contains("version is 2")
    );
    assert!(
        Domain::parse(&" ".repeat(2 << 20))
            .unwrap_err()
            .contains("1 MiB")
    );
}

#[test]
fn a_file_from_another_editor_reads_the_same() {
    let text = format!(
        "\u{feff}{}",
        include_str!("travel.json").replace('\n', "\r\n")
    );
    let clean = Domain::parse(include_str!("travel.json")).unwrap();
    assert_eq!(Domain::parse(&text).unwrap().state(), clean.state());
}

#[test]
fn a_sum_that_cannot_be_done_is_a_fault_and_not_an_impossible_goal() {
    let domain = with_method(json!({"check": ["<", ["/", 1, "?n"], 1]})).unwrap();
    for (argument, cause) in [
        (json!(0), "come to inf"),
        (json!("x"), "\"x\" is not a number"),
    ] {
        let failure = plan(&domain, domain.state(), json!([["m", argument]])).unwrap_err();
        assert!(
            matches!(&failure, Failure::Faulty(text) if text.contains(cause)),
            "{failure}"
        );
    }
}

#[test]
fn a_search_with_no_end_is_too_hard_and_not_impossible() {
    for subtasks in [
        json!([["m", ["+", "?n", 1]]]),
        json!(vec![json!(["m", ["+", "?n", 1]]); 60]),
    ] {
        let domain = with_method(json!({"subtasks": subtasks})).unwrap();
        let failure = plan(&domain, domain.state(), json!([["m", 0]])).unwrap_err();
        assert_eq!(failure, Failure::TooHard);
    }
}
