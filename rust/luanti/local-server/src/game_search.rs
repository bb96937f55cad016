//! Looking for the installed games, on a thread so that a menu never waits for it.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use crate::{Game, Luanti};

/// Dropping it waits for the thread.
pub struct GameSearch(Option<JoinHandle<Result<Vec<Game>>>>);

impl GameSearch {
    /// Starts looking for Luanti, and asks it for its games.
    pub fn start() -> Self {
        Self(Some(thread::spawn(|| Luanti::find()?.games())))
    }

    /// The result, once.
    pub fn poll(&mut self) -> Option<Result<Vec<Game>>> {
        let result = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(result.unwrap_or_else(|_| Err(anyhow!("looking for games ended in a panic"))))
    }
}

impl Drop for GameSearch {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            // Nobody wants the result any more.
            let _ = thread.join();
        }
    }
}
