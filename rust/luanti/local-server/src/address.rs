//! A server's address, as people type it.

use std::net::Ipv6Addr;

use anyhow::{Context, Result, ensure};
use overseer_translation::tr;

/// Luanti's usual port.
pub const DEFAULT_PORT: u16 = 30000;
const MAX_HOST_BYTES: usize = 253;

/// Where a server listens.
#[derive(Debug, PartialEq)]
pub struct Address {
    /// A name, or an IP address without brackets.
    pub host: String,
    /// Never 0.
    pub port: u16,
}

impl Address {
    /// Reads `host`, `host:port`, `host port`, an IPv6 address or `[IPv6]:port`, each also as a link.
    /// A port in `text` wins over `port`, which may be empty for the usual one.
    pub fn parse(text: &str, port: &str) -> Result<Self> {
        let text = text.split_once("://").map_or(text, |(_, rest)| rest);
        let text = text.trim().trim_end_matches('/');
        let (host, own_port) = if let Some(rest) = text.strip_prefix('[') {
            let halves = rest.split_once(']');
            halves.context(tr!("The address has a [ but no ]."))?
        } else if text.matches(':').count() == 1 {
            text.split_once(':').unwrap_or_default()
        } else {
            text.split_once(char::is_whitespace).unwrap_or((text, ""))
        };
        let host = host.trim();
        ensure!(!host.is_empty(), tr!("Type the server's address."));
        ensure!(
            host.len() <= MAX_HOST_BYTES,
            tr!("An address has at most {0} characters.", MAX_HOST_BYTES)
        );
        // What follows a % names a network interface.
        let numbers = host.split_once('%').map_or(host, |(numbers, _)| numbers);
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
        ensure!(
            numbers.parse::<Ipv6Addr>().is_ok() || host.chars().all(is_in_name),
            tr!("\"{0}\" is neither a host name nor an IP address.", host)
        );
        let ports = [own_port.trim().trim_start_matches(':').trim(), port.trim()];
        let port = match ports.into_iter().find(|port| !port.is_empty()) {
            None => DEFAULT_PORT,
            Some(port) => (port.parse().ok().filter(|&number| number != 0))
                .context(tr!("The port must be a number from 1 to 65535."))?,
        };
        Ok(Self {
            host: host.to_owned(),
            port,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        for (text, field, host, port) in [
            ("example.org", "", "example.org", 30000),
            ("\t example.org\u{a0}", " 7 ", "example.org", 7),
            ("example.org:30001", "30000", "example.org", 30001),
            ("example.org : 30001 ", "", "example.org", 30001),
            ("example.org 30001", "", "example.org", 30001),
            ("example.org:", "5", "example.org", 5),
            (" luanti://example.org:5/", "", "example.org", 5),
            ("::1", "", "::1", 30000),
            ("2001:db8::7 5", "", "2001:db8::7", 5),
            ("[2001:db8::7]", "6", "2001:db8::7", 6),
            ("[ ::1 ] : 65535", "6", "::1", 65535),
            ("fe80::1%eth0", "", "fe80::1%eth0", 30000),
        ] {
            let host = host.to_owned();
            assert_eq!(Address::parse(text, field).unwrap(), Address { host, port });
        }
    }

    #[test]
    fn says_what_is_wrong() {
        for (text, field, cause) in [
            (" ", "", "Type the"),
            (":30000", "", "Type the"),
            ("[::1", "", "no ]"),
            ("a:b:c", "", "neither"),
            ("ana@example.org", "", "neither"),
            ("example.org:0", "", "1 to 65535"),
            ("example.org", "65536", "1 to 65535"),
            ("example.org:http", "", "1 to 65535"),
            (&"a".repeat(254), "", "at most 253"),
        ] {
            let error = Address::parse(text, field).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
