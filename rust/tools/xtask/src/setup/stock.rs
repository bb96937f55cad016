//! The stock Luanti client, which pictures and timings are compared with.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use overseer_local_server::server::ADDRESS;
use overseer_local_server::{ProgramSpec, Version};

use super::debian::{self, Bundle};
use super::host::{self, Package};
use super::luanti;
use crate::display::Display;
use crate::{files, paths, process};

const WANTED: ProgramSpec = ProgramSpec {
    title: "Luanti",
    variable: "LUANTI_CLIENT",
    names: &["luanti", "minetest"],
    oldest: Version(5, 11),
};

const BUNDLE: Bundle = Bundle {
    name: "luanti-client",
    title: "the stock Luanti client",
    packages: "luanti,libgl1-mesa-dri,libglx-mesa0,libgl1",
    program: "usr/libexec/luanti/luanti",
    finish: |dir| {
        luanti::prefer_own_data(dir, BUNDLE.program)?;
        WANTED.check(&dir.join(BUNDLE.program))
    },
};

/// It asks nobody for servers, updates, content or media, and ignores the pointer.
const SETTINGS: &str = "\
serverlist_url =
update_information_url =
contentdb_url =
enable_remote_media_server = false
mute_sound = true
mouse_sensitivity = 0.001
pause_on_lost_focus = false
autosave_screensize = false
vsync = false
language = en
";

pub struct Stock {
    program: PathBuf,
    /// The unpacked folder, unless the program is the user's own.
    bundle: Option<PathBuf>,
}

impl Stock {
    /// The user's client, or else Debian testing's.
    pub fn get() -> Result<Self> {
        if let Some(program) = WANTED.find()? {
            return Ok(Self {
                program,
                bundle: None,
            });
        }
        if !debian::is_available() {
            bail!(
                "{}\nOr set LUANTI_CLIENT to a Luanti client {} or later.",
                host::advice(Package::Luanti),
                WANTED.oldest
            );
        }
        let dir = BUNDLE.get()?;
        Ok(Self {
            program: dir.join(BUNDLE.program),
            bundle: Some(dir),
        })
    }

    /// The client, joining a loopback port. Its settings and its media cache are kept in `home`,
    /// and the user's own are left alone.
    pub fn join(
        &self,
        display: &Display,
        home: &Path,
        port: u16,
        name: &str,
        settings: &str,
    ) -> Result<Command> {
        let file = home.join("luanti.conf");
        files::replace(&file, format!("{settings}\n{SETTINGS}"))?;
        let mut command = process::command(&self.program, &["--logfile", "", "--color", "never"]);
        command.args(["--go", "--address", ADDRESS, "--name", name]);
        command.args(["--port", &port.to_string(), "--config"]);
        command.arg(file);
        let folders = [
            "HOME",
            "XDG_CACHE_HOME",
            "LUANTI_USER_PATH",
            "MINETEST_USER_PATH",
        ];
        command.envs(folders.map(|variable| (variable, home)));
        // As for our client, compiled shaders outlast the run.
        command.env("MESA_SHADER_CACHE_DIR", paths::target()?.join("shaders"));
        display.apply(&mut command);
        if let Some(dir) = &self.bundle {
            let drivers = dir.join(debian::library_folder()).join("dri");
            command.env("LIBGL_DRIVERS_PATH", drivers);
        }
        Ok(command)
    }
}
