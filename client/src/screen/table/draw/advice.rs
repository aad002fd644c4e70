//! What the casino screen tells a player who is betting.

use craps_protocol::{
    Dice, Match, Seat,
    casino::{Betting, FIRE_PAYS, Fate, Spot},
};

use crate::{
    bets,
    coach::{Chase, lesson::Step},
    screen::felt::casino::{bonus, next_roll::AHEAD},
    screen::table::draft::Draft,
    text::casino::spots,
};

/// What the chosen spot does; and its amounts, or else why it takes no bet now.
pub(super) fn lesson(draft: &Draft, state: &Match, seat: Seat) -> (String, Result<String, String>) {
    let (betting, spot) = (state.betting(seat), draft.chosen);
    let (step, most) = (bets::step(&betting, spot), betting.most(spot, draft.bets()));
    let (least, on) = (betting.minimum(spot), draft.bets().on(spot));
    let first = step.min(most);
    let mut amounts = match on {
        0 if most == 0 => "All of your chips are on the table.".to_owned(),
        0 if most < least => format!("The minimum here is {least}, and you have {most} to bet."),
        0 if least > 1 => format!("Enter or a click bets {first}, or type {least} to {most}."),
        0 => format!("Enter or a click bets {first}, or type an amount up to {most}."),
        on => {
            let highest = bets::highest_step(&betting, spot, draft.bets()).max(on);
            let (wins, more) =
                (payout(&betting, spot, on), if spot == Spot::Fire { " or more" } else { "" });
            format!("Your {on} would win {wins}{more}. + and - change it, up to {highest}.")
        }
    };
    if let Spot::Hop(_) = spot {
        amounts += " ← → other hops.";
    }
    let more = match still_needed(&betting, spot) {
        Some(needs) => Ok(needs),
        None => why_shut(draft, &betting).map_or(Ok(amounts), Err),
    };
    (spots::describe(spot, betting.table()), more)
}

/// The least that `amount` on `spot` is paid when it wins.
fn payout(betting: &Betting, spot: Spot, amount: u64) -> u64 {
    let (paid, staked) = spot.pays(betting.point);
    let mut awake = betting.table();
    awake.house.working = true;
    let payouts = Dice::all().filter_map(|dice| match awake.fate(spot, amount, dice) {
        Fate::Wins(payout) => Some(payout),
        _ => None,
    });
    // Some bets cannot win on the next roll. None of those pays a commission.
    payouts.min().unwrap_or(amount.saturating_mul(paid) / staked)
}

/// What the dice must still do for a bonus bet that is riding.
fn still_needed(betting: &Betting, spot: Spot) -> Option<String> {
    let (on, numbers) = (betting.standing.on(spot), bonus::progress(spot, betting.run));
    let missing = numbers.iter().filter(|(_, has_come)| !has_come);
    let missing: Vec<_> = missing.map(|(number, _)| number.to_string()).collect();
    if on == 0 || missing.is_empty() {
        return None;
    }
    if spot != Spot::Fire {
        let wins = payout(betting, spot, on);
        return Some(format!("Your {on} needs {} to win {wins}.", missing.join(", ")));
    }
    let made = numbers.len() - missing.len();
    let (points, paid) = FIRE_PAYS.into_iter().find(|&(points, _)| points > made)?;
    let (more, wins) = (points - made, on.saturating_mul(paid));
    Some(format!("Your {on} needs {more} more of {} made to win {wins}.", missing.join(", ")))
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
        false => chase.sentence(AHEAD),
    }
}

/// A first bet for a newcomer, a word on odds until they have tried them, or what the dice need.
pub(super) fn hint(draft: &Draft, state: &Match, seat: Seat, narrow: bool) -> String {
    let betting = state.betting(seat);
    let first_bet = !draft.has_bet_before;
    let has_odds = draft.bets().bets().any(|(spot, _)| spot.behind().is_some());
    let is_open = |spot: Spot| *betting.allowed(spot, draft.bets()).end() > 0;
    let offers_odds = !draft.has_taken_odds
        && betting.house.spots().any(|spot| spot.behind().is_some() && is_open(spot));
    let sleeps_elsewhere = |spot| matches!(spot, Spot::Place(_) | Spot::Buy(_) | Spot::ComeOdds(_));
    let is_working =
        betting.house.working && draft.bets().bets().any(|(spot, _)| sleeps_elsewhere(spot));
    let offers_bonus = is_open(Spot::Fire) && draft.bets().on(Spot::Fire) == 0;
    let (long, short) = match betting.point {
        _ if draft.bets().is_empty() && betting.worth() < betting.house.min => {
            ("Too few chips for the minimum. Long shots have none.".to_owned(), "Long shots only.")
        }
        None if is_working => {
            ("Come-out: your bets are working, so a 7 takes them.".to_owned(), "Bets are working.")
        }
        None if offers_bonus && !draft.bets().is_empty() => {
            ("New shooter: fire and all tall small are open.".to_owned(), "Bonus is open.")
        }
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
