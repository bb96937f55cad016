//! Escapes, translations and item strings.

use glam::Vec3;
use overseer_world::*;

#[test]
fn without_translations_escapes_go_and_arguments_stay() {
    for (text, plain) in [
        ("\x1b(c@#f00)red\x1b(c@#fff) (kept) @1", "red (kept) @1"),
        (
            "\x1b(T@mod)Hi @ \x1bF\x1b(T@other)Urist\x1bE\x1bE, é\x1bE!",
            "Hi @ Urist, é!",
        ),
        ("a\x1b(x\\)y)b\x1bEc\x1bé", "abc"),
        ("cut\x1b(c@", "cut"),
        ("cut\x1b", "cut"),
    ] {
        assert_eq!(Translations::default().plain(text), plain);
    }
}

#[test]
fn arguments_are_translated_reordered_and_keep_their_colours() {
    let mut table = Translations::default();
    table.add("m", "@1 has @2", "@2 hat @1@3");
    table.add("m", "stone", "Stein");
    let text = "\x1b(T@m)\x1bF\x1b(c@red)Ana\x1bE has \x1bF\x1b(T@m)stone\x1bE\x1bE\x1bE";
    let span = |text: &str, color: Option<&str>| Span {
        text: text.into(),
        color: color.map(Into::into),
    };
    assert_eq!(
        table.spans(text),
        [span("Stein hat ", None), span("Ana", Some("red"))]
    );
}

#[test]
fn nesting_is_limited_in_depth_and_in_growth() {
    let nested = |depth| "\x1b(T@m)\x1bF".repeat(depth) + "x" + &"\x1bE\x1bE".repeat(depth) + ".";
    let mut table = Translations::default();
    table.add("m", "@1", "(@1)");
    assert_eq!(
        table.plain(&nested(20_000)),
        format!("{}x{}.", "(".repeat(16), ")".repeat(16))
    );
    let mut table = Translations::default();
    table.add("m", "@1", &"@1".repeat(100));
    assert!(table.plain(&nested(16)).len() < 1 << 19);
}

#[test]
fn plural_rules_follow_c() {
    let forms = |rule| PluralRule::parse(rule).map(|rule| [0, 1, 2, 11, 21].map(|n| rule.form(n)));
    assert_eq!(forms("(n != 1)"), Some([1, 0, 1, 1, 1]));
    assert_eq!(
        forms("n%10==1 && n%100!=11 ? 0 : n>=2 && n<=4 ? 1 : 2"),
        Some([2, 0, 1, 2, 0])
    );
    assert_eq!(forms("!n + 4 - 1 - 2 * n / n"), Some([4, 1, 1, 1, 1]));
    for broken in ["", "n ? 1", "(n", "n n", "EXPRESSION", &"(".repeat(100_000)] {
        assert_eq!(PluralRule::parse(broken), None);
    }
}

#[test]
fn an_item_string_carries_metadata_that_replaces_the_definitions_looks() {
    let stack = ItemStack::parse(concat!(
        r#"old 3 9 "\u0001wield_image\u0002b.png\u0003wield_scale\u0002(1, 2, 3)\u0003"#,
        r#"palette_index\u000264\u0003note\u0002\u00c3\u00a9 \"\u0003""#
    ));
    assert_eq!(
        (stack.count, stack.wear, stack.palette_index()),
        (3, 9, Some(64))
    );
    assert_eq!(stack.meta["note"], "é \"");
    let unescaped = ItemStack::parse(r#"m:a 1 0 "\u0001note\u0002é\u0003""#);
    assert_eq!(unescaped.meta["note"], "é");
    let items = ItemDefs::new(
        vec![ItemDef::new("m:a", "a.png")],
        [("old".into(), "m:a".into())].into(),
    );
    let def = stack.definition(&items);
    assert_eq!(
        [def.inventory_image.name, def.wield_image.name],
        ["a.png", "b.png"]
    );
    assert_eq!(def.wield_scale, Vec3::new(1.0, 2.0, 3.0));

    let damaged = ItemStack::parse("m:b many 1 \"\\u00");
    assert_eq!(
        (damaged.count, &*damaged.definition(&items).name),
        (1, "unknown")
    );
}
