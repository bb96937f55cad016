//! The project's commands: `cargo xtask --help`.

mod addon;
mod bench;
mod catalogue;
mod cli;
mod client;
mod commands;
mod consent;
mod display;
mod package;
mod paths;
mod process;
mod script;
mod setup;
mod showroom;
mod suites;
mod translations;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use overseer_local_server::files;

use cli::Cli;
use process::interrupt;

fn main() -> ExitCode {
    let cli = Cli::parse();
    // Ctrl-C, SIGTERM and SIGHUP.
    let listening = ctrlc::set_handler(interrupt::request).context("cannot listen for signals");
    let result = listening.and_then(|()| match cli {
        Cli::Run(args) => commands::run::run(args),
        Cli::Test { names } => commands::test::run(&names),
        Cli::Editor(build) => commands::editor::run(build.profile()),
        Cli::Install { project, build } => {
            commands::install::run(project.as_deref(), build.profile())
        }
        Cli::Package { out } => commands::package::run(out),
        Cli::Script(args) => commands::script::run(&args),
        Cli::Server(args) => commands::server::run(&args),
        Cli::RemoveOverseer { world } => commands::remove_overseer::run(&world),
        Cli::Blueprint(args) => commands::blueprint::run(&args),
        Cli::Behaviour { file } => commands::behaviour::run(&file),
        Cli::Translations => commands::translations::run(),
        Cli::Showroom(args) => commands::showroom::run(&args),
        Cli::Bench(args) => commands::bench::run(&args),
        Cli::Soak { minutes } => commands::soak::run(minutes),
    });
    match result {
        Ok(code) => ExitCode::from(code),
        Err(_) if interrupt::requested() => {
            eprintln!("Interrupted.");
            ExitCode::from(130)
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
