//! Why the table refuses a call, and the sentences that say so.

use std::fmt::Display;

use craps_protocol::{
    Code, Refusal,
    casino::{BetError, Betting, Layout, Odds, Spot},
};

use super::{
    amounts::{fair_commission, paid_in_full, step, unit},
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
        // Long shots have no minimum, so they are left for someone who cannot meet it.
        let or_a_long_shot = |offer: String| match offer.is_empty() && betting.house.min > 1 {
            true => try_a_step(Spot::AnySeven),
            false => offer,
        };
        let on_either_line = |line, come| {
            or_a_long_shot(try_a_step(if betting.point.is_some() { come } else { line }))
        };
        let try_a_bet = || on_either_line(Spot::Pass, Spot::Come);
        let is_about_odds = match self {
            Self::Rule(spot, _) | Self::Empty(spot) => spot.behind().is_some(),
            _ => matches!(self, Self::NoLineBet | Self::BothLineBets | Self::NothingToBack),
        };
        let why = match self {
            _ if is_about_odds && betting.house.odds == Odds::Times(0) => {
                spots::refusal(BetError::NoOdds) + &try_a_bet()
            }
            Self::Rule(spot, error) => {
                let free = betting.most(spot, bets);
                let instead = match error {
                    BetError::NeedsPoint(Spot::DontCome) => try_a_step(Spot::DontPass),
                    BetError::NeedsPoint(_) if bets.on(Spot::Pass) == 0 => try_a_bet(),
                    BetError::NotOffered(Spot::Buy(number)) => try_a_step(Spot::Place(number)),
                    BetError::NotOffered(Spot::Lay(_)) => {
                        on_either_line(Spot::DontPass, Spot::DontCome)
                    }
                    BetError::NotOffered(_)
                    | BetError::NeedsSeven(_)
                    | BetError::NeedsNewShooter => or_a_long_shot(try_a_step(Spot::Field)),
                    BetError::UnderMinimum(..) | BetError::MoreThanHeld(_)
                        if (1..betting.minimum(spot)).contains(&free) =>
                    {
                        let short = spots::refusal(BetError::UnderMinimum(spot, betting.house.min));
                        let why = format!("{short} You have only {free} for it.");
                        return Failure::refused(Code::BadBet, why + &try_a_step(Spot::AnySeven));
                    }
                    BetError::UnderMinimum(_, least) if bets.on(spot) > 0 => {
                        let call = Some(try_up_to(spot, least)).filter(|call| !call.is_empty());
                        call.unwrap_or_else(|| format!(" Try {} off.", label(spot)))
                    }
                    BetError::UnderMinimum(_, least) => {
                        let amount = paid_in_full(betting, spot, bets, least).unwrap_or(least);
                        format!(" Try {} {amount}.", label(spot))
                    }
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
        (Call::Off, _) => "You have no bet that can be called off.",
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

/// A note on the first bet that has changed since `before` and is too small for its commission.
pub(super) fn dear_commission(before: &Layout, bets: &Layout) -> Option<String> {
    bets.bets().find_map(|(spot, amount)| {
        let fair =
            fair_commission(spot).filter(|&fair| amount < fair && amount != before.on(spot))?;
        Some(format!("Commission is at least 1, which is over 5% below {fair} on {}.", label(spot)))
    })
}

/// A note that a total among `calls` was too small for the table.
pub(super) fn raised(calls: &[Call], betting: &Betting) -> Option<String> {
    let least = betting.house.min;
    let is_too_small = |call: &Call| {
        let &Call::Spread(spread, total) = call else { return false };
        spread.bets(total, betting.point).into_iter().flatten().any(|(_, part)| part < least)
    };
    let note = || format!("Each bet is raised to the minimum of {least}, as far as your chips go.");
    calls.iter().any(is_too_small).then(note)
}
