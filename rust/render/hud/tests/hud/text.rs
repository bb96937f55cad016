use overseer_hud::text::{Lines, MAX_CHARS, MAX_RUNS, measured_parts, runs};
use overseer_world::{Rgba, Translations};

const GREY: Rgba = [9, 9, 9, 255];
const RED: Rgba = [255, 0, 0, 255];

fn lines(text: &str) -> Lines {
    Lines::of(&runs(text, GREY, &Translations::default()))
}

#[test]
fn a_colour_carries_over_line_breaks() {
    let text = lines("ab\x1b(c@red)cd\r\n\ne");
    let first = vec![("ab".into(), GREY), ("cd".into(), RED)];
    assert_eq!(text.lines, [first, vec![], vec![("e".into(), RED)]]);
}

#[test]
fn text_past_the_limits_is_cut() {
    assert!(!lines(&"é".repeat(MAX_CHARS)).is_cut);
    assert!(lines(&"é".repeat(MAX_CHARS + 1)).is_cut);
    let striped = lines(&"\x1b(c@red)a\x1b(c@blue)b".repeat(MAX_RUNS));
    assert_eq!((striped.lines[0].len(), striped.is_cut), (MAX_RUNS, true));
    assert_eq!(lines(&"\n".repeat(5000)).lines.len(), MAX_RUNS + 1);
}

#[test]
fn only_letters_that_join_are_measured_together() {
    let parts = |text| Vec::from_iter(measured_parts(text));
    assert_eq!(parts("aé я山"), ["a", "é", " ", "я", "山"]);
    assert_eq!(parts("1 سلام"), ["1 سلام"]);
    assert_eq!(parts("e\u{301}"), ["e\u{301}"]);
    assert_eq!(parts(&"س".repeat(100_000)), ["س".repeat(MAX_CHARS)]);
}
