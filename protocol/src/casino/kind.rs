//! The one description of each spot, and of each kind of bet.
//!
//! It is always inlined, so that each caller works out only the field that it reads.

use super::{Hop, Spot};
use crate::Point;

/// Whether a bet is with the shooter or against.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Do,
    Dont,
}

impl Side {
    pub fn come(self) -> Spot {
        if self == Self::Do { Spot::Come } else { Spot::DontCome }
    }

    /// The payout at which a bet on `number` has no edge.
    fn true_odds(self, number: Point) -> (u64, u64) {
        let (sevens, ways) = number.pick((2, 1), (3, 2), (6, 5));
        if self == Self::Do { (sevens, ways) } else { (ways, sevens) }
    }

    /// The total that wins a bet on `number`, and the one that loses it.
    pub fn race(self, number: Point) -> (u8, u8) {
        match self {
            Self::Do => (number.total(), 7),
            Self::Dont => (7, number.total()),
        }
    }
}

/// How a spot is played. Unlike [`Spot`], another crate can match on it without a wildcard.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BetKind {
    Line(Side),
    Come(Side),
    /// A come or don't come bet that has its number.
    Moved(Side, Point),
    /// Odds behind the line have no number of their own.
    Odds(Side, Option<Point>),
    Place(Point),
    Field,
    /// Its total, and what it pays to 1.
    Hard(u8, u64),
    /// The totals that win, and what it pays to 1.
    OneRoll(&'static [u8], u64),
    Buy(Point),
    Lay(Point),
    Hop(Hop),
    /// Small, tall or all: the totals that must each come before a 7, and what it pays to 1.
    EachOf(&'static [u8], u64),
    Fire,
}

/// How many different points win a fire bet, and what each number of them pays to 1.
#[doc(hidden)]
pub const FIRE_PAYS: [(usize, u64); 3] = [(4, 24), (5, 249), (6, 999)];

/// The most that a spot may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limit {
    Ordinary,
    Small,
    Double,
    /// A multiple of the bet that it stands behind.
    Odds,
}

/// What the house offers on one kind of bet.
#[doc(hidden)]
pub struct Terms {
    pub(super) pays: (u64, u64),
    pub(super) limit: Limit,
    /// The table's minimum applies.
    pub has_minimum: bool,
    /// Chips that a roll has left here can no longer be taken down.
    pub(super) fixed: bool,
    /// A player makes it, without another bet or a roll to lead there.
    pub direct: bool,
    /// The chips stay on the table after a win.
    pub stays_up: bool,
    /// The dice decide it even after the last call. Any other bet goes back then.
    pub played_out: bool,
}

impl Spot {
    /// Its number on the wire and in the store, its name in a record, and its kind. The name of a
    /// spot with a number ends in that.
    #[inline(always)]
    pub(super) fn row(self) -> (u8, &'static str, Option<Point>, BetKind) {
        use {BetKind::*, Side::*};
        let one = |wire, name, kind| (wire, name, None, kind);
        let six = |first: u8, name, n: Point, kind| (first + n.index(), name, Some(n), kind);
        match self {
            Self::Pass => one(0, "pass", Line(Do)),
            Self::PassOdds => one(1, "pass-odds", Odds(Do, None)),
            Self::DontPass => one(2, "dont-pass", Line(Dont)),
            Self::DontPassOdds => one(3, "dont-pass-odds", Odds(Dont, None)),
            Self::Come => one(4, "come", Come(Do)),
            Self::DontCome => one(5, "dont-come", Come(Dont)),
            Self::ComeOn(n) => six(6, "come", n, Moved(Do, n)),
            Self::ComeOdds(n) => six(12, "come-odds", n, Odds(Do, Some(n))),
            Self::DontComeOn(n) => six(18, "dont-come", n, Moved(Dont, n)),
            Self::DontComeOdds(n) => six(24, "dont-come-odds", n, Odds(Dont, Some(n))),
            Self::Place(n) => six(30, "place", n, Place(n)),
            Self::Field => one(36, "field", Field),
            Self::Hard4 => one(37, "hard-4", Hard(4, 7)),
            Self::Hard6 => one(38, "hard-6", Hard(6, 9)),
            Self::Hard8 => one(39, "hard-8", Hard(8, 9)),
            Self::Hard10 => one(40, "hard-10", Hard(10, 7)),
            Self::AnySeven => one(41, "any-seven", OneRoll(&[7], 4)),
            Self::AnyCraps => one(42, "any-craps", OneRoll(&[2, 3, 12], 7)),
            Self::Two => one(43, "two", OneRoll(&[2], 30)),
            Self::Three => one(44, "three", OneRoll(&[3], 15)),
            Self::Eleven => one(45, "eleven", OneRoll(&[11], 15)),
            Self::Twelve => one(46, "twelve", OneRoll(&[12], 30)),
            Self::Buy(n) => six(47, "buy", n, Buy(n)),
            Self::Lay(n) => six(53, "lay", n, Lay(n)),
            Self::Hop(dice) => one(59 + dice.index(), "hop", Hop(dice)),
            Self::Small => one(76, "small", EachOf(&[2, 3, 4, 5, 6], 30)),
            Self::Tall => one(77, "tall", EachOf(&[8, 9, 10, 11, 12], 30)),
            Self::All => one(78, "all", EachOf(&[2, 3, 4, 5, 6, 8, 9, 10, 11, 12], 150)),
            Self::Fire => one(79, "fire", Fire),
        }
    }
}

impl BetKind {
    /// This kind with `point` on, which gives odds behind the line their number.
    pub fn at(self, point: Option<Point>) -> Self {
        if let Self::Odds(side, None) = self { Self::Odds(side, point) } else { self }
    }

    #[inline(always)]
    pub fn terms(self) -> Terms {
        let even = Terms {
            pays: (1, 1),
            limit: Limit::Ordinary,
            has_minimum: true,
            fixed: false,
            direct: true,
            stays_up: false,
            played_out: true,
        };
        let odds =
            |pays| Terms { pays, limit: Limit::Odds, has_minimum: false, direct: false, ..even };
        let long_shot =
            |paid| Terms { pays: (paid, 1), limit: Limit::Small, has_minimum: false, ..even };
        let on_a_number = |pays| Terms { pays, stays_up: true, played_out: false, ..even };
        match self {
            Self::Line(side) => Terms { fixed: side == Side::Do, ..even },
            Self::Come(_) | Self::Field => even,
            Self::Moved(side, _) => Terms { fixed: side == Side::Do, direct: false, ..even },
            Self::Odds(_, None) => odds((1, 1)),
            Self::Odds(side, Some(n)) => odds(side.true_odds(n)),
            Self::Place(n) => on_a_number(n.pick((9, 5), (7, 5), (7, 6))),
            Self::Buy(n) => on_a_number(Side::Do.true_odds(n)),
            Self::Lay(n) => Terms { limit: Limit::Double, ..on_a_number(Side::Dont.true_odds(n)) },
            Self::Hard(_, paid) => Terms { played_out: false, ..long_shot(paid) },
            Self::OneRoll(_, paid) => long_shot(paid),
            Self::Hop(dice) => long_shot(if dice.pips().0 == dice.pips().1 { 30 } else { 15 }),
            Self::EachOf(_, paid) => Terms { fixed: true, ..long_shot(paid) },
            Self::Fire => Terms { fixed: true, ..long_shot(FIRE_PAYS[0].1) },
        }
    }
}
