//! Where a connection comes from, as limits and bans count it.

use std::net::{IpAddr, Ipv6Addr};

use serde::{Deserialize, Serialize};

/// Where a connection comes from. Its JSON is part of the store's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// This process.
    InProcess,
    /// This address, which for IPv6 stands for a whole network.
    Address(IpAddr),
    /// A relay, which does not tell its guests apart.
    Relayed,
}

impl From<IpAddr> for Origin {
    /// What counts as one address: with IPv6, a household has a whole /64.
    fn from(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }
}

impl Origin {
    /// Whether it is this machine, which the limits for each address leave alone.
    pub fn is_exempt(self) -> bool {
        match self {
            Self::InProcess => true,
            Self::Address(address) => address.is_loopback(),
            Self::Relayed => false,
        }
    }

    /// The address, unless any number of guests may share it, as those behind a tunnel do.
    pub(crate) fn own_address(self) -> Option<IpAddr> {
        match self {
            Self::Address(address) if !address.is_loopback() => Some(address),
            _ => None,
        }
    }
}
