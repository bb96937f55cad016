//! Asks the system's OpenXR runtime for a headset.

#[cfg(test)]
mod tests;

use std::error::Error;
use std::sync::mpsc;
use std::time::Duration;
use std::{iter, thread};

use gag::Gag;
use openxr::{ApplicationInfo, Entry, ExtensionSet, FormFactor, sys};

use crate::{Problem, VrRequest};

/// How long a runtime may hold up a start that would do without it.
const PATIENCE: Duration = Duration::from_secs(5);
/// Long enough for a runtime that starts on demand.
const PATIENCE_WHEN_WANTED: Duration = Duration::from_secs(30);

/// Whether there is a headset that Godot's `driver` can draw to.
pub fn probe(driver: String, wish: VrRequest) -> Result<(), Problem> {
    let is_wanted = wish == VrRequest::Wanted;
    // Loaders and runtimes print errors when they find nothing, which is no error on a desktop.
    let _quiet = (!is_wanted).then(Gag::stderr);
    let patience = if is_wanted {
        PATIENCE_WHEN_WANTED
    } else {
        PATIENCE
    };
    within(patience, move || ask(&loader()?, &driver))
}

/// A call into a runtime cannot be cancelled, so one that hangs is left behind on its thread.
fn within(
    patience: Duration,
    work: impl FnOnce() -> Result<(), Problem> + Send + 'static,
) -> Result<(), Problem> {
    let (sender, answer) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    (answer.recv_timeout(patience)).unwrap_or(Err(Problem::RuntimeSilent(patience.as_secs())))
}

#[expect(unsafe_code, reason = "loading a library runs its code")]
fn loader() -> Result<Entry, Problem> {
    // SAFETY: the library of this name is the system's OpenXR loader.
    unsafe { Entry::load(&()) }.map_err(|error| {
        // Only the last cause names the file.
        let cause = iter::successors(error.source(), |&cause| cause.source()).last();
        Problem::NoLoader(cause.unwrap_or(&error).to_string())
    })
}

fn ask(entry: &Entry, driver: &str) -> Result<(), Problem> {
    let down = Problem::RuntimeDown;
    // The loader answers this from the runtime's library, which need not be running.
    let offered = (entry.enumerate_extensions()).map_err(|_| Problem::NoRuntime)?;
    let application = ApplicationInfo {
        application_name: "Overseer",
        ..ApplicationInfo::default()
    };
    let instance =
        (entry.create_instance(&application, &ExtensionSet::default(), &[], &())).map_err(down)?;
    let runtime = instance.properties().map_err(down)?.runtime_name;
    match instance.system(FormFactor::HEAD_MOUNTED_DISPLAY) {
        Ok(_) if can_draw(&offered, driver) => Ok(()),
        Ok(_) => Err(Problem::Renderer {
            runtime,
            driver: driver.into(),
        }),
        Err(
            sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE | sys::Result::ERROR_FORM_FACTOR_UNSUPPORTED,
        ) => Err(Problem::NoHeadset(runtime)),
        Err(error) => Err(down(error)),
    }
}

/// Whether the runtime has the extension that Godot needs for a driver.
fn can_draw(offered: &ExtensionSet, driver: &str) -> bool {
    match driver {
        "vulkan" => offered.khr_vulkan_enable2,
        "opengl3" => offered.khr_opengl_enable,
        #[cfg(windows)]
        "d3d12" => offered.khr_d3d12_enable,
        #[cfg(target_vendor = "apple")]
        "metal" => offered.khr_metal_enable,
        _ => false,
    }
}
