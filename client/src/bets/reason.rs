//! Why the table refuses a call, and the sentences that say so.

use std::fmt::Display;

use craps_protocol::{
    Code, Refusal,
    casino::{BetError, Betting, Layout, Spot},
};

use super::{
    amounts::{paid_in_full, step, unit},
    call::{Call, Change},
    spread::Spread,
};
use crate::{
    failure::Failure,
    text::casino::spots::{self, label, title},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// A change of this spot breaks a rule.
    Rule(Spot, BetError),
    /// The total breaks a rule, or else is not made of equal units.
    Spread(Spread, u64, Option<BetError>),
    Empty(Spot),
    HoldsOnly(Spot, u64),
    NoLineBet,
    BothLineBets,
    NothingToBack,
    MultipleOfNoBet,
    NoWinner,
    TwoWinners(Spot, Spot),
}

pub(crate) fn no_bet(why: impl Display) -> Failure {
    Refusal::no_bet(why).into()
}

impl Reason {
    /// Says why, with a call that would be allowed beside `bets`.
    pub(super) fn explain(self, betting: &Betting, bets: &Layout) -> Failure {
        let try_up_to = |spot, wanted| {
            let amount = paid_in_full(betting, spot, bets, wanted).filter(|&n| n != bets.on(spot));
            amount.map(|amount| format!(" Try {} {amount}.", label(spot))).unwrap_or_default()
        };
        let try_a_step = |spot| try_up_to(spot, step(betting, spot));
        let try_a_bet =
            || try_a_step(if betting.point.is_some() { Spot::Come } else { Spot::Pass });
        let why = match self {
            Self::Rule(spot, error) => {
                let instead = match error {
                    BetError::NeedsPoint(Spot::DontCome) => try_a_step(Spot::DontPass),
                    BetError::NeedsPoint(_) if bets.on(Spot::Pass) == 0 => try_a_bet(),
                    _ => try_up_to(spot, u64::MAX),
                };
                spots::refusal(error) + &instead
            }
            Self::Spread(spread, total, error) => {
                let name = spread.name();
                let uneven = || format!("{total} {name} does not divide into equal units.");
                let why = error.map_or_else(uneven, spots::refusal);
                match spread.nearest(total, betting, bets)[..] {
                    [less, more] => format!("{why} Try {less} {name} or {more} {name}."),
                    [only] => format!("{why} Try {only} {name}."),
                    _ => why,
                }
            }
            Self::Empty(spot) => format!("You have no bet on {}.{}", label(spot), try_a_step(spot)),
            Self::HoldsOnly(spot, on) => {
                format!("You have only {on} on {0}. Try {0} off.", label(spot))
            }
            Self::NoLineBet => {
                format!("No bet: odds go behind a bet on pass or don't pass.{}", try_a_bet())
            }
            Self::BothLineBets => {
                return no_bet("you have both line bets, so say pass odds or don't pass odds");
            }
            Self::NothingToBack => {
                "Odds back a pass, come or don't bet, once it has a number.".to_owned()
            }
            Self::MultipleOfNoBet => return no_bet("a multiple is for odds, as in odds 2x"),
            Self::NoWinner => match bets.bets().find(|(spot, _)| spot.terms().stays_up) {
                Some((spot, _)) => {
                    format!("No bet has just won. Name one, as in press {}.", label(spot))
                }
                None => format!("No bet has just won.{}", try_a_bet()),
            },
            Self::TwoWinners(one, other) => {
                format!("Say which bet that has just won: {} or {}.", label(one), label(other))
            }
        };
        Failure::refused(Code::BadBet, why)
    }
}

/// Why `call`, which was about `spot`, has left `bets` as they were.
pub(super) fn unchanged(call: &Call, spot: Option<Spot>, bets: &Layout) -> String {
    let why = match (call, spot) {
        (Call::Same, _) => "No bet of the last roll can be added now.",
        (Call::Clear, _) => "You have no bet that can be taken down.",
        (Call::Undo, _) => "There is nothing to undo since the last roll.",
        (Call::Off, _) => "You have no place or hard bet to call off.",
        (Call::On, _) => "You have called no bet off.",
        (Call::FullOdds, _) => "You have all the odds that your bets and chips allow.",
        (_, Some(spot)) if bets.on(spot) == 0 => {
            return format!("You have no bet on {}.", label(spot));
        }
        (Call::Change(_, Change::Press), Some(spot)) => {
            return format!("{} can go no higher than {}.", title(spot), bets.on(spot));
        }
        (_, Some(spot)) => {
            return format!("You have {} on {} already.", bets.on(spot), label(spot));
        }
        (_, None) => "You have those bets already.",
    };
    why.to_owned()
}

/// A note on the first bet that has changed since `before` to an amount that is paid short.
pub(super) fn paid_short(betting: &Betting, before: &Layout, bets: &Layout) -> Option<String> {
    let short =
        |&(spot, amount): &_| amount != before.on(spot) && amount % unit(betting, spot) != 0;
    let (spot, amount) = bets.bets().find(short)?;
    let (name, unit) = (label(spot), unit(betting, spot));
    Some(match paid_in_full(betting, spot, bets, amount.saturating_add(unit)) {
        Some(full) => format!("{amount} on {name} is paid short; {full} pays in full."),
        None => format!("{amount} on {name} is paid short, as it is no multiple of {unit}."),
    })
}
