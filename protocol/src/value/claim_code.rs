//! The secret that makes a name someone's own, in a form that a person can copy.

use std::{fmt, str::FromStr};

use data_encoding::BASE32_NOPAD_VISUAL;
use rand::{CryptoRng, RngExt};
use sha2::{Digest, Sha256};

use crate::{Invalid, Token};

/// A multiple of five, which base 32 spells without spare bits.
const BYTES: usize = 15;

/// A claim to a name on one server. It prints as six groups of four letters and digits.
#[derive(Clone, PartialEq, Eq)]
pub struct ClaimCode([u8; BYTES]);

impl ClaimCode {
    /// A code for a new claim.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }

    /// What a client sends to make or prove the claim.
    pub fn token(&self) -> Token {
        Token(Sha256::new_with_prefix("craps claim v1").chain_update(self.0).finalize().into())
    }
}

impl fmt::Display for ClaimCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = BASE32_NOPAD_VISUAL.encode(&self.0).to_ascii_lowercase();
        let groups: Vec<_> = (0..letters.len()).step_by(4).map(|at| &letters[at..at + 4]).collect();
        f.write_str(&groups.join("-"))
    }
}

crate::value::secret_debug!(ClaimCode);

impl FromStr for ClaimCode {
    type Err = Invalid;

    /// Only the letters and digits count, in either case.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        let bytes = BASE32_NOPAD_VISUAL.decode(letters.to_ascii_uppercase().as_bytes()).ok();
        let code = bytes.and_then(|bytes| bytes.try_into().ok()).map(Self);
        code.ok_or_else(|| {
            Invalid::new(
                "a code is six groups of four letters or digits, as `craps claim` shows it",
            )
        })
    }
}
