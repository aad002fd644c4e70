//! What a gateway says of the ssh guest whom a connection is for, since version 3.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// An ssh guest. Any client can say this, so it only adds to the limits of the sender's own address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GuestOrigin {
    /// Their ssh key, or else the code by which they come back.
    pub key: Option<GuestKey>,
    /// Their address, unless they came through a relay.
    pub address: Option<IpAddr>,
}

/// Stands for one ssh key or code at one gateway.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GuestKey(#[serde(with = "crate::value::encoding::bytes32")] pub [u8; 32]);

impl GuestKey {
    /// From any bytes that are the same whenever that key is used. Stored bans depend on the hash.
    pub fn of(key: &[u8]) -> Self {
        Self(Sha256::new_with_prefix("craps guest v1").chain_update(key).finalize().into())
    }
}
