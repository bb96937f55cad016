//! Everything that `cargo xtask test` can run, and the choice among it.

mod godot_types;
mod prefetch;
mod runner;
mod scenario;
mod tally;

use std::path::PathBuf;

use anyhow::{Result, ensure};

pub use prefetch::prefetch;
pub use runner::Runner;
pub use tally::{Tally, failures};

use crate::script::{self, Script};
use crate::{files, paths};

/// The headless suites that take half a minute or more, longest first.
const LONGEST: [&str; 13] = [
    "godot/economy",
    "server/modpack",
    "server/access",
    "godot/survival",
    "server/kills",
    "server/default_budget",
    "server/making",
    "server/making_kills",
    "godot/fortress",
    "godot/local_world",
    "godot/foreign_world",
    "godot/public_server",
    "godot/tiles",
];

pub enum Kind {
    Rustfmt,
    Stylua,
    Gdformat,
    Clippy,
    Luacheck,
    Gdlint,
    Translations,
    LuaTypes,
    GodotTypes,
    Rust,
    /// Ahead of time, so that the suite that reloads it does not compile beside the others.
    DebugBuild,
    Scenario(PathBuf),
    Script(PathBuf),
    Demo,
    /// Stands for a group that has no suites, and fails. Holds the files that were looked for.
    Missing(&'static str),
}

/// What a suite asks of the machine, which decides what may run beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    /// Cargo, of which only one can build at a time. It minds no clock.
    Compiler,
    /// A formatter or a linter, which minds no clock either and so runs beside the compiler.
    Linter,
    /// The Rust tests, some of which mind the clock.
    Alone,
    /// Software rendering, of which one at a time is enough.
    Drawing,
    /// A server, with at most a headless client.
    Waiting,
}

impl Kind {
    pub fn load(&self) -> Load {
        match self {
            Self::Script(file) if Script::load(file).is_ok_and(|script| script.draws()) => {
                Load::Drawing
            }
            Self::Clippy | Self::GodotTypes | Self::DebugBuild => Load::Compiler,
            Self::Rust => Load::Alone,
            Self::Demo => Load::Drawing,
            Self::Script(_) | Self::Scenario(_) => Load::Waiting,
            _ => Load::Linter,
        }
    }
}

pub struct Suite {
    /// `GROUP/NAME`, or one word.
    pub name: String,
    pub kind: Kind,
}

impl Suite {
    fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
        }
    }

    /// Long suites start first, so that no lane is left to end alone with one.
    pub fn start_order(&self) -> usize {
        let position = LONGEST.iter().position(|name| *name == self.name);
        position.unwrap_or(LONGEST.len())
    }

    /// A suite answers to its whole name, its group, its own name and its file's stem.
    fn answers_to(&self, name: &str) -> bool {
        let stem = match &self.kind {
            Kind::Script(file) => file.file_stem(),
            _ => None,
        };
        self.name == name
            || self.name.split('/').any(|part| part == name)
            || stem == Some(name.as_ref())
    }
}

/// Every suite, quickest kinds first.
pub fn all() -> Result<Vec<Suite>> {
    let mut suites = vec![
        Suite::new("format/rustfmt", Kind::Rustfmt),
        Suite::new("format/stylua", Kind::Stylua),
        Suite::new("format/gdformat", Kind::Gdformat),
        Suite::new("lint/luacheck", Kind::Luacheck),
        Suite::new("lint/gdlint", Kind::Gdlint),
        Suite::new("lint/translations", Kind::Translations),
        Suite::new("lint/clippy", Kind::Clippy),
        Suite::new("types/lua", Kind::LuaTypes),
        Suite::new("types/gdscript", Kind::GodotTypes),
        Suite::new("rust", Kind::Rust),
        Suite::new("debug-build", Kind::DebugBuild),
    ];
    let folders = files::entries(&paths::root().join("tests/server"))?.into_iter();
    let scenarios = folders.filter(|dir| dir.join("mod.conf").is_file());
    let scenarios = scenarios.map(|dir| (files::name(&dir), Kind::Scenario(dir)));
    suites.extend(group("server", "tests/server/NAME/mod.conf", scenarios));
    let scripts = script::find("_test.gd")?
        .into_iter()
        .map(|(name, file)| (name, Kind::Script(file)));
    suites.extend(group("godot", "tests/NAME_test.gd", scripts));
    suites.push(Suite::new("demo", Kind::Demo));
    Ok(suites)
}

fn group(
    group: &str,
    pattern: &'static str,
    found: impl Iterator<Item = (String, Kind)>,
) -> Vec<Suite> {
    let suites: Vec<_> = found
        .map(|(name, kind)| Suite::new(format!("{group}/{name}"), kind))
        .collect();
    if suites.is_empty() {
        vec![Suite::new(group, Kind::Missing(pattern))]
    } else {
        suites
    }
}

/// The suites that answer to any of the names, or all of them if there are no names.
pub fn select(mut suites: Vec<Suite>, names: &[String]) -> Result<Vec<Suite>> {
    for name in names {
        ensure!(
            suites.iter().any(|suite| suite.answers_to(name)),
            "no suite is named `{name}`. Give one of these, or the part before or after its slash:{}",
            suites
                .iter()
                .flat_map(|suite| ["\n  ", &suite.name])
                .collect::<String>()
        );
    }
    suites.retain(|suite| names.is_empty() || names.iter().any(|name| suite.answers_to(name)));
    Ok(suites)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(names: &[&str]) -> Result<String> {
        let suites = vec![
            Suite::new("lint/clippy", Kind::Clippy),
            Suite::new("server/dig", Kind::Scenario("dig".into())),
            Suite::new("godot/dig", Kind::Script("dig_test.gd".into())),
        ];
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        Ok(select(suites, &names)?
            .into_iter()
            .map(|suite| suite.name)
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn names_choose_suites_and_groups_once_each() {
        assert_eq!(chosen(&[]).unwrap(), "lint/clippy server/dig godot/dig");
        assert_eq!(chosen(&["dig"]).unwrap(), "server/dig godot/dig");
        assert_eq!(chosen(&["dig_test"]).unwrap(), "godot/dig");
        assert_eq!(
            chosen(&["server/dig", "lint", "clippy"]).unwrap(),
            "lint/clippy server/dig"
        );
    }

    #[test]
    fn an_unknown_name_lists_the_known() {
        let error = chosen(&["dig", "di"]).unwrap_err().to_string();
        assert!(
            error.contains("`di`") && error.contains("\n  godot/dig"),
            "{error}"
        );
    }

    #[test]
    fn the_longest_suites_exist() {
        select(all().unwrap(), &LONGEST.map(String::from)).unwrap();
    }

    #[test]
    fn an_empty_group_fails() {
        let suites = group("godot", "tests/NAME_test.gd", std::iter::empty());
        assert!(Runner::default().run(&suites[0].kind).is_err());
    }
}
