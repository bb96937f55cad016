//! Where to connect, and as whom.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A password. It prints as `Password(..)`, so it cannot end up in a log.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Password(pub(crate) String);

impl<T: Into<String>> From<T> for Password {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Password(..)")
    }
}

/// Whether to use an account that the server has, or to make one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// A name that the server knows logs in, and any other is registered.
    LogInOrRegister,
    /// A name that the server does not know fails with [`crate::Failure::UnknownName`].
    LogIn,
    /// A name that the server knows fails with [`crate::Failure::NameTaken`].
    Register,
}

/// What a [`crate::Session`] needs to join a server.
#[derive(Debug, Clone)]
pub struct Config {
    /// A host name, or an IPv4 or IPv6 address.
    pub address: String,
    /// The server's UDP port.
    pub port: u16,
    /// The player's name.
    pub name: String,
    /// The player's password.
    pub password: Password,
    /// Whether the name must be known to the server, must be new, or may be either.
    pub access: Access,
    /// Whether the player stays out of the world until [`crate::Session::set_ready`]. Otherwise they
    /// enter as soon as the media has come.
    pub waits_until_ready: bool,
    /// The folder that keeps media between sessions. With none, everything is downloaded each time.
    pub cache_dir: Option<PathBuf>,
    /// The bytes that the cache may hold. Past them, the files used longest ago are removed.
    pub cache_limit: u64,
    /// Luanti's code for the player's language: see [`crate::language_of`]. Empty for none.
    pub language: String,
    /// How long the server may stay silent, or joining may make no progress.
    pub timeout: Duration,
    /// When this player last left a server, if they did. Joining waits until a second after it.
    pub left_at: Option<Instant>,
}

impl Config {
    /// With an empty password, no cache, no language and the engine's own timeout of 30 seconds.
    /// A new name is registered.
    pub fn new(address: &str, port: u16, name: &str) -> Self {
        Self {
            address: address.to_owned(),
            port,
            name: name.to_owned(),
            password: Password::default(),
            access: Access::LogInOrRegister,
            waits_until_ready: false,
            cache_dir: None,
            cache_limit: 512 << 20,
            language: String::new(),
            timeout: Duration::from_secs(30),
            left_at: None,
        }
    }
}
