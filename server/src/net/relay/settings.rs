//! Which relay to use, and its secret.

use std::{convert::Infallible, fmt, str::FromStr};

use craps_protocol::{Address, trimmed};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

/// Where every bore server takes its clients.
pub(crate) const CONTROL_PORT: u16 = 7835;

/// A bore server.
#[derive(Clone, Debug)]
pub struct RelaySettings {
    /// Its host, and its control port.
    pub address: Address,
    /// What it asks of those who open a port.
    pub secret: Option<RelaySecret>,
}

/// A relay's secret, which no diagnostic prints.
#[derive(Clone)]
pub struct RelaySecret(String);

impl RelaySecret {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The proof of this secret that bore expects for `challenge`.
    pub(super) fn answer(&self, challenge: &[u8]) -> Option<String> {
        let mac = Hmac::<Sha256>::new_from_slice(&Sha256::digest(&self.0)).ok()?;
        Some(data_encoding::HEXLOWER.encode(&mac.chain_update(challenge).finalize().into_bytes()))
    }
}

/// This never fails, since clap would print a value that it refuses.
impl FromStr for RelaySecret {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(trimmed(text).to_owned()))
    }
}

impl fmt::Debug for RelaySecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RelaySecret(..)")
    }
}
