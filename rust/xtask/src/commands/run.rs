//! `cargo xtask run`

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cli::{DEFAULT_PORT, RunArgs, View};
use crate::display::{self, Display};
use crate::process::Watch;
use crate::script::{GODOT_FAULTS, Report};
use crate::server::{ADDRESS, Server, World, settings};
use crate::setup::{DEFAULT_GAME, Godot, Luanti};
use crate::{addon, files, paths};

const DEFAULT_NAME: &str = "overseer";
const DEMO_TIMEOUT: Duration = Duration::from_secs(600);
/// Allowed on top of `--quit-after`, for joining and for media.
const JOIN_TIMEOUT: Duration = Duration::from_secs(600);

pub fn run(mut args: RunArgs) -> Result<u8> {
    if !display::exists() {
        if args == RunArgs::default() {
            eprintln!("There is no display, so the demo plays instead.");
            args.demo = true;
        } else if !args.demo && args.quit_after.is_none() {
            eprintln!(
                "There is no display: the game runs unseen until Ctrl-C. See --demo and --quit-after."
            );
        }
    }
    // What can be refused is refused before the slow steps.
    if let Some(file) = &args.password_file {
        files::read_text(file)?;
    }
    for dir in &args.texture_packs {
        ensure!(
            dir.is_dir(),
            "{} is not a folder; unpack the texture pack and name its folder",
            dir.display()
        );
    }
    for file in [&args.screenshot, &args.stats].into_iter().flatten() {
        ensure!(
            !file.is_dir(),
            "{} is a folder; name a file",
            file.display()
        );
        files::create_dir(file.parent().unwrap_or(Path::new(".")))?;
    }
    let world = args
        .address
        .is_none()
        .then(|| open_world(&args))
        .transpose()?;
    let luanti = world
        .as_ref()
        .map(|world| Luanti::get(world.game.as_deref()))
        .transpose()?;
    let godot = Godot::get()?;
    let display = Display::any()?;
    addon::stage(&godot)?;

    let report = play(&args, luanti.zip(world), godot.windowed(&display)?, true)?;
    if args.demo {
        println!("The demo's pictures are in {}", demo_dir()?.display());
    }
    Ok(report.conclude(if args.demo { "the demo" } else { "the game" }))
}

/// Plays the demo out of sight, on the fixed seed. The addon must be staged.
pub fn demo(godot: &Godot) -> Result<Report> {
    let args = RunArgs {
        demo: true,
        ..RunArgs::default()
    };
    let local = (Luanti::get(Some(DEFAULT_GAME))?, open_world(&args)?);
    let display = Display::unattended()?;
    play(&args, Some(local), godot.windowed(&display)?, false)
}

fn open_world(args: &RunArgs) -> Result<World> {
    let (game, seed) = (args.local.game.as_deref(), args.local.seed);
    match &args.local.world {
        Some(dir) => World::open(dir, game, seed),
        None if args.demo => World::scratch(game, seed),
        None => World::open(
            &paths::default_world(game.unwrap_or(DEFAULT_GAME))?,
            game,
            seed,
        ),
    }
}

fn demo_dir() -> Result<PathBuf> {
    Ok(paths::target()?.join("demo"))
}

/// Starts the local server if there is one, runs the game, and stops the server.
fn play(
    args: &RunArgs,
    local: Option<(Luanti, World)>,
    mut game: Command,
    echo: bool,
) -> Result<Report> {
    let mut password_file = args.password_file.clone();
    let mut server = None;
    if let Some((luanti, world)) = local {
        if !args.demo {
            eprintln!(
                "{} {}",
                if world.is_new { "Creating" } else { "Resuming" },
                world.dir.display()
            );
        }
        world.install_modpack()?;
        let file = password_file.map_or_else(|| world.password_file(), Ok)?;
        server = Some(Server::start(
            &luanti,
            world,
            0,
            &(settings::protected_by(&file)? + settings::PLAYED_LOCALLY),
        )?);
        password_file = Some(file);
    }
    add_flags(
        &mut game,
        args,
        server.as_ref().map(|server| server.port),
        password_file,
    )?;
    if args.demo {
        let dir = demo_dir()?;
        files::create_dir(&dir)?;
        // An earlier demo's pictures would pass for this one's.
        let is_picture = |file: &&PathBuf| file.extension().is_some_and(|end| end == "png");
        files::entries(&dir)?
            .iter()
            .filter(is_picture)
            .try_for_each(fs::remove_file)?;
        game.arg("--demo").arg(dir);
    }

    let timeout = args
        .demo
        .then_some(DEMO_TIMEOUT)
        .or(args.quit_after.map(|stay| stay + JOIN_TIMEOUT));
    // A player is not thrown out over one script error, and sees a lost server on the screen.
    let unattended = timeout.is_some();
    let watch = Watch {
        echo,
        timeout,
        faults: if unattended { GODOT_FAULTS } else { &[] },
    };
    let outcome = watch.run_beside(game, || {
        let Some(server) = server.as_mut().filter(|_| unattended) else {
            return Ok(None);
        };
        Ok(server
            .exited()?
            .map(|status| format!("the server ending with {status}")))
    })?;
    Report::new(outcome, server)
}

/// Adds the game's own flags. `local_port` is set when the server is ours.
fn add_flags(
    game: &mut Command,
    args: &RunArgs,
    local_port: Option<u16>,
    password_file: Option<PathBuf>,
) -> Result<()> {
    game.args([
        "--",
        "--address",
        args.address.as_deref().unwrap_or(ADDRESS),
    ]);
    game.args([
        "--port",
        &local_port.or(args.port).unwrap_or(DEFAULT_PORT).to_string(),
    ]);
    game.args(["--name", args.name.as_deref().unwrap_or(DEFAULT_NAME)]);
    let view = match (args.view, local_port) {
        (Some(View::Overseer), _) | (None, Some(_)) => "overseer",
        (Some(View::FirstPerson), _) | (None, None) => "first-person",
    };
    game.args(["--view", view])
        .args(local_port.map(|_| "--embark"));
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
    use super::*;

    fn flags(args: &RunArgs, local_port: Option<u16>) -> String {
        let mut game = Command::new("godot");
        add_flags(&mut game, args, local_port, None).unwrap();
        game.get_args()
            .map(|arg| arg.to_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_local_world_embarks_and_opens_the_overseer_view() {
        assert_eq!(
            flags(&RunArgs::default(), Some(4000)),
            "-- --address 127.0.0.1 --port 4000 --name overseer --view overseer --embark"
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
        let end = "--language de --range 64 --texture-pack /b --texture-pack /a";
        assert!(flags(&args, None).ends_with(end));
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
        assert_eq!(flags(&args, None), expected);
    }
}
