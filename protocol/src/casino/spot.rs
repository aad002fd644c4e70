//! The places on the table where chips can lie.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{BetKind, Hop, Side, Terms, kind::Limit};
use crate::{Invalid, Point};

/// A place for chips. It prints as its name in a record, such as `come-odds-9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(strum::EnumCount))]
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
    /// This number before a 7, at true odds less a commission.
    Buy(Point),
    /// A 7 before this number, at true odds less a commission.
    Lay(Point),
    /// These two dice on the next roll.
    Hop(Hop),
    /// Each of 2 to 6 before a 7.
    Small,
    /// Each of 8 to 12 before a 7.
    Tall,
    /// All ten other totals before a 7.
    All,
    /// Four or more different points made by one shooter.
    Fire,
}

/// In ascending order, which is that of their numbers on the wire.
static EVERY: LazyLock<Vec<Spot>> = LazyLock::new(|| {
    use Spot::*;
    let numbered: [fn(Point) -> Spot; 5] = [ComeOn, ComeOdds, DontComeOn, DontComeOdds, Place];
    [Pass, PassOdds, DontPass, DontPassOdds, Come, DontCome]
        .into_iter()
        .chain(numbered.into_iter().flat_map(|spot| Point::ALL.map(spot)))
        .chain([Field, Hard4, Hard6, Hard8, Hard10, AnySeven, AnyCraps, Two, Three, Eleven, Twelve])
        .chain(Point::ALL.map(Buy))
        .chain(Point::ALL.map(Lay))
        .chain(super::Hop::all().map(Hop))
        .chain([Small, Tall, All, Fire])
        .collect()
});

impl Spot {
    /// The 47 spots of the basic table, each bet before its odds.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::every().take_while(|spot| spot.is_basic())
    }

    /// Those of [`Spot::all`], and then the spots that only some houses offer.
    pub fn every() -> impl Iterator<Item = Self> {
        EVERY.iter().copied()
    }

    /// Whether every table has it.
    pub fn is_basic(self) -> bool {
        self <= Self::Twelve
    }

    /// For odds, the bet that they stand behind.
    #[inline(always)]
    pub fn behind(self) -> Option<Self> {
        let BetKind::Odds(side, number) = self.kind() else { return None };
        Some(match side {
            Side::Do => number.map_or(Self::Pass, Self::ComeOn),
            Side::Dont => number.map_or(Self::DontPass, Self::DontComeOn),
        })
    }

    /// The odds that may stand behind this bet.
    #[doc(hidden)]
    #[inline(always)]
    pub fn odds(self) -> Option<Self> {
        Some(match self.kind() {
            BetKind::Line(Side::Do) => Self::PassOdds,
            BetKind::Line(Side::Dont) => Self::DontPassOdds,
            BetKind::Moved(Side::Do, number) => Self::ComeOdds(number),
            BetKind::Moved(Side::Dont, number) => Self::DontComeOdds(number),
            _ => return None,
        })
    }

    /// The number that it is a bet on or against, if that can be a point.
    #[doc(hidden)]
    pub fn number(self) -> Option<Point> {
        match self.row() {
            (.., BetKind::Hard(total, _)) => Point::of(total),
            (_, _, number, _) => number,
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn kind(self) -> BetKind {
        let (.., kind) = self.row();
        kind
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn terms(self) -> Terms {
        self.kind().terms()
    }

    /// Whether the small limit applies, as it does to the long shots.
    #[doc(hidden)]
    pub fn is_small(self) -> bool {
        self.terms().limit == Limit::Small
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name, number, _) = self.row();
        f.write_str(name)?;
        if let Self::Hop(dice) = self {
            write!(f, "-{dice}")?;
        }
        number.map_or(Ok(()), |number| write!(f, "-{number}"))
    }
}

impl FromStr for Spot {
    type Err = Invalid;

    /// Reads the exact name that a record uses.
    fn from_str(name: &str) -> Result<Self, Invalid> {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| Spot::every().map(|spot| spot.to_string()).collect());
        let found = Self::every().zip(NAMES.iter()).find(|(_, known)| *known == name);
        found
            .map(|(spot, _)| spot)
            .ok_or_else(|| Invalid::new(format!("there is no spot {name:?}")))
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (wire, ..) = self.row();
        if to.is_human_readable() { to.collect_str(self) } else { to.serialize_u8(wire) }
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(D::Error::custom);
        }
        let number = u8::deserialize(from)?;
        let spot = EVERY.get(usize::from(number)).copied();
        spot.ok_or_else(|| D::Error::custom(format!("there is no spot {number}")))
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, mem::discriminant};

    use strum::EnumCount;

    use super::*;

    #[test]
    fn every_variant_is_listed_in_order_at_its_wire_number() {
        assert_eq!(EVERY.iter().map(discriminant).collect::<HashSet<_>>().len(), Spot::COUNT);
        assert!(EVERY.is_sorted());
        for (spot, wire) in Spot::every().zip(0..) {
            assert_eq!(spot.row().0, wire, "{spot}");
        }
    }
}
