//! What the bold opponent would bet in someone's seat, and why.

use craps_protocol::{
    Dice, Match, Phase, Seat,
    casino::{Layout, Spot},
};

use super::chase::{either, lead, standing, totals};
use crate::{
    computer::Bettor,
    text::{casino::spots, plural::count},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hint {
    pub bets: Layout,
    /// The call that leads to them, unless they are made already.
    pub call: Option<String>,
    pub reason: String,
}

impl Hint {
    /// `made` are the bets of `seat` so far. Nothing unless two players are to bet.
    pub(crate) fn of(bold: &Bettor, state: &Match, seat: Seat, made: &Layout) -> Option<Self> {
        Self::knowing(bold, bold.foreseen(state, seat), state, seat, made)
    }

    /// The same, where the rival's next bets may be `foreseen`.
    pub(super) fn knowing(
        bold: &Bettor,
        foreseen: Option<Layout>,
        state: &Match,
        seat: Seat,
        made: &Layout,
    ) -> Option<Self> {
        let is_foreseen = foreseen.is_some();
        let is_open = matches!(state.phase(), Phase::Wager(_)) && !state.is_solo();
        let left = state.rolls_left().filter(|&left| is_open && left > 0)?;
        let (bets, rivals) = bold.best_and_expected(state, seat, foreseen);
        let lead = lead(state, seat);
        let gains = |bets: &Layout, dice| state.table().gain(bets, dice);
        let ahead = totals(|dice| lead + gains(&bets, dice) > gains(&rivals, dice));
        let (left, other) = (count(left, "roll", "rolls"), state.name(seat.other()));
        let guess =
            if is_foreseen { String::new() } else { format!(", if {other} bets as before") };
        let wins = |total| Dice::all().any(|dice| dice.total() == total && gains(&bets, dice) > 0);
        let takes = match ahead.iter().copied().any(wins) {
            true => format!("takes the lead{guess}"),
            false => format!("takes the lead by costing {other} more{guess}"),
        };
        let rides = |bets: &Layout| bets.bets().any(|(spot, _)| spots::is_bonus(spot));
        let why = match ahead.len() {
            _ if bets.is_empty() && state.worth(seat) < state.table().house.min => {
                "wait, since your chips are under the minimum for all but long shots".to_owned()
            }
            // The lead as it stands is then not what the bets are chosen for.
            _ if rides(&rivals) || rides(&bets) => {
                format!("allow for what the bonus bets may still pay{guess}")
            }
            11 if lead > 0 => format!("bet so that no roll loses the lead{guess}"),
            _ if lead > 0 => {
                format!("stay close to {other}'s bets, to keep the lead on most rolls")
            }
            0 if bets == rivals => {
                format!("bet as {other} does, since other bets cost more than they gain")
            }
            0 => format!(
                "bet differently from {other}, since equal bets never close a gap. One roll is not enough"
            ),
            _ if bets == *state.standing(seat) => {
                format!("add nothing, since {} {takes}", either(&ahead))
            }
            _ => format!("bet so that {} {takes}", either(&ahead)),
        };
        let risk = match -Dice::all().map(|dice| gains(&bets, dice)).min()? {
            ..=0 => String::new(),
            loss if loss == state.worth(seat).into() => {
                " The worst roll costs every chip.".to_owned()
            }
            loss => format!(" The worst roll costs {loss}."),
        };
        let reason = format!("{} with {left} left: {why}.{risk}", standing(lead));
        Some(Self { call: call_between(made, &bets), bets, reason })
    }
}

/// The calls that turn `from` into `to`, if they differ.
pub(super) fn call_between(from: &Layout, to: &Layout) -> Option<String> {
    let mut changed: Vec<_> = Spot::every().filter(|&spot| from.on(spot) != to.on(spot)).collect();
    // Chips that come down may be needed for those that go up.
    changed.sort_by_key(|&spot| to.on(spot) > from.on(spot));
    let name = |spot| match spot {
        Spot::PassOdds if from.on(Spot::DontPass) == 0 => "odds".to_owned(),
        _ => spots::label(spot),
    };
    let calls = changed.iter().map(|&spot| format!("{} {}", name(spot), to.on(spot)));
    (!changed.is_empty()).then(|| calls.collect::<Vec<_>>().join(", "))
}
