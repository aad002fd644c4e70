//! What the table shows at one step. The script gets these as JSON, and only puts them in place.

use craps_protocol::{
    Dice, Fact, GameKind, Match, Moment, Outcome, Phase, Seat,
    casino::{Fate, Layout, Spot},
};
use serde::{Serialize, Serializer};

use crate::{
    connection::record_source::pause_before,
    text::{
        casino::narration::progress,
        plural::{chips, gain},
    },
};

#[derive(Clone, Serialize)]
pub(super) struct Frame {
    /// As in `roll 12 of 30`.
    pub label: String,
    /// The milliseconds for which playing stays on it.
    pub pause: u64,
    /// The last roll so far.
    pub dice: Option<[u8; 2]>,
    pub shooter: Option<usize>,
    pub seats: Vec<SeatFrame>,
}

#[derive(Clone, Serialize)]
pub(super) struct SeatFrame {
    /// What decides the match: wins or chips.
    pub score: String,
    pub note: String,
    /// What this step added to the score, with its sign.
    pub change: String,
    pub point: Option<u8>,
    #[serde(serialize_with = "in_one_string")]
    pub stacks: Vec<Stack>,
}

/// A [`cell`], its chips, the odds behind them, and what the roll did to them: 0 for nothing, 1
/// for a win and 2 for a loss.
#[derive(Clone)]
pub(super) struct Stack(pub usize, pub String, pub String, pub u8);

/// As in `0,10,1,50 36,5,2,`. A page holds thousands, and arrays would take twice the room.
fn in_one_string<S: Serializer>(stacks: &[Stack], to: S) -> Result<S::Ok, S::Error> {
    let text = |Stack(cell, amount, odds, fate): &Stack| format!("{cell},{amount},{fate},{odds}");
    to.serialize_str(&stacks.iter().map(text).collect::<Vec<_>>().join(" "))
}

/// The number by which the felt and the frames name a spot.
pub(super) fn cell(spot: Spot) -> usize {
    Spot::every().take_while(|&other| other != spot).count()
}

pub(super) fn dice(fact: &Fact) -> Option<Dice> {
    match fact {
        Fact::Opened(roll) => Some(roll.dice),
        Fact::Rolled(roll) => Some(roll.dice),
        Fact::Thrown(roll) => Some(roll.dice),
        _ => None,
    }
}

impl Frame {
    pub(super) fn of(moment: &Moment, previous: Option<&Self>) -> Self {
        let Moment { event, before, after, .. } = moment;
        let label = match event.fact {
            Fact::MatchStarted(_) => "start".to_owned(),
            Fact::Wagered(_) => "wager".to_owned(),
            Fact::MatchEnded(_) => "result".to_owned(),
            _ => progress(before),
        };
        // The roll that decided a match stays on the table.
        if let Some(previous) = previous.filter(|_| before.phase() == Phase::Decided) {
            return Self { label, shooter: None, ..previous.clone() };
        }
        let rolled = dice(&event.fact).map(|Dice(one, other)| [one.pips(), other.pips()]);
        Self {
            label,
            pause: pause_before(event).as_millis() as u64,
            dice: rolled.or(previous.and_then(|frame| frame.dice)),
            shooter: before.phase().shooter().filter(|_| after.result().is_none()).map(Seat::index),
            seats: after.seats().map(|seat| SeatFrame::of(moment, seat)).collect(),
        }
    }
}

impl SeatFrame {
    fn of(moment: &Moment, seat: Seat) -> Self {
        let Moment { before, after, .. } = moment;
        let (hand, worth) = (after.hand(seat), after.worth(seat));
        let start = after.start().chips.get(seat.index()).copied().unwrap_or(0);
        let change = i128::from(worth) - i128::from(before.worth(seat));
        let (score, change, note) = match after.kind() {
            GameKind::Classic if !after.is_solo() => {
                let won = i128::from(hand.wins - before.hand(seat).wins);
                (hand.wins, won, format!("of {} to win, {}", after.rules().to, chips(worth)))
            }
            GameKind::Classic | GameKind::Casino => {
                (worth, change, format!("chips, {}", gain(worth.wrapping_sub(start).cast_signed())))
            }
        };
        Self {
            score: score.to_string(),
            note,
            change: if change == 0 { String::new() } else { format!("{change:+}") },
            point: hand.point.map(|point| point.total()),
            stacks: stacks(moment, seat),
        }
    }
}

/// The bets that rode on a roll, or else those that stand. Sealed bets are in neither.
fn stacks(Moment { event, before, after, .. }: &Moment, seat: Seat) -> Vec<Stack> {
    let wager = |state: &Match, fate| {
        let stack = |stake| Stack(cell(Spot::Pass), on_chip(stake), String::new(), fate);
        state.hand(seat).stake.map(stack).into_iter().collect()
    };
    match (&event.fact, after.kind()) {
        (Fact::Thrown(roll), _) => {
            let fate = |spot, amount| match before.table().fate(spot, amount, roll.dice) {
                Fate::Wins(_) => 1,
                Fate::Loses => 2,
                Fate::Stays | Fate::Returned | Fate::Moves(_) => 0,
            };
            roll.bets.get(seat.index()).map(|bets| laid_out(bets, fate)).unwrap_or_default()
        }
        (Fact::Rolled(roll), _) if roll.seat == seat && roll.outcome.decides() => {
            wager(before, if roll.outcome == Outcome::Win { 1 } else { 2 })
        }
        (_, GameKind::Classic) => wager(after, 0),
        (_, GameKind::Casino) => laid_out(after.standing(seat), |_, _| 0),
    }
}

fn laid_out(bets: &Layout, fate: impl Fn(Spot, u64) -> u8) -> Vec<Stack> {
    let stacks = bets.bets().filter(|(spot, _)| spot.behind().is_none()).map(|(spot, amount)| {
        let odds = spot.odds().map(|odds| bets.on(odds)).filter(|&odds| odds > 0);
        Stack(
            cell(spot),
            on_chip(amount),
            odds.map(on_chip).unwrap_or_default(),
            fate(spot, amount),
        )
    });
    stacks.collect()
}

/// An amount in the four characters that fit on a chip. The list of rolls has it in full.
pub(super) fn on_chip(amount: u64) -> String {
    let thousands = amount.checked_ilog10().unwrap_or(0) / 3;
    let unit = 1000_u64.pow(thousands);
    let letter = ["", "k", "M", "B", "T", "P", "E"][thousands as usize];
    match (amount / unit, amount % unit * 10 / unit) {
        (whole @ ..10, tenths @ 1..) => format!("{whole}.{tenths}{letter}"),
        (whole, _) => format!("{whole}{letter}"),
    }
}
