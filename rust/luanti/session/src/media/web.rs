//! An HTTP client for addresses that a stranger has chosen.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::Uri;
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error};

use crate::may_reach;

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
    let resolver = AddressScopeFilter(server);
    Agent::with_parts(config.build(), DefaultConnector::new(), resolver)
}

/// Holds every request to [`may_reach`], redirected ones included.
#[derive(Debug)]
struct AddressScopeFilter(IpAddr);

impl Resolver for AddressScopeFilter {
    fn resolve(
        &self,
        uri: &Uri,
        config: &ureq::config::Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let is_allowed = found.iter().all(|at| may_reach(self.0, at.ip()));
        is_allowed.then_some(found).ok_or(Error::HostNotFound)
    }
}
