//! The `##` lines with which a script chooses its server, its display and what else it needs.

use anyhow::{Result, bail, ensure};

#[derive(Debug, Default, PartialEq)]
pub struct Header {
    pub no_server: bool,
    pub without_modpack: bool,
    pub restarts: bool,
    pub display: bool,
    pub opengl: bool,
    pub headset: bool,
    pub zone: bool,
    pub behaviours: bool,
    pub protector: bool,
    pub packages: Option<Packages>,
    /// Lines for the server's settings file.
    pub settings: String,
}

/// What is to be packed for the script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packages {
    All,
    DebugAddon,
}

impl Header {
    pub fn parse(script: &str) -> Result<Self> {
        let mut header = Self::default();
        for line in script.lines() {
            let Some((key, value)) = line
                .strip_prefix("## ")
                .and_then(|rest| rest.split_once(':'))
            else {
                continue;
            };
            match (key, value.trim()) {
                ("server", "none") => header.no_server = true,
                ("server", "without modpack") => header.without_modpack = true,
                ("server", "restarts") => header.restarts = true,
                ("server", _) => {
                    bail!("`{line}`: expected `none`, `without modpack` or `restarts`")
                }
                ("display", "required") => header.display = true,
                ("display", "opengl") => (header.opengl, header.display) = (true, true),
                ("display", _) => bail!("`{line}`: expected `required` or `opengl`"),
                ("headset", "simulated") => (header.headset, header.display) = (true, true),
                ("headset", _) => bail!("`{line}`: expected `simulated`"),
                ("zone", "running") => header.zone = true,
                ("zone", _) => bail!("`{line}`: expected `running`"),
                ("behaviours", "built") => header.behaviours = true,
                ("behaviours", _) => bail!("`{line}`: expected `built`"),
                ("mod", "protector") => header.protector = true,
                ("mod", _) => bail!("`{line}`: expected `protector`"),
                ("packages", "all") => header.packages = Some(Packages::All),
                ("packages", "debug addon") => header.packages = Some(Packages::DebugAddon),
                ("packages", _) => bail!("`{line}`: expected `all` or `debug addon`"),
                ("setting", setting) if setting.contains('=') => {
                    header.settings += &format!("{setting}\n")
                }
                ("setting", _) => bail!("`{line}`: expected `key = value`"),
                _ => {}
            }
        }
        let shapes_server = header.without_modpack
            || header.restarts
            || header.zone
            || header.protector
            || !header.settings.is_empty();
        ensure!(
            !(header.no_server && shapes_server),
            "`## server: none` contradicts another header line"
        );
        Ok(header)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_its_lines_among_documentation() {
        let script = "extends SceneTree\r\n## Checks: things.\n## server: restarts\r\n\
                      ## server: without modpack\n## setting: a = b:c\n## setting: d = 1\n\
                      ## display: required\n# server: none\n";
        let expected = Header {
            no_server: false,
            without_modpack: true,
            restarts: true,
            display: true,
            settings: "a = b:c\nd = 1\n".into(),
            ..Header::default()
        };
        assert_eq!(Header::parse(script).unwrap(), expected);
        assert!(Header::parse("## server: none").unwrap().no_server);
        let in_vr = Header::parse("## headset: simulated").unwrap();
        assert!(in_vr.headset && in_vr.display);
    }

    #[test]
    fn a_mistyped_line_is_refused() {
        for script in [
            "## server: restart",
            "## display: yes",
            "## headset: real",
            "## zone: yes",
            "## packages: some",
            "## mod: areas",
            "## server: none\n## zone: running",
            "## setting: a",
            "## server: none\n## server: restarts",
        ] {
            assert!(Header::parse(script).is_err(), "{script}");
        }
    }
}
