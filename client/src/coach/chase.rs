//! In the last rolls of a match, which totals would put a player ahead. The other's bets count as
//! the last roll left them, since any change to them is secret.

use std::cmp::Reverse;

use craps_protocol::{
    Dice, Match, Seat,
    casino::{Betting, Layout},
};

const LAST_ROLLS: u64 = 5;

pub(crate) struct Chase {
    pub rolls_left: u64,
    /// The totals that leave the player ahead, however the dice make them.
    pub ahead_on: Vec<u8>,
    lead: i128,
    /// Whether some dice leave them ahead, as those of a hop may where no total does.
    is_ever_ahead: bool,
    /// Whether any bets could leave them ahead.
    pub is_within_reach: bool,
}

impl Chase {
    /// Nothing before the last rolls, after them, or in solo play.
    pub(crate) fn of(state: &Match, seat: Seat, bets: &Layout) -> Option<Self> {
        let is_near = |left: &u64| (1..=LAST_ROLLS).contains(left) && !state.is_solo();
        let rolls_left = state.rolls_left().filter(is_near)?;
        let lead = lead(state, seat);
        let (table, theirs) = (state.table(), state.standing(seat.other()));
        let is_enough = |gain, dice| lead + gain > table.gain(theirs, dice);
        let is_ahead = |dice| is_enough(table.gain(bets, dice), dice);
        let (ahead_on, is_ever_ahead) = (totals(is_ahead), Dice::all().any(is_ahead));
        let betting = state.betting(seat);
        let is_within_reach =
            is_ever_ahead || Dice::all().any(|dice| is_enough(most_gain(&betting, dice), dice));
        Some(Self { rolls_left, ahead_on, lead, is_ever_ahead, is_within_reach })
    }

    /// How the player stands, with `which` for the totals that leave them ahead.
    pub(crate) fn sentence(&self, which: &str) -> String {
        let standing = standing(self.lead);
        let rest = match (self.lead > 0, self.ahead_on.len()) {
            _ if !self.is_within_reach => ": no bet wins that on one roll.",
            (true, 11) => " on any roll, as bets stand.",
            (true, 0) if self.is_ever_ahead => ", but only certain dice keep that.",
            (false, 0) if self.is_ever_ahead => ": only certain dice put you ahead.",
            (true, 0) => ", but every roll takes that.",
            (false, 0) => ". Bet more to get ahead on a roll.",
            _ => &format!(". As bets stand, you lead on {which}."),
        };
        standing + rest
    }

    pub(crate) fn totals_in_words(&self) -> String {
        either(&self.ahead_on)
    }
}

/// How many chips `seat` has more than the other, which is negative when behind.
pub(super) fn lead(state: &Match, seat: Seat) -> i128 {
    i128::from(state.worth(seat)) - i128::from(state.worth(seat.other()))
}

/// A lead in words.
pub(super) fn standing(lead: i128) -> String {
    match lead {
        0 => "Tied".to_owned(),
        1.. => format!("{lead} ahead"),
        _ => format!("{} behind", -lead),
    }
}

/// The most that any bets could gain on `dice`: those that pay best are filled first.
fn most_gain(betting: &Betting, dice: Dice) -> i128 {
    /// Every payout on this is whole.
    const STAKE: u64 = 30;
    let gain = |spot| betting.table().gain(&Layout::from_iter([(spot, STAKE)]), dice);
    let mut winners: Vec<_> = betting.house.spots().filter(|&spot| gain(spot) > 0).collect();
    winners.sort_by_key(|&spot| Reverse(gain(spot)));
    let mut bets = betting.cleared();
    for spot in winners {
        bets.set(spot, betting.fit(spot, u64::MAX, &bets).unwrap_or(0));
    }
    betting.table().gain(&bets, dice)
}

/// The totals for which `holds` is true however the dice make them.
pub(super) fn totals(holds: impl Fn(Dice) -> bool) -> Vec<u8> {
    (2..=12).filter(|&total| Dice::all().filter(|dice| dice.total() == total).all(&holds)).collect()
}

/// As in `4, 9 or 10`.
pub(super) fn either(totals: &[u8]) -> String {
    let words: Vec<_> = totals.iter().map(u8::to_string).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
