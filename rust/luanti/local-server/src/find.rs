//! Choosing among the programs that the user already has.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::{Version, flatpak, paths, process};

const VERSION_TIMEOUT: Duration = Duration::from_secs(30);
/// Where packages put these programs without always putting them on `PATH`.
const USUAL_FOLDERS: [&str; 4] = [
    "/usr/local/games",
    "/usr/games",
    "/Applications/Godot.app/Contents/MacOS",
    "/Applications/luanti.app/Contents/MacOS",
];

/// A program that we need.
pub struct ProgramSpec {
    /// Its name for people.
    pub title: &'static str,
    /// The environment variable that names it.
    pub variable: &'static str,
    /// Its usual names, best first.
    pub names: &'static [&'static str],
    /// The first version that will do.
    pub oldest: Version,
}

impl ProgramSpec {
    /// The user's own copy, if they have one that will do.
    pub fn find(&self) -> Result<Option<PathBuf>> {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders: Vec<_> = env::split_paths(&path)
            .chain(USUAL_FOLDERS.map(PathBuf::from))
            .chain(flatpak::launcher_folders())
            .collect();
        self.choose(paths::variable(self.variable), &folders, |note| {
            eprintln!("{note}")
        })
    }

    fn choose(
        &self,
        named: Option<PathBuf>,
        folders: &[PathBuf],
        mut note: impl FnMut(String),
    ) -> Result<Option<PathBuf>> {
        let (path, here) = (env::join_paths(folders)?, env::current_dir()?);
        if let Some(named) = named {
            let checked = which::which_in(&named, Some(&path), &here)
                .ok()
                .context("it is not a program")
                .and_then(|program| self.check(&program).map(|()| Some(program)));
            return checked.with_context(|| format!("{} names {}", self.variable, named.display()));
        }
        let mut seen = Vec::new();
        for name in self.names {
            for program in which::which_in_all(name, Some(&path), &here)? {
                if seen.contains(&program) {
                    continue;
                }
                seen.push(program.clone());
                match self.check(&program) {
                    Ok(()) => return Ok(Some(program)),
                    Err(cause) => note(format!("Passing over {}: {cause:#}", program.display())),
                }
            }
        }
        Ok(None)
    }

    /// Checks that a program runs and is new enough.
    pub fn check(&self, program: &Path) -> Result<()> {
        let Self { title, oldest, .. } = self;
        let outcome = process::Watch {
            timeout: Some(VERSION_TIMEOUT),
            ..Default::default()
        }
        .run(process::command(program, &["--version"]))?;
        // The exit code says nothing: Godot 3 prints its version and exits with 255.
        let version = Version::parse(&outcome.output).with_context(|| {
            let said = outcome.output.lines().next().unwrap_or("nothing");
            format!("it does not answer --version as {title} does (it said: {said})")
        })?;
        ensure!(
            version >= *oldest,
            "{title} {version} is too old; {oldest} or later is needed"
        );
        Ok(())
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::files;

    const GODOT: ProgramSpec = ProgramSpec {
        title: "Godot",
        variable: "GODOT",
        names: &["godot", "godot4"],
        oldest: Version(4, 5),
    };

    /// A link to a script that prints the file beside the link. Writing scripts here would race with
    /// other tests' forks, which keep them open for writing and so unrunnable.
    fn fake(dir: &Path, name: &str, version: &str) -> PathBuf {
        let program = dir.join(name);
        symlink(
            paths::variable("CARGO_MANIFEST_DIR")
                .unwrap()
                .join("fixtures/print_version.sh"),
            &program,
        )
        .unwrap();
        fs::write(dir.join(format!("{name}.version")), version).unwrap();
        program
    }

    fn choose(named: Option<PathBuf>, dir: &Path) -> (Result<Option<PathBuf>>, Vec<String>) {
        let mut notes = Vec::new();
        (
            GODOT.choose(named, &[dir.to_owned(), dir.to_owned()], |note| {
                notes.push(note)
            }),
            notes,
        )
    }

    #[test]
    fn the_variable_wins_over_the_path() {
        let dir = files::scratch_dir().unwrap();
        fake(dir.path(), "godot", "4.6.stable");
        let named = fake(dir.path(), "my godot", "4.5.stable");
        assert_eq!(
            choose(Some(named.clone()), dir.path()).0.unwrap(),
            Some(named.clone())
        );
        assert_eq!(
            choose(Some("my godot".into()), dir.path()).0.unwrap(),
            Some(named)
        );
    }

    #[test]
    fn a_bad_program_in_the_variable_is_an_error() {
        let dir = files::scratch_dir().unwrap();
        fake(dir.path(), "godot", "4.6.stable");
        for (named, cause) in [
            (
                fake(dir.path(), "old", "4.4.1.stable"),
                "Godot 4.4 is too old; 4.5 or later",
            ),
            (fake(dir.path(), "other", "hello"), "it said: hello"),
            (dir.path().join("missing"), "not a program"),
        ] {
            let error = format!("{:#}", choose(Some(named), dir.path()).0.unwrap_err());
            assert!(
                error.starts_with("GODOT names") && error.contains(cause),
                "{error}"
            );
        }
    }

    #[test]
    fn an_old_program_on_the_path_is_passed_over_with_one_note() {
        let dir = files::scratch_dir().unwrap();
        fake(dir.path(), "godot", "3.2.3.stable");
        let (found, notes) = choose(None, dir.path());
        assert_eq!(found.unwrap(), None);
        assert!(
            matches!(&notes[..], [note] if note.contains("Godot 3.2 is too old")),
            "{notes:?}"
        );

        let newer = fake(dir.path(), "godot4", "4.10.stable");
        assert_eq!(choose(None, dir.path()).0.unwrap(), Some(newer));
    }
}
