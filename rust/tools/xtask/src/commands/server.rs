//! `cargo xtask server`

use std::path::Path;

use anyhow::{Result, bail};
use overseer_local_server::DEFAULT_PORT;
use overseer_local_server::server::{self, ADDRESS, Server, settings};
use overseer_local_server::world::{Modpack, Players, World};

use crate::cli::ServerArgs;
use crate::paths::{self, quoted};
use crate::process::interrupt;
use crate::setup::{self, Godot};
use crate::{addon, consent, script};

pub fn run(args: &ServerArgs) -> Result<u8> {
    let (game, seed) = (args.local.game.as_deref(), args.local.seed);
    let world = match &args.local.world {
        Some(dir) => World::open(dir, game, seed)?,
        None => World::scratch(game, seed)?,
    };
    let luanti = setup::luanti(world.game.as_deref())?;
    world.check_mods(&luanti)?;
    world.check_modpack_use(args.local.modpack_use())?;
    let modpack_use = consent::settle(&world, args.local.modpack_use())?;
    // A plain Godot can load the addon only once it is staged.
    let godot = Godot::get()?;
    addon::stage(&godot)?;

    let (extra, password_file) = if args.local.world.is_some() {
        let extra = world.prepare(&luanti, &paths::modpack(), modpack_use, Players::Several)?;
        (extra, Some(world.key_file()?))
    } else {
        if modpack_use != Modpack::Skip {
            world.install_modpack(&paths::modpack())?;
        }
        script::install_test_mods(&world)?;
        (settings::ALL_EMBARK.to_owned(), None)
    };
    let port = args
        .port
        .unwrap_or_else(|| server::free_port(DEFAULT_PORT).unwrap_or(0));
    let mut server = Server::start(&luanti, world, port, &extra)?;
    print_how_to_join(&server, &godot, password_file.as_deref());

    while interrupt::pause().is_ok() {
        match server.exited()? {
            Some(status) if status.success() => break,
            Some(status) => bail!("the server ended with {status}\n{}", server.log_tail()),
            None if server.world.has_modpack() => server.tend_zone(&addon::zone()),
            None => {}
        }
    }
    server.stop();
    eprintln!("The server has stopped.");
    Ok(0)
}

fn print_how_to_join(server: &Server, godot: &Godot, password_file: Option<&Path>) {
    let port = server.port;
    let mut flags = format!("--address {ADDRESS} --port {port} --name NAME");
    let variables = format!("OVERSEER_ADDRESS={ADDRESS} OVERSEER_PORT={port}");
    println!("Listening on {ADDRESS}:{port}. Ctrl-C stops the server.");
    if let Some(file) = password_file.map(quoted) {
        println!("Clients and scripts need the password in {file}");
        flags += &format!(" --password-file {file}");
    } else {
        println!(
            "Any new name may register. This world is removed on exit; --world DIR keeps one."
        );
    }
    println!("  Overseer:      cargo xtask run {flags}");
    println!("  Stock client:  luanti --go {flags}");
    println!(
        "  A script:      {variables} {} --headless --path {} --script \"$PWD/FILE.gd\"",
        quoted(&godot.program),
        quoted(paths::project())
    );
    println!("  Server's log:  {}", quoted(server.log_file()));
}
