//! What each system calls the packages that we need.

/// A system, known by its package manager.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Apt,
    Dnf,
    Pacman,
    Zypper,
    Apk,
    Brew,
    Winget,
}

/// Something that comes from the system's own packages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Package {
    Godot,
    Luanti,
    /// What unpacks Debian testing's programs.
    Unpackers,
    Xvfb,
    Xdotool,
    /// What a Godot that we did not unpack needs to draw under Xvfb.
    SoftwareDrawing,
    Luacheck,
    PythonVenv,
    /// With its linker, for behaviours.
    Clang,
}

impl System {
    pub fn detect() -> Option<Self> {
        if cfg!(target_os = "macos") {
            return Some(Self::Brew);
        }
        if cfg!(windows) {
            return Some(Self::Winget);
        }
        // Apt comes last because other systems offer it as an ordinary package.
        [
            ("/etc/dnf", "dnf", Self::Dnf),
            ("/etc/pacman.d/mirrorlist", "pacman", Self::Pacman),
            ("/etc/zypp", "zypper", Self::Zypper),
            ("/etc/apk", "apk", Self::Apk),
            ("/etc/debian_version", "apt-get", Self::Apt),
        ]
        .into_iter()
        .find(|(file, program, _)| {
            std::path::Path::new(file).exists() && which::which(program).is_ok()
        })
        .map(|(_, _, system)| system)
    }

    /// The package names, separated by spaces, or `None` where the system has no such package.
    pub fn names(self, package: Package) -> Option<&'static str> {
        use {Package::*, System::*};
        Some(match (package, self) {
            (Godot | Luanti, Apt) => return None,
            (Godot, Winget) => "GodotEngine.GodotEngine",
            (Godot, _) => "godot",
            (Luanti, Dnf) => "minetest-server",
            (Luanti, Pacman | Zypper | Apk) => "luanti-server",
            (Luanti, Brew) => "luanti",
            (Luanti, Winget) => "LuantiTeam.Luanti",
            (Unpackers, Apt) => "mmdebstrap patchelf gpg debian-archive-keyring",
            (Xvfb, Apt) => "xvfb",
            (Xvfb, Dnf) => "xorg-x11-server-Xvfb",
            (Xvfb, Pacman) => "xorg-server-xvfb",
            (Xvfb, Zypper) => "xorg-x11-server-Xvfb",
            (Xvfb, Apk) => "xvfb",
            (SoftwareDrawing, Apt) => {
                "mesa-vulkan-drivers libvulkan1 libxcursor1 libxi6 libxinerama1 libxrandr2 libxkbcommon0"
            }
            (SoftwareDrawing, Dnf) => {
                "mesa-vulkan-drivers vulkan-loader libXcursor libXi libXinerama libXrandr libxkbcommon"
            }
            (SoftwareDrawing, Pacman) => {
                "vulkan-swrast vulkan-icd-loader libxcursor libxi libxinerama libxrandr libxkbcommon"
            }
            (SoftwareDrawing, Zypper) => {
                "libvulkan_lvp libvulkan1 libXcursor1 libXi6 libXinerama1 libXrandr2 libxkbcommon0"
            }
            (SoftwareDrawing, Apk) => {
                "mesa-vulkan-swrast vulkan-loader libxcursor libxi libxinerama libxrandr libxkbcommon"
            }
            (Xdotool, Apt | Dnf | Pacman | Zypper | Apk) => "xdotool",
            (Luacheck, Apt) => "lua-check",
            (Luacheck, Pacman | Apk | Brew) => "luacheck",
            (Luacheck, Zypper) => "lua54-luacheck",
            (PythonVenv, Apt) => "python3-venv",
            (PythonVenv, Dnf | Zypper | Apk) => "python3",
            (PythonVenv, Pacman | Brew) => "python",
            (PythonVenv, Winget) => "Python.Python.3.13",
            (Clang, Brew) => "llvm lld",
            (Clang, Winget) => "LLVM.LLVM",
            (Clang, _) => "clang lld",
            (Unpackers | Xvfb | Xdotool | SoftwareDrawing | Luacheck, _) => return None,
        })
    }

    /// The command for the user to type.
    pub fn install_command(self, package: Package, as_root: bool) -> Option<String> {
        let sudo = if as_root { "" } else { "sudo " };
        let names = self.names(package)?;
        Some(match self {
            Self::Apt => format!("{sudo}apt-get update && {sudo}apt-get install {names}"),
            Self::Dnf => format!("{sudo}dnf install {names}"),
            Self::Pacman => format!("{sudo}pacman -S --needed {names}"),
            Self::Zypper => format!("{sudo}zypper install {names}"),
            Self::Apk => format!("{sudo}apk add {names}"),
            Self::Brew => format!("brew install {names}"),
            Self::Winget => format!("winget install --exact --id {names}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Package::*, System::*};

    #[test]
    fn commands_suit_the_system_and_the_user() {
        for (system, package, as_root, command) in [
            (Dnf, Godot, false, "sudo dnf install godot"),
            (
                Pacman,
                Luanti,
                false,
                "sudo pacman -S --needed luanti-server",
            ),
            (Zypper, Xvfb, true, "zypper install xorg-x11-server-Xvfb"),
            (Apk, Luacheck, true, "apk add luacheck"),
            (Brew, Luanti, false, "brew install luanti"),
            (
                Winget,
                Godot,
                false,
                "winget install --exact --id GodotEngine.GodotEngine",
            ),
            (
                Apt,
                Xvfb,
                false,
                "sudo apt-get update && sudo apt-get install xvfb",
            ),
        ] {
            assert_eq!(
                system.install_command(package, as_root).as_deref(),
                Some(command)
            );
        }
    }

    #[test]
    fn every_system_without_apt_has_a_command_for_both_programs() {
        for system in [Dnf, Pacman, Zypper, Apk, Brew, Winget] {
            assert!(
                system.names(Godot).and(system.names(Luanti)).is_some(),
                "{system:?}"
            );
        }
    }
}
