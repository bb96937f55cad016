//! `LuantiServerAddress`: reading what a player types.

use godot::prelude::*;
use overseer_local_server::Address;

use super::sentence;

/// Reads a server's address as people type it.
///
/// ```gdscript
/// print(LuantiServerAddress.parse("example.org:30001", ""))
/// ```
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct LuantiServerAddress {}

#[godot_api]
impl LuantiServerAddress {
    /// Gives `host` and `port`, or else `error`. The text may be `host:port`, an IPv6 address or
    /// `[IPv6]:port`. Its port wins over `port`, which may be empty for 30000.
    #[func]
    fn parse(text: String, port: String) -> VarDictionary {
        match Address::parse(&text, &port) {
            Ok(Address { host, port }) => vdict! { "host" => host, "port" => port },
            Err(error) => vdict! { "error" => &sentence(error) },
        }
    }
}
