//! The templates for translators and the pseudo-locale, made from the messages in the source.

mod catalogue;
mod pseudo;
mod scenes;
mod scripts;
mod tokens;

use anyhow::{Context, Result, ensure};

use crate::{files, paths};
use catalogue::{Catalogue, Message};
use tokens::Language;

/// Where the client's messages are. The examples are for programmers, and the rest has no messages.
const CLIENT_FOLDERS: [&str; 3] = ["addon", "godot_project", "rust"];
const LEFT_OUT: [&str; 4] = [
    "addon/examples/",
    "godot_project/addons/",
    "rust/tools/",
    "rust/translation/",
];

/// Each file's path in the checkout, and what it should hold.
pub fn generate() -> Result<Vec<(String, String)>> {
    let (client, modpack) = (collect(&CLIENT_FOLDERS)?, collect(&["server"])?);
    let code = pseudo::LANGUAGE;
    Ok(vec![
        ("addon/locale/overseer.pot".into(), client.template()),
        (format!("addon/locale/{code}.po"), client.pseudo_locale()),
        (
            "server/fortress/locale/overseer.pot".into(),
            modpack.template(),
        ),
        (
            format!("server/fortress/locale/overseer.{code}.po"),
            modpack.pseudo_locale(),
        ),
    ])
}

/// Fails if a file does not hold what the source now gives.
pub fn check() -> Result<()> {
    for (path, text) in generate()? {
        ensure!(
            files::read_text(&paths::root().join(&path)).is_ok_and(|held| held == text),
            "{path} is out of date; run `cargo xtask translations`"
        );
    }
    Ok(())
}

fn collect(folders: &[&str]) -> Result<Catalogue> {
    let (root, mut catalogue) = (paths::root(), Catalogue::default());
    for folder in folders {
        for file in files::beneath(&root.join(folder))? {
            let path = file.strip_prefix(&root)?.to_string_lossy();
            let path = path.replace('\\', "/");
            if LEFT_OUT.iter().any(|start| path.starts_with(start)) {
                continue;
            }
            let text = || files::read_text(&file);
            let messages: Result<Vec<Message>> = match path.rsplit('.').next() {
                Some("lua") if *folder == "server" => scripts::messages(&text()?, Language::Lua),
                Some("gd") => scripts::messages(&text()?, Language::GdScript),
                Some("rs") => scripts::messages(&text()?, Language::Rust),
                Some("tscn") => scenes::messages(&text()?),
                _ => continue,
            };
            for message in messages.with_context(|| path.clone())? {
                catalogue.add(message, &path);
            }
        }
    }
    Ok(catalogue)
}
