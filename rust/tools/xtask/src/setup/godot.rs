//! The Godot to use, and the drivers that it draws with.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use overseer_local_server::{ProgramSpec, Version};

use super::debian::{self, Bundle};
use super::host::{self, Package};
use crate::display::Display;
use crate::{files, paths};

const WANTED: ProgramSpec = ProgramSpec {
    title: "Godot",
    variable: "GODOT",
    names: &["godot", "godot4", "godot-4", "Godot", "godot-mono"],
    oldest: Version(4, 5),
};

const BUNDLE: Bundle = Bundle {
    name: "godot",
    title: "Godot",
    packages: "godot,godot-template-debug,mesa-vulkan-drivers,libgl1-mesa-dri,libglx-mesa0,libgl1,libvulkan1",
    program: "usr/bin/godot",
    finish: |dir| WANTED.check(&dir.join(BUNDLE.program)),
};

const DRIVERS: &str = "usr/share/vulkan/icd.d";

pub struct Godot {
    pub program: PathBuf,
    /// The unpacked folder, unless the program is the user's own.
    bundle: Option<PathBuf>,
}

impl Godot {
    /// The user's Godot, or else Debian testing's.
    pub fn get() -> Result<Self> {
        if let Some(program) = WANTED.find()? {
            return Ok(Self {
                program,
                bundle: None,
            });
        }
        if !debian::is_available() {
            let advice = host::advice(Package::Godot);
            bail!(
                "{advice}\nOr set GODOT to a Godot {} or later.",
                WANTED.oldest
            );
        }
        Self::unpacked()
    }

    /// Debian testing's, whatever the user has.
    pub fn unpacked() -> Result<Self> {
        Ok(Self::unpacked_with_folder()?.0)
    }

    /// The same, and the folder that holds it and its export template.
    pub fn unpacked_with_folder() -> Result<(Self, PathBuf)> {
        let dir = BUNDLE.get()?;
        let godot = Self {
            program: dir.join(BUNDLE.program),
            bundle: Some(dir.clone()),
        };
        Ok((godot, dir))
    }

    /// Has another unpacked program draw with the unpacked Godot's software Vulkan.
    pub fn lend_driver(&self, command: &mut Command) -> Result<()> {
        let dir = self.bundle.as_ref().context("this Godot is not ours")?;
        let mut drivers = files::entries(&dir.join(DRIVERS))?;
        drivers.retain(|driver| is_software(driver));
        command.env("VK_DRIVER_FILES", env::join_paths(drivers)?);
        // A program's own unpacked libraries come before these.
        command.env("LD_LIBRARY_PATH", dir.join(debian::library_folder()));
        Ok(())
    }

    /// Godot on a project, drawing nothing.
    pub fn headless(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["--headless", "--path"]).arg(project);
        command
    }

    /// Godot on the game's project, with a window on `display`.
    pub fn windowed(&self, display: &Display) -> Result<Command> {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(paths::project());
        display.apply(&mut command);
        if display.is_virtual() {
            command.args(["--audio-driver", "Dummy"]);
        }
        let software = display.is_virtual() || !has_gpu();
        let host_drivers = || -> Result<Vec<PathBuf>> {
            let mut drivers = files::entries(&Path::new("/").join(DRIVERS))?;
            drivers.extend(files::entries(Path::new("/etc/vulkan/icd.d"))?);
            Ok(drivers)
        };
        let drivers = match &self.bundle {
            Some(dir) => {
                // The unpacked libraries would look for these in the host's folders.
                command.env(
                    "LIBGL_DRIVERS_PATH",
                    dir.join(debian::library_folder()).join("dri"),
                );
                command.env("XKB_CONFIG_ROOT", dir.join("usr/share/X11/xkb"));
                if !Path::new("/etc/fonts/fonts.conf").exists() {
                    command.env("FONTCONFIG_PATH", dir.join("etc/fonts"));
                }
                // The unpacked Mesa replaces the host's. NVIDIA's driver must match the host's kernel.
                let mut drivers = host_drivers()?;
                drivers.retain(|driver| files::name(driver).contains("nvidia"));
                drivers.extend(files::entries(&dir.join(DRIVERS))?);
                drivers
            }
            None if display.is_virtual() => {
                host::require(Package::SoftwareDrawing)?;
                host_drivers()?
            }
            None => return Ok(command),
        };
        if paths::variable("VK_DRIVER_FILES")
            .or(paths::variable("VK_ICD_FILENAMES"))
            .is_none()
        {
            let chosen = drivers
                .iter()
                .filter(|driver| is_software(driver) == software);
            command.env("VK_DRIVER_FILES", env::join_paths(chosen)?);
        }
        Ok(command)
    }
}

fn is_software(driver: &Path) -> bool {
    files::name(driver).starts_with("lvp_")
}

fn has_gpu() -> bool {
    let devices = files::entries(Path::new("/dev/dri")).unwrap_or_default();
    devices
        .iter()
        .any(|device| files::name(device).starts_with("renderD"))
        || Path::new("/dev/nvidiactl").exists()
}
