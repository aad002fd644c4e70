//! The rules in which one casino's table differs from another's.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Spot;
use crate::{Invalid, limits, trimmed};

/// A table's house rules. Start from [`House::basic`] and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct House {
    /// Which spots the table has.
    pub bets: Bets,
    /// The limit on an ordinary bet.
    pub max: u64,
    /// The least on a line, come, don't come, place, buy, lay or field bet that is made or changed.
    pub min: u64,
    /// How much may stand behind a bet as odds.
    pub odds: Odds,
    /// What the field pays to 1 on a 12.
    pub field_12: u8,
    /// Whether place bets, buy bets and come odds work on a come-out roll too.
    pub working: bool,
}

/// Which spots a table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bets {
    /// Those of [`Spot::all`].
    Basic,
    /// Also buy, lay and hop bets, small, tall, all and fire.
    All,
}

/// How much may stand behind a bet as odds. In JSON it is `"345"` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Odds {
    /// 3 times the bet on 4 and 10, 4 times on 5 and 9, and 5 times on 6 and 8; 6 times if laid.
    ThreeFourFive,
    /// This many times the bet or, if laid, as much as wins that.
    Times(u8),
}

impl House {
    /// The rules of a table that has none of its own, and starts each player with `chips`.
    pub const fn basic(chips: u64) -> Self {
        let max = if chips < 10 { 1 } else { chips / 10 };
        Self {
            bets: Bets::Basic,
            max,
            min: 1,
            odds: Odds::ThreeFourFive,
            field_12: 2,
            working: false,
        }
    }

    /// The limit on a long shot.
    pub fn small_limit(self) -> u64 {
        (self.max / 5).max(1)
    }

    /// Whether the table has `spot`.
    pub fn offers(self, spot: Spot) -> bool {
        self.bets == Bets::All || spot.is_basic()
    }

    /// The table's spots, each bet before its odds.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        Spot::every().take_while(move |&spot| self.offers(spot))
    }

    /// Refuses rules that are past a limit.
    pub fn check(self) -> Result<(), Invalid> {
        let Self { max, min, odds, field_12, .. } = self;
        let why = if !(1..=limits::STAKE).contains(&max) {
            format!("the table's maximum must be from 1 to {}, not {max}", limits::STAKE)
        } else if !(1..=max).contains(&min) {
            format!("the table's minimum must be from 1 to its maximum of {max}, not {min}")
        } else if matches!(odds, Odds::Times(times) if times > limits::ODDS) {
            odds_range()
        } else if !(2..=3).contains(&field_12) {
            format!("the field pays 2 or 3 to 1 on a 12, not {field_12}")
        } else {
            return Ok(());
        };
        Err(Invalid::new(why))
    }
}

fn odds_range() -> String {
    format!("the odds are 345, or a multiple from 0 to {}", limits::ODDS)
}

impl FromStr for Bets {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match trimmed(text).to_ascii_lowercase().as_str() {
            "basic" => Ok(Self::Basic),
            "all" => Ok(Self::All),
            _ => Err(Invalid::new("a table has the \"basic\" bets, or \"all\"")),
        }
    }
}

impl FromStr for Odds {
    type Err = Invalid;

    /// Also reads them as a casino's sign has them: `3-4-5x`, `10x`.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        match trimmed(text).trim_end_matches(['x', 'X']).trim_end() {
            "345" | "3-4-5" => Ok(Self::ThreeFourFive),
            times => {
                let times = times.parse().ok().filter(|&times| times <= limits::ODDS);
                times.map(Self::Times).ok_or_else(|| Invalid::new(odds_range()))
            }
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ThreeFourFive => f.write_str("345"),
            Self::Times(times) => times.fmt(f),
        }
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match (*self, to.is_human_readable()) {
            (Self::ThreeFourFive, true) => to.collect_str(self),
            (Self::Times(times), true) => to.serialize_u8(times),
            (Self::ThreeFourFive, false) => to.serialize_none(),
            (Self::Times(times), false) => to.serialize_some(&times),
        }
    }
}

impl<'de> Deserialize<'de> for Odds {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return Ok(Option::deserialize(from)?.map_or(Self::ThreeFourFive, Self::Times));
        }
        let value = serde_json::Value::deserialize(from)?;
        match value.as_u64().map(u8::try_from) {
            Some(Ok(times)) => Ok(Self::Times(times)),
            _ if value == "345" => Ok(Self::ThreeFourFive),
            _ => Err(D::Error::custom(odds_range())),
        }
    }
}
