//! `overseer-zone --help`

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, value_parser};
use overseer_local_server::files;
use overseer_local_server::process::interrupt;
use overseer_zone::{DOMAIN, Service, Settings, read_domain};

/// Lets the members of each Overseer fortress see each other and release markers.
///
/// Run it on the machine of the Luanti server, as the same user.
#[derive(Parser)]
#[command(name = "overseer-zone", version)]
struct Flags {
    /// Folder of the Luanti world
    #[arg(long, value_name = "DIR")]
    world: PathBuf,
    /// UDP address to listen on, such as 0.0.0.0:7443. Port 0 takes any that is free
    #[arg(long, value_name = "IP:PORT")]
    listen: SocketAddr,
    /// Host that players reach it at [default: the Luanti server's]
    #[arg(long, value_name = "HOST")]
    public_address: Option<String>,
    /// Port that players reach it at [default: the one it listens on]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    public_port: Option<u16>,
    /// Planning domain to use instead of the built-in one
    #[arg(long, value_name = "FILE.json")]
    domain: Option<PathBuf>,
}

fn main() -> ExitCode {
    match serve(Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(flags: Flags) -> Result<()> {
    ctrlc::set_handler(interrupt::request).context("cannot listen for signals")?;
    let domain = match &flags.domain {
        Some(file) => read_domain(&files::read_text(file)?)
            .with_context(|| format!("cannot use {}", file.display()))?,
        None => read_domain(DOMAIN)?,
    };
    let service = Service::start(Settings {
        world: flags.world,
        listen: flags.listen,
        public_address: flags.public_address.unwrap_or_default(),
        public_port: flags.public_port,
        domain,
    })?;
    eprintln!("Listening on {}", service.address());
    while service.is_running() && interrupt::pause().is_ok() {
        let slowest = service.take_tick_times().into_iter().max();
        if let Some(time) = slowest.filter(|time| *time > Duration::from_millis(250)) {
            eprintln!("A tick has taken {time:.0?}: this machine is too busy");
        }
    }
    service.stop()
}
