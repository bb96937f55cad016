//! The licences of the crates that are compiled into what we ship.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::{files, process};

const SHIPPED: &str = "tree --edges normal,no-proc-macro --prefix none \
                       --package overseer-godot --package overseer-zone";
const METADATA: &str = "metadata --format-version 1 --filter-platform host-tuple";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    /// Ours have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// A line for each crate, and then each distinct licence text once.
pub fn of_crates() -> Result<String> {
    let shipped = ask(SHIPPED)?;
    let Metadata { mut packages } = serde_json::from_str(&ask(METADATA)?)?;
    packages.retain(|each| {
        let line = [&*each.name, &format!("v{}", each.version)];
        each.source.is_some() && shipped.lines().any(|row| row.split(' ').take(2).eq(line))
    });
    let mut text = String::from("Overseer's programs contain these Rust crates, unchanged.\n\n");
    let mut licences = BTreeMap::<String, Vec<&str>>::new();
    for each in &packages {
        let [licence, home] =
            [&each.license, &each.repository].map(|it| it.as_deref().unwrap_or_default());
        writeln!(text, "{} {} ({licence}) {home}", each.name, each.version)?;
        for file in files::entries(&each.manifest_path.with_file_name(""))? {
            let name = files::name(&file).to_uppercase();
            if file.is_file()
                && ["LICEN", "COPYING", "NOTICE"]
                    .iter()
                    .any(|start| name.starts_with(start))
            {
                licences
                    .entry(files::read_text(&file)?)
                    .or_default()
                    .push(&each.name);
            }
        }
    }
    for (licence, names) in licences {
        writeln!(text, "\n======== {}\n\n{licence}", names.join(", "))?;
    }
    Ok(text)
}

fn ask(line: &str) -> Result<String> {
    let output = process::cargo(&line.split(' ').collect::<Vec<_>>()).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "`cargo {line}` failed:\n{complaint}"
    );
    Ok(String::from_utf8(output.stdout)?)
}
