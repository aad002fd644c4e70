//! Two dice, and how a digest becomes them.

pub(crate) mod fair;
pub(crate) mod point;
pub(crate) mod source;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Invalid;

/// One die: 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Die(u8);

impl Die {
    /// The number of pips showing.
    pub fn pips(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Die {
    type Error = Invalid;

    fn try_from(pips: u8) -> Result<Self, Invalid> {
        match pips {
            1..=6 => Ok(Self(pips)),
            _ => Err(Invalid::new(format!("a die shows 1 to 6, not {pips}"))),
        }
    }
}

/// One roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(pub Die, pub Die);

impl Dice {
    /// All 36 rolls, each as likely as the others.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=6).flat_map(|first| (1..=6).map(move |second| Self(Die(first), Die(second))))
    }

    /// The sum of both dice.
    pub fn total(self) -> u8 {
        self.0.0 + self.1.0
    }

    /// The dice that a SHA-256 digest stands for.
    pub fn from_digest(mut digest: [u8; 32]) -> Self {
        let mut first = None;
        loop {
            // 252 is the largest multiple of 6 in a byte; the rest would favour low pips.
            for byte in digest.into_iter().filter(|&byte| byte < 252) {
                let die = Die(byte % 6 + 1);
                match first {
                    None => first = Some(die),
                    Some(first) => return Self(first, die),
                }
            }
            digest = Sha256::digest(digest).into();
        }
    }

    /// Roll `n` of the practice dice with this seed.
    pub fn from_seed(seed: i64, n: u64) -> Self {
        let hash = Sha256::new_with_prefix("craps seed v1")
            .chain_update(seed.to_be_bytes())
            .chain_update(n.to_be_bytes());
        Self::from_digest(hash.finalize().into())
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {}", self.0.0, self.1.0)
    }
}

impl FromStr for Dice {
    type Err = Invalid;

    /// Reads two dice with space between them: `4 3`.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut pips = text.split_whitespace().map(str::parse::<u8>);
        match (pips.next(), pips.next(), pips.next()) {
            (Some(Ok(first)), Some(Ok(second)), None) => {
                Ok(Self(first.try_into()?, second.try_into()?))
            }
            _ => Err(Invalid::new(format!(
                "\"{}\" is not a roll; write two dice, as in \"4 3\"",
                text.trim()
            ))),
        }
    }
}
