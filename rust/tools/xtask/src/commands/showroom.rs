//! `cargo xtask showroom`

use anyhow::Result;
use overseer_local_server::DEFAULT_GAME;
use overseer_local_server::server::Server;
use overseer_local_server::world::World;

use crate::cli::ShowroomArgs;
use crate::setup::{self, Godot, Stock};
use crate::showroom::{self, Clients, Exhibit, Report};
use crate::{addon, files, paths};

pub fn run(args: &ShowroomArgs) -> Result<u8> {
    let game = args.game.as_deref().unwrap_or(DEFAULT_GAME);
    let world = World::scratch(Some(game), None)?;
    let folder = world.dir.join("showroom");
    files::create_dir(&folder)?;
    if let Some(scene) = &args.scene {
        files::replace(&folder.join("scene.lua"), files::read(scene)?)?;
    }
    for dir in &args.mods {
        world.install_mod(dir)?;
    }
    world.install_mod(&showroom::source())?;
    let out = match &args.out {
        Some(out) => out.clone(),
        None => paths::target()?.join("showroom").join(game),
    };
    files::create_dir(&out)?;

    let luanti = setup::luanti(Some(game))?;
    let stock = (!args.ours_only).then(Stock::get).transpose()?;
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    let server = Server::start(&luanti, world, 0, showroom::SERVER_SETTINGS)?;
    let exhibits = Exhibit::choose(&folder, &args.pages)?;

    let mut clients = Clients::open(server, folder, &godot, stock.as_ref())?;
    let mut report = Report::new(&out);
    for exhibit in &exhibits {
        let (ours, stock) = clients.photograph(exhibit)?;
        println!("{}", report.add(exhibit, &ours, stock.as_ref())?.display());
    }
    println!("{}", report.finish(&clients.problems()?, &clients.log()?)?);
    Ok(0)
}
