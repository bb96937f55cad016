//! The log, which strangers cannot fill.

use std::cell::RefCell;
use std::fmt::Display;

use crate::token_bucket::TokenBucket;

thread_local! {
    static LINES: RefCell<TokenBucket> = RefCell::new(TokenBucket::new(100.0, 1.0));
}

/// Prints a line, unless there have been too many.
pub fn note(tick: u64, line: impl Display) {
    if LINES.with_borrow_mut(|lines| lines.take(tick)) {
        eprintln!("{line}");
    }
}
