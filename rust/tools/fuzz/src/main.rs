//! The program that `cargo fuzz` runs. The variable `PARSER` chooses the parser.

#![no_main]

use std::sync::LazyLock;

use overseer_fuzz::{PARSERS, Parser};

static CHOSEN: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    match PARSERS.iter().find(|(name, _)| *name == wanted) {
        Some((_, parser)) => *parser,
        None => panic!("set PARSER to one of {:?}", PARSERS.map(|(name, _)| name)),
    }
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));
