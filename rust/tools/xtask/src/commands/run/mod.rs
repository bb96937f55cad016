//! `cargo xtask run`

mod flags;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use overseer_local_server::server::Server;
use overseer_local_server::world::{
    DEFAULT_PLAYER, MapOptions, Modpack, Players, World, WorldDirectory, WorldOptions,
};
use overseer_local_server::{DEFAULT_GAME, Luanti};

use self::flags::{Target, add_flags};
use crate::cli::RunArgs;
use crate::display::{self, Display};
use crate::process::Watch;
use crate::script::{GODOT_FAULTS, Report};
use crate::setup::{self, Godot};
use crate::{addon, consent, files, paths};

const DEMO_TIMEOUT: Duration = Duration::from_secs(600);
/// Allowed on top of `--quit-after`, for joining and for media.
const JOIN_TIMEOUT: Duration = Duration::from_secs(600);
/// How long to stay for a server that a killed game has left saving.
const SAVE_PATIENCE: Duration = Duration::from_secs(15);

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
    let password = own_password(&args)?;
    for dir in &args.texture_packs {
        ensure!(
            dir.is_dir(),
            "{} is not a folder; unpack the texture pack and name its folder",
            dir.display()
        );
    }
    for file in [&args.screenshot, &args.stats, &args.capture]
        .into_iter()
        .flatten()
    {
        ensure!(
            !file.is_dir(),
            "{} is a folder; name a file",
            file.display()
        );
        files::create_dir(file.parent().unwrap_or(Path::new(".")))?;
    }
    let is_local = args.address.is_none() && !args.menu;
    ensure!(
        !is_local || password.is_none_or(|password| !password.is_empty()),
        "the password file must hold a password, on its first line"
    );
    let world = is_local.then(|| open_world(&args)).transpose()?;
    let luanti = match &world {
        Some(world) => Some(setup::luanti(world.game.as_deref())?),
        None => args.menu.then(setup::luanti_for_menu).flatten(),
    };
    if let (Some(luanti), Some(world)) = (&luanti, &world) {
        world.check_mods(luanti)?;
        settle_questions(&mut args, world)?;
    }
    let godot = Godot::get()?;
    let display = Display::any()?;
    addon::stage(&godot)?;

    let mut game = godot.windowed(&display)?;
    if let Some(luanti) = &luanti {
        luanti.hand_to(&mut game);
    }
    let report = play(&args, luanti.zip(world), game, true)?;
    if args.demo {
        println!("The demo's pictures are in {}", demo_dir()?.display());
    }
    Ok(report.conclude(if args.demo { "the demo" } else { "the game" }))
}

/// Plays the demo out of sight, on the fixed seed. The addon must be staged.
pub fn demo(godot: &Godot) -> Result<Report> {
    let args = RunArgs {
        demo: true,
        embark: true,
        ..RunArgs::default()
    };
    let local = (setup::luanti(Some(DEFAULT_GAME))?, open_world(&args)?);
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

/// Decides about the modpack and embarking, as far as the game is not to ask.
fn settle_questions(args: &mut RunArgs, world: &World) -> Result<()> {
    world.check_modpack_use(args.local.modpack_use())?;
    if args.demo {
        let has_modpack = world.has_modpack() || args.local.modpack;
        ensure!(
            !world.is_foreign() || (has_modpack && args.embark),
            "the demo would add the modpack to {} and dig there; give --modpack and --embark to \
             allow that",
            world.dir.display()
        );
    } else if args.quit_after.is_some() || !display::exists() {
        let answer = consent::settle(world, args.local.modpack_use())?;
        args.local.modpack = answer == Modpack::Add;
        args.local.no_modpack = answer == Modpack::Skip;
    }
    args.embark = (args.embark || !world.is_foreign()) && !args.local.no_modpack;
    Ok(())
}

/// The first line of `--password-file`, as the game will read it.
fn own_password(args: &RunArgs) -> Result<Option<String>> {
    let text = args.password_file.as_deref().map(files::read_text);
    Ok(text
        .transpose()?
        .map(|text| text.lines().next().unwrap_or_default().into()))
}

/// Says which world this is, has the menu list it, and makes it if it is new.
fn prepare(args: &RunArgs, luanti: &Luanti, world: &mut World) -> Result<()> {
    let verb = if world.is_new { "Creating" } else { "Resuming" };
    eprintln!("{verb} {}", world.dir.display());
    if let Err(error) = paths::worlds().and_then(|dir| WorldDirectory(dir).remember(&world.dir)) {
        eprintln!("warning: the menu will not list this world: {error:#}");
    }
    if let Some(game) = world.game.as_deref().filter(|_| world.is_new) {
        let land = MapOptions {
            seed: args.local.seed.map(|n| n.to_string()).unwrap_or_default(),
            ..MapOptions::default()
        };
        world.found(&luanti.game(game)?, &WorldOptions::usual(&world.dir), &land)?;
    }
    Ok(())
}

fn serve(args: &RunArgs, luanti: &Luanti, world: World) -> Result<(Target, Server)> {
    let password = own_password(args)?;
    let players = Players::One {
        name: args.name.as_deref().unwrap_or(DEFAULT_PLAYER),
        password: password.as_deref(),
    };
    let extra = world.prepare(luanti, &paths::modpack(), args.local.modpack_use(), players)?;
    let password_file = (args.password_file.clone()).map_or_else(|| world.key_file(), Ok)?;
    let server = Server::start(luanti, world, 0, &extra)?;
    Ok((Target::Served(server.port, password_file), server))
}

fn demo_dir() -> Result<PathBuf> {
    Ok(paths::target()?.join("demo"))
}

/// Runs the game, and sees that the local world is saved if there is one.
fn play(
    args: &RunArgs,
    local: Option<(Luanti, World)>,
    mut game: Command,
    echo: bool,
) -> Result<Report> {
    let timeout = args
        .demo
        .then_some(DEMO_TIMEOUT)
        .or(args.quit_after.map(|stay| stay + JOIN_TIMEOUT));
    let unattended = timeout.is_some();
    let (target, mut server) = match local {
        None if args.menu => (Target::Menu, None),
        None => (Target::Remote, None),
        Some((luanti, mut world)) => {
            if !args.demo {
                prepare(args, &luanti, &mut world)?;
            }
            if unattended {
                serve(args, &luanti, world).map(|(target, server)| (target, Some(server)))?
            } else {
                (Target::World(world.dir.clone()), None)
            }
        }
    };
    add_flags(&mut game, args, &target)?;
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

    // A player is not thrown out over one script error, and sees a lost server on the screen.
    let watch = Watch {
        echo,
        timeout,
        faults: if unattended { GODOT_FAULTS } else { &[] },
    };
    let outcome = watch.run_beside(game, || {
        let Some(server) = &mut server else {
            return Ok(None);
        };
        if server.world.has_modpack() {
            server.tend_zone(&addon::zone());
        }
        Ok(server
            .exited()?
            .map(|status| format!("the server ending with {status}")))
    });
    if let Target::World(dir) = &target {
        World::await_closing(dir, SAVE_PATIENCE)?;
    }
    Report::new(outcome?, server)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::Cli;

    fn embarks(world_mt: &str, flags: &str) -> Result<bool> {
        let dir = files::scratch_dir()?;
        files::replace(&dir.path().join("world.mt"), world_mt)?;
        let Cli::Run(mut args) = Cli::parse_from(format!("xtask run {flags}").split(' ')) else {
            unreachable!()
        };
        settle_questions(&mut args, &World::resume(dir.path())?)?;
        Ok(args.embark)
    }

    #[test]
    fn only_a_world_of_ours_is_embarked_in_unasked() {
        let (ours, foreign) = ("gameid = g\noverseer_seed = 7", "gameid = g");
        assert!(embarks(ours, "--quit-after 1").unwrap());
        assert!(embarks(ours, "--demo").unwrap());
        assert!(!embarks(ours, "--no-modpack").unwrap());
        assert!(!embarks(foreign, "--quit-after 1 --modpack").unwrap());
        assert!(embarks(foreign, "--demo --modpack --embark").unwrap());
        assert!(embarks(foreign, "--demo --modpack").is_err());
        assert!(embarks(foreign, "--demo --embark").is_err());
    }
}
