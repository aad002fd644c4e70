//! The 47 places on the table where chips can lie.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Invalid, Point};

/// A place for chips. It prints as its name in a record, such as `come-odds-9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// The pass line.
    Pass,
    /// Odds behind the pass line.
    PassOdds,
    /// The don't pass line.
    DontPass,
    /// Odds laid behind don't pass.
    DontPassOdds,
    /// A come bet that has no number yet.
    Come,
    /// A don't come bet that has no number yet.
    DontCome,
    /// A come bet that has moved to this number.
    ComeOn(Point),
    /// Odds behind the come bet on this number.
    ComeOdds(Point),
    /// A don't come bet that has moved to this number.
    DontComeOn(Point),
    /// Odds laid behind the don't come bet on this number.
    DontComeOdds(Point),
    /// This number before a 7.
    Place(Point),
    /// 2, 3, 4, 9, 10, 11 or 12 on the next roll.
    Field,
    /// Two twos, before a 7 or any other 4.
    Hard4,
    /// Two threes, before a 7 or any other 6.
    Hard6,
    /// Two fours, before a 7 or any other 8.
    Hard8,
    /// Two fives, before a 7 or any other 10.
    Hard10,
    /// 7 on the next roll.
    AnySeven,
    /// 2, 3 or 12 on the next roll.
    AnyCraps,
    /// 2 on the next roll.
    Two,
    /// 3 on the next roll.
    Three,
    /// 11 on the next roll.
    Eleven,
    /// 12 on the next roll.
    Twelve,
}

/// In ascending order. A spot's index is its number on the wire and in the store.
static ALL: LazyLock<Vec<Spot>> = LazyLock::new(|| {
    use Spot::*;
    let numbered: [fn(Point) -> Spot; 5] = [ComeOn, ComeOdds, DontComeOn, DontComeOdds, Place];
    [Pass, PassOdds, DontPass, DontPassOdds, Come, DontCome]
        .into_iter()
        .chain(numbered.into_iter().flat_map(|spot| Point::ALL.map(spot)))
        .chain([Field, Hard4, Hard6, Hard8, Hard10, AnySeven, AnyCraps, Two, Three, Eleven, Twelve])
        .collect()
});

impl Spot {
    /// Every spot, each bet before its odds.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    /// For odds, the bet that they stand behind.
    pub fn behind(self) -> Option<Self> {
        match self {
            Self::PassOdds => Some(Self::Pass),
            Self::DontPassOdds => Some(Self::DontPass),
            Self::ComeOdds(number) => Some(Self::ComeOn(number)),
            Self::DontComeOdds(number) => Some(Self::DontComeOn(number)),
            _ => None,
        }
    }

    /// For a hard way, its total.
    #[doc(hidden)]
    pub fn hard_total(self) -> Option<u8> {
        match self {
            Self::Hard4 => Some(4),
            Self::Hard6 => Some(6),
            Self::Hard8 => Some(8),
            Self::Hard10 => Some(10),
            _ => None,
        }
    }

    /// Whether chips that a roll has left here can no longer be taken down.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Pass | Self::ComeOn(_))
    }

    /// Whether a standing bet here is played out after the last call. Place and hard bets go back.
    pub(crate) fn is_played_out(self) -> bool {
        !matches!(self, Self::Place(_)) && self.hard_total().is_none()
    }

    /// Whether the small limit applies, as it does to the long shots.
    #[doc(hidden)]
    pub fn is_small(self) -> bool {
        use Spot::*;
        self.hard_total().is_some()
            || matches!(self, AnySeven | AnyCraps | Two | Three | Eleven | Twelve)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ComeOn(number) => return write!(f, "come-{number}"),
            Self::ComeOdds(number) => return write!(f, "come-odds-{number}"),
            Self::DontComeOn(number) => return write!(f, "dont-come-{number}"),
            Self::DontComeOdds(number) => return write!(f, "dont-come-odds-{number}"),
            Self::Place(number) => return write!(f, "place-{number}"),
            Self::AnyCraps => "any-craps",
            Self::AnySeven => "any-seven",
            Self::Come => "come",
            Self::DontCome => "dont-come",
            Self::DontPass => "dont-pass",
            Self::DontPassOdds => "dont-pass-odds",
            Self::Eleven => "eleven",
            Self::Field => "field",
            Self::Hard4 => "hard-4",
            Self::Hard6 => "hard-6",
            Self::Hard8 => "hard-8",
            Self::Hard10 => "hard-10",
            Self::Pass => "pass",
            Self::PassOdds => "pass-odds",
            Self::Three => "three",
            Self::Twelve => "twelve",
            Self::Two => "two",
        })
    }
}

impl FromStr for Spot {
    type Err = Invalid;

    /// Reads the exact name that a record uses.
    fn from_str(name: &str) -> Result<Self, Invalid> {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| Spot::all().map(|spot| spot.to_string()).collect());
        let found = Self::all().zip(NAMES.iter()).find(|(_, known)| *known == name);
        found
            .map(|(spot, _)| spot)
            .ok_or_else(|| Invalid::new(format!("there is no spot {name:?}")))
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.collect_str(self)
        } else {
            to.serialize_u8(ALL.partition_point(|spot| spot < self) as u8)
        }
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(D::Error::custom);
        }
        let number = u8::deserialize(from)?;
        let spot = ALL.get(usize::from(number)).copied();
        spot.ok_or_else(|| D::Error::custom(format!("there is no spot {number}")))
    }
}
