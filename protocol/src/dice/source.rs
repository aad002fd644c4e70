//! Where a table's rolls come from: fair dice, a seed or a list.

use std::{str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Dice, Invalid, limits, value::encoding};

/// Where rolls come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceKind {
    /// A fresh share from every party for every roll.
    Fair,
    /// Practice dice that follow from a seed.
    Seed(i64),
    /// Practice dice that repeat a list.
    List(RollList),
}

impl DiceKind {
    /// Whether nobody can know a roll in advance.
    pub fn is_fair(&self) -> bool {
        *self == Self::Fair
    }
}

/// The layout on the wire and in the store.
#[derive(Serialize, Deserialize)]
#[serde(remote = "DiceKind")]
enum DiceBinary {
    Fair,
    Seed(i64),
    List(RollList),
}

/// JSON tags by a field, which the wire cannot, and quotes a seed, which a double cannot hold.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum DiceJson {
    Fair,
    Seed { seed: String },
    List { rolls: RollList },
}

impl Serialize for DiceKind {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !to.is_human_readable() => DiceBinary::serialize(self, to),
            Self::Fair => DiceJson::Fair.serialize(to),
            Self::Seed(seed) => DiceJson::Seed { seed: seed.to_string() }.serialize(to),
            Self::List(rolls) => DiceJson::List { rolls: rolls.clone() }.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for DiceKind {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return DiceBinary::deserialize(from);
        }
        Ok(match DiceJson::deserialize(from)? {
            DiceJson::Fair => Self::Fair,
            DiceJson::Seed { seed } => Self::Seed(seed.parse().map_err(D::Error::custom)?),
            DiceJson::List { rolls } => Self::List(rolls),
        })
    }
}

/// From 1 to 1,000 rolls, thrown in order and then again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RollList(Arc<[Dice]>);

impl RollList {
    /// Roll `n` of a match.
    pub fn roll(&self, n: u64) -> Dice {
        self.0[(n % self.0.len() as u64) as usize]
    }

    fn new(rolls: Vec<Dice>) -> Result<Self, Invalid> {
        let (count, most) = (rolls.len(), limits::LISTED_ROLLS);
        if (1..=most).contains(&count) {
            Ok(Self(rolls.into()))
        } else {
            Err(Invalid::new(format!("a list of dice has 1 to {most} rolls, not {count}")))
        }
    }
}

impl FromStr for RollList {
    type Err = Invalid;

    /// Reads rolls with commas between them: `4 3, 6 6`.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let rolls = text.split([',', ';', '\n']).filter(|roll| !roll.trim().is_empty());
        Self::new(rolls.map(str::parse).collect::<Result<_, _>>()?)
    }
}

impl<'de> Deserialize<'de> for RollList {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(encoding::bounded::list::<_, _, { limits::LISTED_ROLLS }>(from)?)
            .map_err(D::Error::custom)
    }
}
