//! What both ends of a connection agree on.

use std::time::Duration;

use wtransport::config::QuicTransportConfig;
use wtransport::quinn::VarInt;

/// The path of the WebTransport session.
pub const PATH: &str = "/wt";
/// The request's header that holds the ticket.
pub const TICKET_HEADER: &str = "overseer-ticket";
/// The one that holds the token of the client's last welcome, or 0.
pub const TOKEN_HEADER: &str = "overseer-token";

/// In bytes: enough for all that a client's script can queue.
pub const SEND_BUFFER: usize = 64 << 10;
const IDLE_MILLISECONDS: u32 = 5000;

/// QUIC's settings, which bound what either end keeps for the other.
pub fn config() -> QuicTransportConfig {
    let mut config = QuicTransportConfig::default();
    config
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MILLISECONDS).into()))
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .max_concurrent_bidi_streams(VarInt::from_u32(4))
        .max_concurrent_uni_streams(VarInt::from_u32(8))
        .receive_window(VarInt::from_u32(64 << 10))
        .datagram_receive_buffer_size(Some(256 << 10))
        .datagram_send_buffer_size(SEND_BUFFER)
        // No datagram of ours is larger than the least.
        .mtu_discovery_config(None);
    config
}
