//! What a command line says about VR.
//!
//! Godot has parsed it by the time that we must decide, but offers none of the result until later.

use crate::Problem;

/// What the command line asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VrRequest {
    /// Neither flag.
    #[default]
    Unsaid,
    /// `--vr`.
    Wanted,
    /// `--no-vr`, or Godot's `--xr-mode off`.
    Declined,
}

/// The arguments that bear on VR.
#[derive(Debug, Default)]
pub struct LaunchArgs {
    /// The last of the flags wins.
    pub wish: VrRequest,
    /// Godot's `--xr-mode on`, which no setting overrules.
    pub is_forced: bool,
    is_headless: bool,
    is_script: bool,
    driver: Option<String>,
    method: Option<String>,
}

impl LaunchArgs {
    /// Reads the arguments after the program's name. Ours may stand on either side of `--`.
    pub fn parse(arguments: &[String]) -> Self {
        let mut launch = Self::default();
        for flag in arguments {
            match flag.as_str() {
                "--vr" => launch.wish = VrRequest::Wanted,
                "--no-vr" => launch.wish = VrRequest::Declined,
                _ => {}
            }
        }
        let godots = (arguments.iter()).take_while(|flag| *flag != "--" && *flag != "++");
        for (index, flag) in godots.enumerate() {
            let value = arguments.get(index + 1).map_or("", String::as_str);
            match (flag.as_str(), value) {
                ("--headless", _)
                | ("--display-driver", "headless")
                | ("--rendering-driver" | "--rendering-method", "dummy") => {
                    launch.is_headless = true;
                }
                ("--script" | "-s", _) => launch.is_script = true,
                ("--xr-mode", "off") => launch.wish = VrRequest::Declined,
                ("--xr-mode", "on") => launch.is_forced = true,
                ("--rendering-driver", _) => launch.driver = Some(value.into()),
                ("--rendering-method", _) => launch.method = Some(value.into()),
                _ => {}
            }
        }
        launch
    }

    /// Whether to look for a headset. Looking wakes some runtimes, so only a run that could use
    /// one does.
    pub fn may_look(&self, project_asks: bool, is_server: bool) -> Result<(), Problem> {
        match self.wish {
            VrRequest::Declined => Err(Problem::Declined),
            _ if self.is_headless || is_server => Err(Problem::Headless),
            VrRequest::Wanted => Ok(()),
            VrRequest::Unsaid if self.is_script => Err(Problem::Script),
            VrRequest::Unsaid if project_asks => Ok(()),
            VrRequest::Unsaid => Err(Problem::NotAsked),
        }
    }

    /// The driver that Godot will draw with, given a way to read the project's settings.
    pub fn driver(&self, setting: impl Fn(&str) -> Option<String>) -> String {
        let method =
            (self.method.clone()).or_else(|| setting("rendering/renderer/rendering_method"));
        let (name, usual) = match method.as_deref() {
            Some("gl_compatibility") => ("rendering/gl_compatibility/driver", "opengl3"),
            _ if cfg!(target_os = "macos") => ("rendering/rendering_device/driver", "metal"),
            _ => ("rendering/rendering_device/driver", "vulkan"),
        };
        (self.driver.clone())
            .or_else(|| setting(name))
            .unwrap_or(usual.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(line: &str) -> LaunchArgs {
        let arguments: Vec<_> = line.split_whitespace().map(String::from).collect();
        LaunchArgs::parse(&arguments)
    }

    #[test]
    fn only_a_run_that_could_use_a_headset_looks_for_one() {
        for (line, project_asks, expected) in [
            ("", true, Ok(())),
            ("", false, Err(Problem::NotAsked)),
            ("--vr", false, Ok(())),
            ("--path a -- --name b --vr", false, Ok(())),
            (
                "--remote-debug tcp://127.0.0.1:6007 --scene a.tscn",
                true,
                Ok(()),
            ),
            ("-- --no-vr", true, Err(Problem::Declined)),
            ("--vr -- --no-vr", true, Err(Problem::Declined)),
            ("--no-vr --vr", false, Ok(())),
            ("--xr-mode off -- --vr", true, Err(Problem::Declined)),
            ("--headless -- --vr", true, Err(Problem::Headless)),
            ("--display-driver headless", true, Err(Problem::Headless)),
            ("--rendering-driver dummy", true, Err(Problem::Headless)),
            ("--display-driver x11", true, Ok(())),
            ("-s a.gd", true, Err(Problem::Script)),
            ("--script a.gd -- --vr", false, Ok(())),
            ("-- --headless --script", true, Ok(())),
            ("++ --xr-mode off", true, Ok(())),
            ("--xr-mode", true, Ok(())),
        ] {
            assert_eq!(
                launch(line).may_look(project_asks, false),
                expected,
                "{line}"
            );
        }
        assert_eq!(launch("--vr").may_look(true, true), Err(Problem::Headless));
    }

    #[test]
    fn flags_choose_the_driver_before_the_project_does() {
        let project = |method: &'static str| {
            move |name: &str| match name {
                "rendering/renderer/rendering_method" => Some(method.into()),
                "rendering/rendering_device/driver" => Some("d3d12".into()),
                _ => None,
            }
        };
        for (line, method, expected) in [
            ("", "mobile", "d3d12"),
            ("", "gl_compatibility", "opengl3"),
            ("--rendering-method gl_compatibility", "mobile", "opengl3"),
            ("--rendering-method mobile", "gl_compatibility", "d3d12"),
            ("--rendering-driver vulkan", "gl_compatibility", "vulkan"),
        ] {
            assert_eq!(launch(line).driver(project(method)), expected, "{line}");
        }
    }
}
