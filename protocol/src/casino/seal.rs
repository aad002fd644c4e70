//! A seal binds a seat to its bets without showing them.

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Layout;
use crate::Seat;

/// The secret that keeps a seal from being opened by trying every layout.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(#[serde(with = "crate::value::encoding::bytes32")] pub [u8; 32]);

impl Salt {
    /// A fresh salt, for one roll only.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }
}

crate::value::secret_debug!(Salt);

/// A promise of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal(#[serde(with = "crate::value::encoding::bytes32")] pub [u8; 32]);

impl Seal {
    /// The seal of `bets` for roll `n`. The seat is in it, so that nobody can use the other's.
    pub fn of(n: u64, seat: Seat, salt: &Salt, bets: &Layout) -> Self {
        let hash = Sha256::new_with_prefix("craps bets v1")
            .chain_update(n.to_be_bytes())
            .chain_update((seat.index() as u64).to_be_bytes())
            .chain_update(salt.0)
            .chain_update(bets.to_string());
        Self(hash.finalize().into())
    }
}
