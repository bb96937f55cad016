//! An HTTP client for addresses that a stranger has chosen.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::Uri;
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error};

const MAX_REDIRECTS: u32 = 3;

/// A client for the web servers that the game server at `server` names. An answer must begin
/// within a third of `timeout`, and end within it.
pub(super) fn agent(server: IpAddr, timeout: Duration, connections: usize) -> Agent {
    #[expect(
        deprecated,
        reason = "media is public, and needs no post-quantum secrecy"
    )]
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("Overseer/", env!("CARGO_PKG_VERSION")))
        // The game connection takes no proxy either, and one would hide where a request goes.
        .proxy(None)
        .max_redirects(MAX_REDIRECTS)
        .max_idle_connections(connections)
        .max_idle_connections_per_host(connections)
        .timeout_connect(Some(timeout / 3))
        .timeout_recv_response(Some(timeout / 3))
        .timeout_global(Some(timeout));
    let resolver = NoNearer(Distance::of(server));
    Agent::with_parts(config.build(), DefaultConnector::new(), resolver)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    ThisMachine,
    ThisLink,
    PrivateNetwork,
    Internet,
}

impl Distance {
    fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            any if any.is_loopback() || any.is_unspecified() => Self::ThisMachine,
            IpAddr::V4(v4) if v4.is_link_local() => Self::ThisLink,
            IpAddr::V6(v6) if v6.is_unicast_link_local() => Self::ThisLink,
            IpAddr::V4(v4) if v4.is_private() => Self::PrivateNetwork,
            // Shared by a carrier's customers, or by a private overlay network.
            IpAddr::V4(v4) if matches!(v4.octets(), [100, 64..128, ..]) => Self::PrivateNetwork,
            IpAddr::V6(v6) if v6.is_unique_local() => Self::PrivateNetwork,
            _ => Self::Internet,
        }
    }
}

/// Keeps a game server from sending requests, redirected ones included, to places that are nearer
/// to the player than it is itself, such as their router.
#[derive(Debug)]
struct NoNearer(Distance);

impl Resolver for NoNearer {
    fn resolve(
        &self,
        uri: &Uri,
        config: &ureq::config::Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let is_allowed = found.iter().all(|at| Distance::of(at.ip()) >= self.0);
        is_allowed.then_some(found).ok_or(Error::HostNotFound)
    }
}

#[cfg(test)]
mod tests {
    use super::Distance::{self, *};

    #[test]
    fn addresses_are_sorted_by_distance() {
        for (distance, addresses) in [
            (ThisMachine, "127.0.0.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1"),
            (ThisLink, "169.254.3.4 fe80::1"),
            (
                PrivateNetwork,
                "10.1.2.3 172.16.0.1 192.168.0.1 100.64.0.1 fd00::1",
            ),
            (Internet, "192.0.2.1 100.128.0.1 2001:db8::1"),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(
                    Distance::of(address.parse().unwrap()),
                    distance,
                    "{address}"
                );
            }
        }
    }
}
