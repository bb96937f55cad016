//! The command line. Flags follow the stock Luanti client's where it has one.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum, value_parser};
use overseer_local_server::world::{Modpack, SCRATCH_SEED, check_player_name};

use crate::addon::Profile;

const MAX_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

/// Builds, runs and tests Overseer, and sets up the programs that are missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Cli {
    /// Open the game on a private local server, or join a server
    Run(RunArgs),
    /// Run formatters, linters, type checks and every suite, or those named
    Test {
        /// Suites or groups of suites; an unknown name lists them
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Stage the addon and open the project in the Godot editor
    Editor(BuildArgs),
    /// Build the addon, and put it into a Godot project
    Install {
        /// The project's folder [default: our game's]
        project: Option<PathBuf>,
        #[command(flatten)]
        build: BuildArgs,
    },
    /// Write the addon, the modpack, the zone service and the standalone game
    Package {
        /// Folder for them [default: dist]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Run a headless script against a seeded scratch world
    Script(ScriptArgs),
    /// Keep a local server up for other clients and scripts
    Server(ServerArgs),
    /// Take the modpack, its nodes and records, and our files and accounts out of a world
    RemoveOverseer {
        /// Folder of the world
        #[arg(long, value_name = "DIR")]
        world: PathBuf,
    },
    /// Check a blueprint, and print its cells from its start: x, y, z, work, facing and material
    Blueprint(BlueprintArgs),
    /// Build a behaviour for the RISC-V sandbox, as FILE.elf beside its source
    Behaviour {
        /// Its source, which includes "overseer.h"
        #[arg(value_name = "FILE.c")]
        file: PathBuf,
    },
    /// Write the templates for translators, and the pseudo-locale
    Translations,
    /// Photograph every node and entity of a game, beside the stock client
    Showroom(ShowroomArgs),
    /// Measure our client beside the stock one, or run the benchmarks named
    Bench(BenchArgs),
    /// Play and plan for long over a bad line, and check that nothing leaks or is lost
    Soak {
        /// For how long. Less than 30 could not tell a leak from the coming and going of terrain
        #[arg(long, value_name = "N", default_value_t = 30)]
        #[arg(value_parser = value_parser!(u32).range(30..=1440))]
        minutes: u32,
    },
}

#[derive(Args)]
pub struct BuildArgs {
    /// Build without optimisation, so that an open editor can reload the library
    #[arg(long)]
    debug: bool,
}

impl BuildArgs {
    pub fn profile(&self) -> Profile {
        if self.debug {
            Profile::Debug
        } else {
            Profile::Release
        }
    }
}

#[derive(Args, Default, PartialEq)]
pub struct WorldArgs {
    /// Game of a new local world [default: minetest]
    #[arg(long, value_name = "ID", value_parser = game_id)]
    pub game: Option<String>,
    /// Folder of the local world, created if it is missing
    #[arg(long, value_name = "DIR")]
    pub world: Option<PathBuf>,
    /// Map seed of a new local world
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add the modpack to a world that Overseer did not create, without asking
    #[arg(long, conflicts_with = "no_modpack")]
    pub modpack: bool,
    /// Play without the modpack, in a world that does not have it
    #[arg(long)]
    pub no_modpack: bool,
}

impl WorldArgs {
    pub fn modpack_use(&self) -> Modpack {
        match (self.modpack, self.no_modpack) {
            (true, _) => Modpack::Add,
            (_, true) => Modpack::Skip,
            _ => Modpack::IfAgreed,
        }
    }
}

#[derive(Args, Default, PartialEq)]
pub struct RunArgs {
    #[command(flatten)]
    pub local: WorldArgs,
    /// Open the menu, to choose a world or a server there
    #[arg(long, conflicts_with_all = ["game", "world", "seed", "demo"])]
    #[arg(conflicts_with_all = ["address", "name", "password_file", "view"])]
    #[arg(conflicts_with_all = ["modpack", "no_modpack", "embark"])]
    pub menu: bool,
    /// Join this server instead of starting one
    #[arg(long, value_name = "HOST", requires = "name", value_parser = host)]
    #[arg(conflicts_with_all = ["game", "world", "seed", "demo"])]
    #[arg(conflicts_with_all = ["modpack", "no_modpack", "embark"])]
    pub address: Option<String>,
    /// Port of the server to join [default: 30000]
    #[arg(long, value_name = "N", requires = "address", value_parser = value_parser!(u16).range(1..))]
    #[arg(conflicts_with_all = ["game", "world", "seed", "demo"])]
    pub port: Option<u16>,
    /// Player name; a new one is registered [default in a local world: overseer]
    #[arg(long, value_parser = player_name)]
    pub name: Option<String>,
    /// File that holds the player's password
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
    /// View to open [default: overseer in a local world, first-person on a server]
    #[arg(long)]
    pub view: Option<View>,
    /// Found a fortress without asking, even in a world that Overseer did not create
    #[arg(long, conflicts_with = "no_modpack")]
    pub embark: bool,
    /// Start in VR, or say what is missing [default: VR if there is a headset]
    #[arg(long, conflicts_with_all = ["no_vr", "demo"])]
    pub vr: bool,
    /// Stay on the desktop, and do not look for a headset
    #[arg(long)]
    pub no_vr: bool,
    /// Folder of textures that replace the server's; may be repeated, the first foremost
    #[arg(long = "texture-pack", value_name = "DIR")]
    pub texture_packs: Vec<PathBuf>,
    /// Language of the server's text, such as de or pt_BR [default: the system's]
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub language: Option<String>,
    /// How far to see, from 32 to 512 [default: the saved setting, at first 120]
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u16).range(32..=512))]
    pub range: Option<u16>,
    /// Leave this long after joining
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub quit_after: Option<Duration>,
    /// Save the window on leaving
    #[arg(long, value_name = "FILE.png", requires = "quit_after")]
    pub screenshot: Option<PathBuf>,
    /// Save the counters on leaving
    #[arg(long, value_name = "FILE.json", requires = "quit_after")]
    pub stats: Option<PathBuf>,
    /// Save the planning view's level on leaving, as a preview for the editor
    #[arg(long, value_name = "FILE.tres", requires = "quit_after")]
    pub capture: Option<PathBuf>,
    /// Plan a tunnel unattended, save pictures, and exit 0 only if it was dug
    #[arg(long, conflicts_with_all = ["view", "quit_after", "screenshot", "stats", "no_modpack"])]
    pub demo: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum View {
    FirstPerson,
    Overseer,
    Cavalier,
    Operator,
}

#[derive(Args)]
pub struct ScriptArgs {
    /// A script that extends SceneTree
    #[arg(value_name = "FILE.gd")]
    pub file: PathBuf,
    /// Game of the scratch world [default: minetest]
    #[arg(long, value_name = "ID", value_parser = game_id)]
    pub game: Option<String>,
    /// Stop the script after this long
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub timeout: Duration,
    /// Map seed of the scratch world
    #[arg(long, value_name = "N", default_value_t = SCRATCH_SEED)]
    pub seed: u64,
}

#[derive(Args)]
pub struct BlueprintArgs {
    /// Quickfort's CSV or workbook, a Luanti schematic, or a WorldEdit file
    pub file: PathBuf,
    /// Read only the section with this label [default: all that are not hidden]
    #[arg(long, value_name = "LABEL")]
    pub section: Option<String>,
    /// Say what this game can build of it, by asking a scratch server
    #[arg(long, value_name = "ID", value_parser = game_id)]
    pub game: Option<String>,
}

#[derive(Args)]
pub struct ServerArgs {
    #[command(flatten)]
    pub local: WorldArgs,
    /// Port to listen on [default: 30000 if it is free, otherwise any]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub port: Option<u16>,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Benchmarks; an unknown name lists them [default: all]
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// Game to measure in, except for labour [default: minetest]
    #[arg(long, value_name = "ID", value_parser = game_id)]
    pub game: Option<String>,
    /// How many times to take each figure of stock, crowd, scale and course
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=100))]
    pub repeats: u32,
    /// Load this mod too in labour's runs; may be repeated
    #[arg(long = "mod", value_name = "DIR", value_parser = mod_folder)]
    pub mods: Vec<PathBuf>,
    /// Folder of .mts files for schematics to build
    #[arg(long, value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Give the servers of labour and schematics this Luanti setting too; may be repeated
    #[arg(long = "setting", value_name = "KEY=VALUE", value_parser = setting)]
    pub settings: Vec<String>,
}

#[derive(Args)]
pub struct ShowroomArgs {
    /// Game to show [default: minetest]
    #[arg(long, value_name = "ID", value_parser = game_id)]
    pub game: Option<String>,
    /// Only these, such as 1,4-6,entities,doors:gate
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub pages: Vec<String>,
    /// Photograph the displays that this file returns instead
    #[arg(long, value_name = "FILE.lua")]
    pub scene: Option<PathBuf>,
    /// Load this mod too; may be repeated
    #[arg(long = "mod", value_name = "DIR", value_parser = mod_folder)]
    pub mods: Vec<PathBuf>,
    /// Leave out the stock client
    #[arg(long)]
    pub ours_only: bool,
    /// Folder for the results [default: target/showroom/GAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

fn mod_folder(text: &str) -> Result<PathBuf, String> {
    let dir = PathBuf::from(text);
    if !dir.join("init.lua").is_file() {
        return Err("it has no init.lua".into());
    }
    dir.canonicalize().map_err(|error| error.to_string())
}

/// Returns a whole line of a settings file.
fn setting(text: &str) -> Result<String, String> {
    match text.split_once('=') {
        Some((key, _)) if !key.trim().is_empty() => Ok(format!("{text}\n")),
        _ => Err("expected KEY=VALUE".into()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    text.parse::<f64>()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= MAX_SECONDS)
        .map(Duration::from_secs_f64)
        .ok_or(format!("expected seconds above 0, at most {MAX_SECONDS}"))
}

fn is_word(text: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    !text.is_empty() && text.chars().all(allowed)
}

fn player_name(text: &str) -> anyhow::Result<String> {
    check_player_name(text).map(|()| text.to_owned())
}

fn game_id(text: &str) -> Result<String, &'static str> {
    is_word(text)
        .then(|| text.to_owned())
        .ok_or("expected a game's id, such as minetest, not a path or a title")
}

fn language(text: &str) -> Result<String, &'static str> {
    is_word(text)
        .then(|| text.to_owned())
        .ok_or("expected a language's code, such as de or pt_BR")
}

fn host(text: &str) -> Result<String, &'static str> {
    // An IPv6 address has at least two colons.
    if text.matches(':').count() == 1 {
        return Err("give the host alone, and the port with --port");
    }
    (!text.is_empty() && !text.contains(char::is_whitespace))
        .then(|| text.to_owned())
        .ok_or("expected a host name or an IP address")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(flags: &str) -> Result<Cli, clap::Error> {
        Cli::try_parse_from(["xtask", "run"].into_iter().chain(flags.split_whitespace()))
    }

    #[test]
    fn documented_flags_are_accepted() {
        for flags in [
            "--game minetest --world w --seed 18446744073709551615",
            "--address ::1 --port 1 --name a-b_C --password-file f --view first-person",
            "--quit-after 0.5 --screenshot a.png --stats a.json",
            "--menu --range 64 --quit-after 1",
            "--demo --seed 7 --world w",
            "--world w --modpack --embark",
            "--world w --no-modpack",
            "--vr --view operator",
            "--no-vr --view cavalier",
            "--texture-pack a --texture-pack b --language pt_BR --range 512",
        ] {
            assert!(parse(flags).is_ok(), "{flags}");
        }
        assert!(matches!(parse(""), Ok(Cli::Run(args)) if args == RunArgs::default()));
    }

    #[test]
    fn bad_flags_are_refused_with_their_cause() {
        for (flags, cause) in [
            ("--address localhost", "--name"),
            ("--address localhost --name a --world w", "--world"),
            ("--address localhost --name a --demo", "--demo"),
            ("--address localhost:30000 --name a", "with --port"),
            ("--menu --world w", "cannot be used with"),
            ("--menu --name a", "cannot be used with"),
            ("--port 30000", "--address"),
            ("--port 30000 --world w", "--world"),
            ("--screenshot a.png", "--quit-after"),
            ("--demo --quit-after 3", "cannot be used with"),
            ("--demo --stats a.json", "cannot be used with"),
            ("--quit-after 0", "above 0"),
            ("--quit-after NaN", "above 0"),
            ("--quit-after 1e99", "at most"),
            ("--name a.b", "letters"),
            ("--name singleplayer", "refuse"),
            ("--game ../x", "not a path"),
            ("--range 31", "32..=512"),
            ("--language de.UTF-8", "such as de"),
            ("--modpack --no-modpack", "cannot be used with"),
            ("--no-modpack --embark", "cannot be used with"),
            ("--address localhost --name a --modpack", "--modpack"),
            ("--vr --no-vr", "cannot be used with"),
            ("--vr --demo", "cannot be used with"),
            ("--view sideways", "first-person"),
        ] {
            let error = parse(flags).err().expect(flags).to_string();
            assert!(error.contains(cause), "{flags}: {error}");
        }
    }
}
