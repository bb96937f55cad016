//! Monado, a real OpenXR runtime, with a simulated headset and controllers.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use super::Godot;
use super::debian::{self, Bundle};
use crate::display::Display;
use crate::files;
use crate::process::{self, Child, interrupt};

const BUNDLE: Bundle = Bundle {
    name: "monado",
    title: "Monado, which simulates a VR headset,",
    packages: "monado-service,libopenxr1-monado",
    program: "usr/bin/monado-service",
    finish: |dir| {
        // Godot loads this library, and has only some of those that it needs.
        let mut command = process::command("patchelf", &["--set-rpath", "$ORIGIN"]);
        process::step(command.arg(client_library(dir)))
    },
};

const SETTINGS: [(&str, &str); 7] = [
    ("XRT_NO_STDIN", "1"),
    // It comes before any real headset.
    ("SIMULATED_ENABLE", "1"),
    ("SIMULATED_LEFT", "wmr"),
    ("SIMULATED_RIGHT", "wmr"),
    ("XRT_COMPOSITOR_FORCE_XCB", "1"),
    ("XRT_COMPOSITOR_SCALE_PERCENTAGE", "50"),
    ("XRT_COMPOSITOR_NULL", "1"),
];
const START_TIMEOUT: Duration = Duration::from_secs(60);
const SOCKET: &str = "monado_comp_ipc";
const MANIFEST: &str = "runtime.json";
const LOG: &str = "log";

/// A service that only the programs given to `apply` can find. Dropping it stops it.
pub struct Monado {
    service: Child,
    dir: TempDir,
}

impl Monado {
    /// Unpacks it ahead of its first start.
    pub fn prefetch() -> Result<()> {
        BUNDLE.get().map(drop)
    }

    /// The Godot must be the unpacked one: the two share their pictures, and so their driver.
    pub fn start(godot: &Godot, display: &Display) -> Result<Self> {
        let bundle = BUNDLE.get()?;
        let dir = files::scratch_dir()?;
        let runtime = json!({ "library_path": client_library(&bundle) });
        let manifest = json!({ "file_format_version": "1.0.0", "runtime": runtime });
        files::replace(&dir.path().join(MANIFEST), manifest.to_string())?;

        let log = File::create(dir.path().join(LOG))?;
        let mut command = Command::new(bundle.join(BUNDLE.program));
        display.apply(&mut command);
        godot.lend_driver(&mut command)?;
        command.envs(SETTINGS);
        command.envs(["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, dir.path())));
        let service = Child::spawn(command.stdout(log.try_clone()?).stderr(log))?;
        let mut monado = Self { service, dir };

        let deadline = Instant::now() + START_TIMEOUT;
        while !monado.dir.path().join(SOCKET).exists() {
            ensure!(
                monado.service.exited()?.is_none() && Instant::now() < deadline,
                "Monado did not start:\n{}",
                files::read_log(&monado.dir.path().join(LOG))?
            );
            interrupt::pause()?;
        }
        Ok(monado)
    }

    /// Makes this a program's OpenXR runtime.
    pub fn apply(&self, command: &mut Command) {
        command
            .env("XR_RUNTIME_JSON", self.dir.path().join(MANIFEST))
            .env("XDG_RUNTIME_DIR", self.dir.path())
            .env("OVERSEER_RUNTIME_PID", self.service.id().to_string());
    }
}

impl Drop for Monado {
    /// It has nothing to save.
    fn drop(&mut self) {
        self.service.kill();
    }
}

fn client_library(bundle: &Path) -> PathBuf {
    (bundle.join(debian::library_folder())).join("libopenxr_monado.so")
}
