//! Packages of the host system: installed through apt, or else named for the user to install.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

pub use super::system::Package;
use super::system::System;
use crate::process::{self, interrupt};
use crate::{files, paths};

const DRAWING_LIBRARIES: [&str; 7] = [
    "libvulkan_lvp.so",
    "libvulkan.so.1",
    "libXcursor.so.1",
    "libXi.so.6",
    "libXinerama.so.1",
    "libXrandr.so.2",
    "libxkbcommon.so.0",
];

pub fn has(program: &str) -> bool {
    which::which(program).is_ok()
}

/// Makes sure that the host has a package.
pub fn require(package: Package) -> Result<()> {
    if is_present(package) {
        return Ok(());
    }
    let system = System::detect().filter(|system| *system == System::Apt);
    let Some(names) = system.and_then(|apt| apt.names(package)) else {
        bail!(advice(package));
    };
    let _lock = files::lock(&paths::tools()?.join(".apt-lock"), "installing packages")?;
    if !is_present(package) {
        apt_install(names)
            .with_context(|| format!("{}\nInstalling it from here failed", advice(package)))?;
    }
    ensure!(
        is_present(package),
        "{} is still missing after installing {names}",
        title(package)
    );
    Ok(())
}

/// Says what is missing and how to install it on this system.
pub fn advice(package: Package) -> String {
    let title = title(package);
    match System::detect().and_then(|system| system.install_command(package, is_root())) {
        Some(command) => format!("{title} is missing. Install it with:\n    {command}"),
        None => format!("{title} is missing. Install it and put it on PATH."),
    }
}

fn title(package: Package) -> &'static str {
    match package {
        Package::Godot => "Godot 4",
        Package::Luanti => "Luanti",
        Package::Unpackers => "A tool for unpacking Debian's packages",
        Package::Xvfb => "Xvfb, which stands in for a display,",
        Package::Xdotool => "xdotool, which presses keys,",
        Package::SoftwareDrawing => "Software Vulkan for Godot",
        Package::Luacheck => "luacheck (also `luarocks install luacheck`)",
        Package::Clang => "clang with lld, which builds behaviours,",
        Package::PythonVenv => "Python 3 with venv",
    }
}

fn is_present(package: Package) -> bool {
    match package {
        // These are asked for only after a search has found none that will do.
        Package::Godot | Package::Luanti => false,
        Package::Unpackers => {
            ["mmdebstrap", "patchelf", "gpg"].into_iter().all(has)
                && Path::new("/usr/share/keyrings/debian-archive-keyring.gpg").exists()
        }
        Package::Xvfb => has("Xvfb"),
        Package::Xdotool => has("xdotool"),
        Package::SoftwareDrawing => DRAWING_LIBRARIES.into_iter().all(has_library),
        Package::Clang => has("clang") && has("ld.lld"),
        Package::Luacheck => has("luacheck"),
        Package::PythonVenv => process::answer(process::command(
            "python3",
            &["-c", "import ensurepip, venv"],
        ))
        .is_ok(),
    }
}

fn has_library(name: &str) -> bool {
    [
        "/usr/lib",
        "/usr/lib64",
        &format!("/{}", super::debian::library_folder()),
    ]
    .iter()
    .any(|folder| Path::new(folder).join(name).exists())
}

pub fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

fn apt_install(names: &str) -> Result<()> {
    ensure!(
        is_root() || has("sudo"),
        "this user is not root and there is no sudo; ask an administrator"
    );
    eprintln!("Installing host packages: {names}");
    // Apt refuses to work while dpkg's journal holds an interrupted installation.
    if !files::entries(Path::new("/var/lib/dpkg/updates"))?.is_empty() {
        as_root("dpkg --configure --pending")?;
    }
    // One unreachable third-party source fails the update, and need not stop the installation.
    if let Err(error) = as_root("apt-get update") {
        interrupt::check()?;
        eprintln!("{error:#}; trying the package lists at hand");
    }
    as_root(&format!(
        "apt-get install --yes --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 {names}"
    ))
}

/// Runs in the foreground and is never stopped by us: sudo needs the terminal, and dpkg is best
/// left to finish its step.
fn as_root(line: &str) -> Result<()> {
    interrupt::check()?;
    let mut command = Command::new(if is_root() { "env" } else { "sudo" });
    if !is_root() {
        command
            .args((!io::stdin().is_terminal()).then_some("--non-interactive"))
            .arg("env");
    }
    command
        .arg("DEBIAN_FRONTEND=noninteractive")
        .args(line.split(' '));
    let status = command.stdout(io::stderr()).status()?;
    ensure!(status.success(), "`{line}` ended with {status}");
    Ok(())
}
