//! How near to the player an address is.

use std::net::IpAddr;

/// Whether the game server at `server` may send us to `target`. It may not send us anywhere nearer
/// to the player than it is itself, such as their router.
pub fn may_reach(server: IpAddr, target: IpAddr) -> bool {
    Distance::of(target) >= Distance::of(server)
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
