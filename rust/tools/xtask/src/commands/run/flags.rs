//! Turns the flags of `cargo xtask run` into the game's own.

use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::Result;
use overseer_local_server::DEFAULT_PORT;
use overseer_local_server::server::ADDRESS;
use overseer_local_server::world::DEFAULT_PLAYER;

use crate::cli::{RunArgs, View};

/// Where the game is sent.
pub enum Target {
    Menu,
    /// The server that the flags name.
    Remote,
    /// A world that the game serves itself, so that it can leave for its menu and come back.
    World(PathBuf),
    /// A server of ours, whose faults fail an unattended run: its port, and the player's password.
    Served(u16, PathBuf),
}

pub fn add_flags(game: &mut Command, args: &RunArgs, target: &Target) -> Result<()> {
    let mut password_file = args.password_file.clone();
    game.arg("--");
    match target {
        Target::Menu => {}
        Target::Remote => {
            let port = args.port.unwrap_or(DEFAULT_PORT).to_string();
            game.arg("--address").args(&args.address);
            game.args(["--port", &port]);
        }
        Target::World(dir) => {
            game.arg("--world").arg(dir);
            game.args(args.local.modpack.then_some("--modpack"));
            game.args(args.local.no_modpack.then_some("--no-modpack"));
        }
        Target::Served(port, file) => {
            game.args(["--address", ADDRESS, "--port", &port.to_string()]);
            password_file = Some(file.clone());
        }
    }
    if !matches!(target, Target::Menu) {
        let is_for_planning = !matches!(target, Target::Remote) && !args.local.no_modpack;
        let view = match (args.view, is_for_planning) {
            (Some(View::Overseer), _) | (None, true) => "overseer",
            (Some(View::FirstPerson), _) | (None, false) => "first-person",
            (Some(View::Cavalier), _) => "cavalier",
            (Some(View::Operator), _) => "operator",
        };
        game.args(["--name", args.name.as_deref().unwrap_or(DEFAULT_PLAYER)]);
        game.args(["--view", view])
            .args(args.embark.then_some("--embark"));
    }
    game.args(args.vr.then_some("--vr"));
    // The demo works the desktop's pointer.
    game.args((args.no_vr || args.demo).then_some("--no-vr"));
    if let Some(stay) = args.quit_after {
        game.args(["--quit-after", &stay.as_secs_f64().to_string()]);
    }
    if let Some(language) = &args.language {
        game.args(["--language", language]);
    }
    if let Some(range) = args.range {
        game.args(["--range", &range.to_string()]);
    }
    for dir in &args.texture_packs {
        game.arg("--texture-pack").arg(path::absolute(dir)?);
    }
    for (flag, file) in [
        ("--password-file", &password_file),
        ("--screenshot", &args.screenshot),
        ("--stats", &args.stats),
        ("--capture", &args.capture),
    ] {
        // Godot moves to the project's folder.
        if let Some(file) = file {
            game.arg(flag).arg(path::absolute(file)?);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn flags(args: &RunArgs, target: Target) -> String {
        let mut game = Command::new("godot");
        add_flags(&mut game, args, &target).unwrap();
        game.get_args()
            .map(|arg| arg.to_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_local_world_opens_the_overseer_view_if_it_is_to_have_the_modpack() {
        let mut args = RunArgs {
            embark: true,
            ..RunArgs::default()
        };
        assert_eq!(
            flags(&args, Target::World("/w".into())),
            "-- --world /w --name overseer --view overseer --embark"
        );
        assert_eq!(
            flags(&args, Target::Served(4000, "/key".into())),
            "-- --address 127.0.0.1 --port 4000 --name overseer --view overseer --embark \
             --password-file /key"
        );
        (args.embark, args.local.no_modpack) = (false, true);
        assert_eq!(
            flags(&args, Target::World("/w".into())),
            "-- --world /w --no-modpack --name overseer --view first-person"
        );
    }

    #[test]
    fn looks_and_language_are_passed_on_in_order() {
        let args = RunArgs {
            texture_packs: vec!["/b".into(), "/a".into()],
            language: Some("de".into()),
            range: Some(64),
            ..RunArgs::default()
        };
        assert_eq!(
            flags(&args, Target::Menu),
            "-- --language de --range 64 --texture-pack /b --texture-pack /a"
        );
    }

    #[test]
    fn vr_is_passed_on_and_the_demo_declines_it() {
        for (vr, no_vr, demo, expected) in [
            (true, false, false, "-- --vr"),
            (false, true, false, "-- --no-vr"),
            (false, false, true, "-- --no-vr"),
        ] {
            let args = RunArgs {
                vr,
                no_vr,
                demo,
                ..RunArgs::default()
            };
            assert_eq!(flags(&args, Target::Menu), expected);
        }
    }

    #[test]
    fn joining_never_embarks_and_paths_become_absolute() {
        let args = RunArgs {
            address: Some("localhost".into()),
            name: Some("guest".into()),
            quit_after: Some(Duration::from_millis(2500)),
            stats: Some("s.json".into()),
            ..RunArgs::default()
        };
        let expected = format!(
            "-- --address localhost --port 30000 --name guest --view first-person --quit-after 2.5 --stats {}",
            std::env::current_dir().unwrap().join("s.json").display()
        );
        assert_eq!(flags(&args, Target::Remote), expected);
    }
}
