//! `cargo xtask script`

use anyhow::Result;
use overseer_local_server::DEFAULT_GAME;

use crate::addon;
use crate::cli::ScriptArgs;
use crate::script::Script;
use crate::setup::Godot;

pub fn run(args: &ScriptArgs) -> Result<u8> {
    let script = Script::load(&args.file)?.in_game(args.game.as_deref().unwrap_or(DEFAULT_GAME));
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    Ok(script
        .run(&godot, args.seed, args.timeout, true)?
        .conclude("the script"))
}
