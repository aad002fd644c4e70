//! What the casino screen tells a player who is betting.

use craps_protocol::{
    Match, Seat,
    casino::{Betting, Spot},
};

use crate::{
    bets,
    coach::{Chase, lesson::Step},
    screen::felt::casino::next_roll::AHEAD,
    screen::table::draft::Draft,
    text::casino::spots,
};

/// What the chosen spot does; and its amounts, or else why it takes no bet now.
pub(super) fn lesson(draft: &Draft, state: &Match, seat: Seat) -> (String, Result<String, String>) {
    let (betting, spot) = (state.betting(seat), draft.chosen);
    let (step, most) = (bets::step(&betting, spot), betting.most(spot, draft.bets()));
    let (paid, staked) = spot.pays(betting.point);
    let amounts = match draft.bets().on(spot) {
        0 if most == 0 => "All of your chips are on the table.".to_owned(),
        0 => format!("Enter or a click bets {}, or type an amount up to {most}.", step.min(most)),
        on => {
            let wins = on.saturating_mul(paid) / staked;
            let highest = bets::highest_step(&betting, spot, draft.bets()).max(on);
            format!("Your {on} would win {wins}. + and - change it, up to {highest}.")
        }
    };
    (spots::describe(spot, betting.table()), why_shut(draft, &betting).map_or(Ok(amounts), Err))
}

/// Why the chosen spot takes no chips now.
fn why_shut(draft: &Draft, betting: &Betting) -> Option<String> {
    let allowed = betting.allowed(draft.chosen, draft.bets());
    let refused = betting.with(draft.bets(), draft.chosen, allowed.end().saturating_add(1)).err();
    refused.filter(|_| allowed.start() == allowed.end()).map(spots::refusal)
}

/// What the lesson's `step` still needs. Unless Space `can_roll`, a call is on the line.
pub(super) fn lesson_task(step: &Step, draft: &Draft, can_roll: bool, narrow: bool) -> String {
    match (step.call(draft.bets()), narrow) {
        // A list of bets leaves no room for the verb.
        (Some(call), true) if call.contains(',') => call,
        (Some(call), true) => format!("Type {call}"),
        (Some(call), false) => format!("Type {call} and press Enter."),
        (None, _) if !can_roll => "Now press Enter.".to_owned(),
        (None, true) => "Press Space.".to_owned(),
        (None, false) => "Now press Space to roll the dice.".to_owned(),
    }
}

/// What the last rolls need.
pub(super) fn chase(chase: &Chase, narrow: bool) -> String {
    match narrow {
        true if !chase.is_within_reach => "Out of reach.".to_owned(),
        true if chase.ahead_on.is_empty() => String::new(),
        true => format!("{AHEAD} is ahead."),
        false => chase.sentence(&format!("a {AHEAD} roll")),
    }
}

/// A first bet for a newcomer, a word on odds until they have tried them, or what the dice need.
pub(super) fn hint(draft: &Draft, state: &Match, seat: Seat, narrow: bool) -> String {
    let betting = state.betting(seat);
    let first_bet = !draft.has_bet_before;
    let has_odds = draft.bets().bets().any(|(spot, _)| spot.behind().is_some());
    let is_open = |spot: Spot| *betting.allowed(spot, draft.bets()).end() > 0;
    let offers_odds =
        !draft.has_taken_odds && Spot::all().any(|spot| spot.behind().is_some() && is_open(spot));
    let (long, short) = match betting.point {
        None if first_bet && draft.bets().is_empty() => {
            let chips = bets::step(&betting, Spot::Pass);
            (format!("New to craps? Press p to put {chips} on the pass line."), "Try p: pass.")
        }
        Some(_) if first_bet && draft.bets().is_empty() => {
            ("New to craps? Press c for a come bet.".to_owned(), "Try c: come.")
        }
        _ if offers_odds && !has_odds => {
            ("Press o to back your bet with odds: no house edge.".to_owned(), "Try o: odds.")
        }
        _ if first_bet || offers_odds => {
            ("Add more if you like. Space rolls.".to_owned(), "Space rolls.")
        }
        None if draft.bets().is_empty() && draft.editor.last_roll().is_empty() => {
            ("None yet. Press p for pass.".to_owned(), "Try p: pass.")
        }
        None if draft.bets().is_empty() => {
            ("None yet. Press p for pass, or s for the same again.".to_owned(), "p: pass, s: same.")
        }
        None => ("Come-out: pass wins on 7, 11, loses on 2, 3, 12.".to_owned(), ""),
        Some(point) => (format!("The point is {point}: pass needs it before a 7."), ""),
    };
    if narrow { short.to_owned() } else { long }
}
