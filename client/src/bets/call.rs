//! What a player can ask of the dealer.

use craps_protocol::casino::Spot;

use super::spread::Spread;
use crate::text::typed::Amount;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    /// Leaves exactly this amount on a spot.
    Set(Spot, Amount),
    /// Any other change, or a change of bets that only the table can name.
    Change(Target, Change),
    /// This total in equal units over some place bets.
    Spread(Spread, u64),
    /// These three act on a box of the felt, where a come bet's odds come off before the bet.
    StepUp(Spot),
    StepDown(Spot),
    TakeDown(Spot),
    /// Backs every bet that has a number, the line first, as far as the chips go.
    FullOdds,
    /// Takes down the place, buy, lay and hard bets, and remembers them for `On`.
    Off,
    On,
    Same,
    Clear,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Spot(Spot),
    /// The odds on whichever line bet there is.
    LineOdds,
    /// The odds on each come bet that has a number.
    ComeOdds,
    DontComeOdds,
    AllOdds,
    /// The bet that the last roll paid.
    JustWon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    To(Amount),
    Raise(u64),
    Lower(u64),
    /// Odds of this many times their bet.
    Times(u64),
    /// Doubles the bet, as far as its limit and the chips go.
    Press,
}

impl Call {
    pub(super) fn new(target: Target, change: Change) -> Self {
        match (target, change) {
            (Target::Spot(spot), Change::To(amount)) => Self::Set(spot, amount),
            (Target::AllOdds, Change::To(Amount::Most)) => Self::FullOdds,
            _ => Self::Change(target, change),
        }
    }
}
