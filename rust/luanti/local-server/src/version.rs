//! Version numbers as programs print them.

use std::fmt;

/// A major and a minor number.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Version(pub u32, pub u32);

impl Version {
    /// Reads the output of `--version`: the first line that starts with a version, alone as Godot
    /// prints it, or after the program's name as Luanti does. Warnings may come before it.
    pub fn parse(output: &str) -> Option<Self> {
        output.lines().find_map(|line| {
            let line = line
                .trim_start_matches("Luanti ")
                .trim_start_matches("Minetest ");
            let (major, rest) = line.split_once('.')?;
            let minor = rest.split(|c: char| !c.is_ascii_digit()).next()?;
            Some(Self(major.parse().ok()?, minor.parse().ok()?))
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_the_programs_print() {
        for (output, version) in [
            ("4.6.3.stable.debian4.6.3+ds-2\n", Some(Version(4, 6))),
            ("4.5.stable.mono.official.876b29033", Some(Version(4, 5))),
            (
                "libfoo.so.1: no version information\n3.2.3.stable",
                Some(Version(3, 2)),
            ),
            (
                "Luanti 5.15.2 (Linux)\nUsing LuaJIT 2.1.1761786044",
                Some(Version(5, 15)),
            ),
            (
                "Minetest 5.6.1 (Linux)\nUsing Irrlicht 1.9.0mt8",
                Some(Version(5, 6)),
            ),
            ("Luanti 5.18.0-dev-abc (OSX)", Some(Version(5, 18))),
            ("Python 3.11.2", None),
            ("", None),
        ] {
            assert_eq!(Version::parse(output), version, "{output}");
        }
    }

    #[test]
    fn compares_numbers_not_text() {
        assert!(Version(5, 6) < Version(5, 11));
        assert!(Version(5, 0) > Version(4, 10));
    }
}
