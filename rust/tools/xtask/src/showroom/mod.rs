//! Photographs the same displays with our client and the stock one. The server's side is the mod in
//! `tests/showroom`.

mod clients;
mod picture;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

pub use clients::Clients;
pub use report::Report;

use crate::{files, paths};

/// Nothing flows, grows or is forgotten, and little is sent beyond the stage.
pub const SERVER_SETTINGS: &str = "\
mg_name = singlenode
enable_damage = false
time_speed = 0
world_start_time = 12000
static_spawnpoint = 0,0,0
liquid_update = 1000000
nodetimer_interval = 1000000
abm_interval = 1000000
server_unload_unused_data_timeout = 1000000
dedicated_server_step = 0.03
max_block_send_distance = 2
max_block_generate_distance = 2
max_packets_per_iteration = 16384
active_block_range = 6
anticheat_flags = nodigging,nointeraction,nomovement
";

/// One page or scene, as the mod describes it.
#[derive(Deserialize)]
pub struct Exhibit {
    /// Its place in the mod's list, from 1.
    #[serde(skip)]
    index: usize,
    name: String,
    time: f64,
    /// It changes what the player is told, such as the sky.
    dresses: bool,
    #[serde(default)]
    cells: Vec<Cell>,
}

/// One node or entity on a page.
#[derive(Deserialize)]
struct Cell {
    name: String,
    place: String,
    /// Left, top, right and bottom, in fractions of the window.
    square: [f64; 4],
}

/// The folder of the mod and of our client's script.
pub fn source() -> PathBuf {
    paths::root().join("tests/showroom")
}

impl Exhibit {
    /// The exhibits that answer to any of the words, or all of them.
    pub fn choose(folder: &Path, words: &[String]) -> Result<Vec<Self>> {
        Self::select(&files::read_text(&folder.join("displays.json"))?, words)
    }

    fn select(list: &str, words: &[String]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = serde_json::from_str(list)?;
        for (index, exhibit) in all.iter_mut().enumerate() {
            exhibit.index = index + 1;
        }
        for word in words {
            let names: Vec<_> = all.iter().map(|exhibit| exhibit.name.as_str()).collect();
            ensure!(
                all.iter().any(|exhibit| exhibit.answers_to(word)),
                "no page answers to `{word}`; there are: {}",
                names.join(", ")
            );
        }
        all.retain(|exhibit| words.is_empty() || words.iter().any(|word| exhibit.answers_to(word)));
        Ok(all)
    }

    /// A number, a range, the start of its name, or the start of a full name that stands on it.
    fn answers_to(&self, word: &str) -> bool {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) => (first..=last).contains(&self.index),
            _ if word.contains(':') => self.cells.iter().any(|cell| cell.name.starts_with(word)),
            _ => self.name.starts_with(word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(words: &str) -> Result<Vec<usize>> {
        let list = r#"[
            {"name": "nodes-01", "time": 0.5, "dresses": false},
            {"name": "nodes-02", "time": 0.5, "dresses": false,
             "cells": [{"name": "doors:gate", "place": "", "square": [0, 0, 1, 1]}]},
            {"name": "entities-01", "time": 0.5, "dresses": false}
        ]"#;
        let words: Vec<_> = words.split_whitespace().map(String::from).collect();
        let exhibits = Exhibit::select(list, &words)?;
        Ok(exhibits.iter().map(|exhibit| exhibit.index).collect())
    }

    #[test]
    fn pages_answer_to_numbers_names_and_what_stands_on_them() {
        assert_eq!(chosen("").unwrap(), [1, 2, 3]);
        assert_eq!(chosen("3 1").unwrap(), [1, 3]);
        assert_eq!(chosen("2-9").unwrap(), [2, 3]);
        assert_eq!(chosen("nodes").unwrap(), [1, 2]);
        assert_eq!(chosen("entities-01 doors:").unwrap(), [2, 3]);
        let error = chosen("1 4").unwrap_err().to_string();
        assert!(
            error.contains("`4`") && error.contains("nodes-02"),
            "{error}"
        );
    }
}
