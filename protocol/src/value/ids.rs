//! The ids of matches, tables and tournaments, the tokens of seats, and places in a match.

use std::str::FromStr;

use arrayvec::ArrayString;
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::text::trimmed;
use crate::Invalid;

const BASE32: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
/// 80 bits: too many to guess.
const LONG: usize = 16;
/// Short enough to read aloud.
const SHORT: usize = 6;

type Letters = ArrayString<LONG>;

/// A match's id: 16 lower-case base32 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Letters")]
pub struct MatchId(Letters);

impl MatchId {
    /// A new id that cannot be guessed.
    #[doc(hidden)]
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(random_letters(rng, LONG))
    }
}

impl FromStr for MatchId {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        letters(text, &[LONG]).map(Self).ok_or_else(|| {
            Invalid::new(format!("\"{text}\" is not a match id, which has 16 letters and digits"))
        })
    }
}

/// A table's id: 6 upper-case base32 characters, or 16 if the table is private.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Letters")]
pub struct TableId(Letters);

impl TableId {
    /// A new id; a private table's cannot be guessed.
    #[doc(hidden)]
    pub fn random(rng: &mut impl CryptoRng, private: bool) -> Self {
        Self(upper(random_letters(rng, if private { LONG } else { SHORT })))
    }

    /// Whether the table and its matches stay out of every list.
    pub fn is_private(&self) -> bool {
        self.0.len() == LONG
    }

    /// The first six characters: all of a public id, and not enough of a private one to get in.
    #[doc(hidden)]
    pub fn label(&self) -> &str {
        &self.0[..SHORT]
    }
}

impl FromStr for TableId {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        letters(text, &[SHORT, LONG]).map(upper).map(Self).ok_or_else(|| {
            Invalid::new(format!(
                "\"{text}\" is not a table id, which has 6 or 16 letters and digits from 2 to 7"
            ))
        })
    }
}

/// A tournament's id: 6 upper-case base32 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct TournamentId(Letters);

impl TournamentId {
    /// A new id.
    #[doc(hidden)]
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(upper(random_letters(rng, SHORT)))
    }
}

impl FromStr for TournamentId {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        letters(text, &[SHORT]).map(upper).map(Self).ok_or_else(|| {
            Invalid::new(format!(
                "\"{text}\" is not a tournament id, which has 6 letters and digits from 2 to 7"
            ))
        })
    }
}

impl TryFrom<String> for TournamentId {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

macro_rules! id_impls {
    ($($id:ty),*) => {$(
        impl $id {
            /// The id as it is written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        #[doc(hidden)]
        impl TryFrom<Letters> for $id {
            type Error = Invalid;

            fn try_from(letters: Letters) -> Result<Self, Invalid> {
                letters.parse()
            }
        }

        super::display_inner!($id);
    )*};
}
id_impls!(MatchId, TableId, TournamentId);

fn upper(mut letters: Letters) -> Letters {
    letters.make_ascii_uppercase();
    letters
}

fn random_letters(rng: &mut impl CryptoRng, length: usize) -> Letters {
    let mut letters = Letters::new();
    for byte in &rng.random::<[u8; LONG]>()[..length] {
        letters.push(BASE32[usize::from(byte % 32)].into());
    }
    letters
}

fn letters(text: &str, lengths: &[usize]) -> Option<Letters> {
    let mut letters = Letters::from(trimmed(text)).ok()?;
    letters.make_ascii_lowercase();
    let in_base32 = |c| matches!(c, b'a'..=b'z' | b'2'..=b'7');
    let fits = lengths.contains(&letters.len()) && letters.bytes().all(in_base32);
    fits.then_some(letters)
}

/// The random proof, made and saved by a client, that a seat is its own.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(#[serde(with = "crate::value::encoding::bytes32")] pub(crate) [u8; 32]);

impl Token {
    /// A token for a new seat.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }

    /// The hash that a server stores instead of the token.
    #[doc(hidden)]
    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::new_with_prefix("craps token v1").chain_update(self.0).finalize().into())
    }
}

crate::value::secret_debug!(Token);

/// Recognises a [`Token`], but cannot take its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(hidden)]
pub struct TokenHash(#[serde(with = "crate::value::encoding::bytes32")] [u8; 32]);

/// A place in a match: the `seq` of the event that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The match.
    #[serde(rename = "match")]
    pub match_id: MatchId,
    /// How many of its events came before.
    pub seq: u64,
}
