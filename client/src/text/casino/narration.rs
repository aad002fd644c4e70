//! The sentences that tell a casino match. `text::narration` picks these or the classic ones.

use craps_protocol::{
    Dice, Match, MatchEnded, Rules, Seat,
    casino::{BetKind, Bets, Fate, House, Layout, Odds, Spot, TableState, Thrown},
};

use super::spots::{is_bonus, label, list, stretches, verb_ending};
use crate::text::plural::{chips, count, gain};

/// The game, for someone who has never played.
pub(in crate::text) const GAME: [&str; 2] = [
    "Bet against the house, then the dice roll. Start with pass: 7 or 11 wins, 2, 3 or 12 loses, and any other total is the point.",
    "Pass then wins if the point comes again before a 7. Back it with odds, which have no house edge.",
];

pub(in crate::text) fn table_rules(rules: &Rules, solo: bool) -> String {
    let (limit, small_limit) = (rules.house().max, rules.house().small_limit());
    let limits = format!("The limit is {limit} a bet, and {small_limit} on long shots.");
    let limits =
        [limits].into_iter().chain(house_rules(rules.house())).collect::<Vec<_>>().join(" ");
    let start = chips(rules.chips);
    match (solo, rolls(rules)) {
        (true, None) => {
            format!("You start with {start}, and play until they are gone or you stop. {limits}")
        }
        (true, Some(rolls)) => format!("You start with {start}, and bet on {rolls}. {limits}"),
        (false, rolls) => format!(
            "Both bet at once, unseen by the other, and the most chips after {} win. {limits}",
            rolls.unwrap_or_default()
        ),
    }
}

/// A sentence for each rule, other than the limit, in which `house` differs from the basic table.
fn house_rules(house: House) -> impl Iterator<Item = String> {
    let odds = match house.odds {
        Odds::Times(0) => Some("There are no odds.".to_owned()),
        Odds::Times(times) => Some(format!("Odds go up to {times}x.")),
        _ => None,
    };
    let all_bets = "There are buy, lay, hop, small, tall, all and fire bets too.";
    [
        (house.min > 1).then(|| format!("The minimum is {}.", house.min)),
        odds,
        (house.field_12 != 2).then(|| format!("The field pays {}:1 on 12.", house.field_12)),
        house.working.then(|| "Bets work on a come-out too.".to_owned()),
        (house.bets == Bets::All).then(|| all_bets.to_owned()),
    ]
    .into_iter()
    .flatten()
}

/// How long a match is, as in `30 rolls`.
pub(in crate::text) fn rolls(rules: &Rules) -> Option<String> {
    Some(count(rules.game.rolls()?.into(), "roll", "rolls"))
}

/// Which roll comes next, as in `roll 12 of 30`.
pub(crate) fn progress(state: &Match) -> String {
    let next = state.roll_number() + 1;
    match state.rolls_left() {
        None => format!("roll {next}"),
        Some(0) => "bets are closed".to_owned(),
        Some(1) => "last call".to_owned(),
        Some(left) => format!("roll {next} of {}", state.roll_number() + left),
    }
}

/// A roll: the dice, then what they did to the bets of each seat that they touched, then what
/// comes next if that is news.
pub(in crate::text) fn throw(thrown: &Thrown, before: &Match, after: &Match) -> Vec<String> {
    let outcomes = before.seats().zip(&thrown.bets).filter_map(|(seat, bets)| {
        Some(format!("{}: {}.", before.name(seat), outcome(bets, before.table(), thrown.dice)?))
    });
    [dice_call(thrown, before, after)]
        .into_iter()
        .chain(bonus_calls(thrown, before.table()))
        .chain(outcomes)
        .chain(after.seats().filter_map(|seat| under_minimum(before, after, seat)))
        .chain(closing(before, after))
        .chain(after.seats().filter_map(|seat| sent_back(after, seat)))
        .collect()
}

/// The dice, and what they mean for the point.
fn dice_call(thrown: &Thrown, before: &Match, after: &Match) -> String {
    let total = thrown.dice.total();
    let meaning = match (before.point(), thrown.point, total) {
        (None, Some(point), _) => format!(" The point is {point}."),
        (None, None, 7 | 11) => " A natural!".to_owned(),
        (None, None, _) => " Craps!".to_owned(),
        (Some(_), None, 7) if after.phase().shooter() != Some(thrown.seat.other()) => {
            " Seven out!".to_owned()
        }
        (Some(_), None, 7) => {
            format!(" Seven out! The dice pass to {}.", before.name(thrown.seat.other()))
        }
        (Some(_), None, _) => " That's the point!".to_owned(),
        (Some(_), Some(_), _) => String::new(),
    };
    format!("{} rolls {} = {total}.{meaning}", before.name(thrown.seat), thrown.dice)
}

/// A cheer for each bonus bet that the roll pays to anyone.
fn bonus_calls(thrown: &Thrown, table: TableState) -> impl Iterator<Item = String> {
    let is_won = move |&spot: &Spot| {
        is_bonus(spot)
            && thrown.bets.iter().any(|bets| bets.on(spot) > 0)
            && matches!(table.fate(spot, 1, thrown.dice), Fate::Wins(_))
    };
    Spot::every().filter(is_won).map(move |spot| match (spot.kind(), thrown.dice.total()) {
        (BetKind::EachOf(totals, paid), _) => {
            let cheer = match spot {
                Spot::All => "Made them all".to_owned(),
                _ => format!("All {}", label(spot)),
            };
            format!(
                "{cheer}! {} have all come before a 7, and that pays {paid} to 1!",
                stretches(totals)
            )
        }
        (_, 7) => {
            let points = table.run.points_made().count();
            format!("Fire! The shooter made {points} different points!")
        }
        _ => "Fire! The shooter has made all six points!".to_owned(),
    })
}

/// Tells a player whose chips have just fallen below the table's minimum what is left to them.
fn under_minimum(before: &Match, after: &Match, seat: Seat) -> Option<String> {
    let least = after.table().house.min;
    let has_fallen = before.worth(seat) >= least && (1..least).contains(&after.worth(seat));
    (has_fallen && after.rolls_left() != Some(0)).then(|| {
        let name = after.name(seat);
        format!(
            "{name} is under the minimum of {least}, but can still bet long shots such as hard 8."
        )
    })
}

/// What `dice` do to these bets, as in `pass wins 10, field loses 5`, unless they touch none.
fn outcome(bets: &Layout, table: TableState, dice: Dice) -> Option<String> {
    let told = bets.bets().filter_map(|(spot, amount)| {
        let s = verb_ending(spot);
        let name = if let BetKind::Moved(side, number) = spot.kind() {
            format!("{} on {number}", label(side.come()))
        } else {
            label(spot)
        };
        match table.fate(spot, amount, dice) {
            Fate::Stays => None,
            Fate::Wins(payout) if matches!(spot, Spot::Buy(_) | Spot::Lay(_)) => {
                let (paid, staked) = spot.pays(table.point);
                let commission = (amount.saturating_mul(paid) / staked).saturating_sub(payout);
                Some(format!("{name} wins {payout} after {commission} commission"))
            }
            Fate::Wins(payout) => Some(format!("{name} win{s} {payout}")),
            Fate::Loses => Some(format!("{name} lose{s} {amount}")),
            Fate::Returned => Some(format!("{name} get{s} {amount} back")),
            Fate::Moves(_) => Some(format!("{name} moves to {}", dice.total())),
        }
    });
    Some(told.collect::<Vec<_>>().join(", ")).filter(|told| !told.is_empty())
}

fn closing(before: &Match, after: &Match) -> Option<String> {
    after.phase().shooter()?;
    match (before.rolls_left()?, after.rolls_left()?) {
        (2, 1) => Some("Last call: the next roll is the last to bet on.".to_owned()),
        (1, 0) => {
            let mut standing = after.seats().flat_map(|seat| after.standing(seat).bets());
            let rides = standing.any(|(spot, _)| is_bonus(spot));
            let which = if rides { "line, come and bonus" } else { "line and come" };
            Some(format!("Bets are closed. The dice roll on until every {which} bet is decided."))
        }
        _ => None,
    }
}

/// The bets of `seat` that go back because the last call has passed, if there are any.
fn sent_back(state: &Match, seat: Seat) -> Option<String> {
    let kept = state.betting(seat).unchanged();
    let back: Layout =
        state.standing(seat).bets().filter(|&(spot, _)| kept.on(spot) == 0).collect();
    (!back.is_empty()).then(|| format!("{} takes back {}.", state.name(seat), list(&back)))
}

/// How the dice ended a match, unless one player's last chip did.
pub(in crate::text) fn result(state: &Match, end: &MatchEnded) -> String {
    let held = |seat: Seat| end.chips.get(seat.index()).copied().unwrap_or(0);
    let first = held(Seat::ZERO);
    match end.winner {
        Some(seat) => {
            let (name, won, lost) = (state.name(seat), chips(held(seat)), held(seat.other()));
            format!("{name} wins the match, {won} to {lost}!")
        }
        None if state.is_solo() => {
            format!("{} finishes with {}.", state.name(Seat::ZERO), chips(first))
        }
        None if first == 0 => "Both players are out of chips, so the match is a draw.".to_owned(),
        None => format!("The match is a draw, with {} each.", chips(first)),
    }
}

pub(in crate::text) fn tally(state: &Match, seat: Seat) -> String {
    let (hand, worth) = (state.hand(seat), state.worth(seat));
    let change = gain(worth.wrapping_sub(state.rules().chips).cast_signed());
    let won = count(hand.wins, "bet", "bets");
    format!("{}, {change}; {won} won, {} lost", chips(worth), hand.losses)
}

/// Everyone's chips, with those on the table.
pub(in crate::text) fn score(state: &Match) -> String {
    let each = state.seats().map(|seat| format!("{} for {}", state.worth(seat), state.name(seat)));
    format!("Chips: {}", each.collect::<Vec<_>>().join(", "))
}

/// What the next roll means for the pass line.
pub(in crate::text) fn needs(state: &Match) -> String {
    match state.point() {
        Some(point) => format!("the point is {point}"),
        None => "no point is on".to_owned(),
    }
}
