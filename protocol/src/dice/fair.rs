//! Fair dice: every party commits to a share, and the revealed shares together make the roll.

use arrayvec::ArrayVec;
use hmac::{Hmac, KeyInit, Mac};
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Dice;

/// One value for each party: the house, then the seats. Empty with practice dice.
pub type PerParty<T> = ArrayVec<T, 3>;

/// What one party's shares for one match derive from.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "crate::value::encoding::bytes32")] [u8; 32]);

impl Secret {
    /// A fresh secret, for one match only.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }

    /// The share for roll `n`. It is derived, so a roll that a crash interrupts comes out the same.
    pub fn share(&self, n: u64) -> Share {
        // HMAC pads a short key with zeros; a full-length key needs no fallible constructor.
        let mut key = [0; 64];
        key[..32].copy_from_slice(&self.0);
        let mac = Hmac::<Sha256>::new(&key.into())
            .chain_update(b"craps share v1")
            .chain_update(n.to_be_bytes());
        Share(mac.finalize().into_bytes().into())
    }

    /// The commitment to the share for roll `n`.
    pub fn commitment(&self, n: u64) -> Commitment {
        self.share(n).commitment()
    }

    /// What a party gives up for roll `n`.
    pub fn reveal(&self, n: u64) -> Reveal {
        Reveal { share: self.share(n), next: self.commitment(n + 1) }
    }
}

/// One party's part of one roll.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share(#[serde(with = "crate::value::encoding::bytes32")] pub [u8; 32]);

impl Share {
    /// The hash that binds a party to this share without showing it.
    pub fn commitment(&self) -> Commitment {
        Commitment(
            Sha256::new_with_prefix("craps commit v1").chain_update(self.0).finalize().into(),
        )
    }
}

/// A promise of a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commitment(#[serde(with = "crate::value::encoding::bytes32")] pub [u8; 32]);

/// A share, with its owner's commitment for the roll after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    /// The share for this roll.
    pub share: Share,
    /// The commitment for the next one.
    pub next: Commitment,
}

impl Dice {
    /// Roll `n` of fair dice, from every party's share in order.
    pub fn from_shares(n: u64, shares: &[Share]) -> Self {
        let mut hash = Sha256::new_with_prefix("craps dice v1").chain_update(n.to_be_bytes());
        for share in shares {
            hash.update(share.0);
        }
        Self::from_digest(hash.finalize().into())
    }
}

crate::value::secret_debug!(Secret, Share);
