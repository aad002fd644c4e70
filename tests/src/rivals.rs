//! Simple ways to play the casino game, and a match between two players without a server.

use std::sync::Arc;

use anyhow::{Context, Result};
use craps::internal::Bettor;
use craps_protocol::{
    Event, Fact, Match, MatchId, MatchStarted, Name, PerParty, PerSeat, Point, Rules, Seat, Time,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed, Spot},
};

/// Chooses a seat's layout for the next roll.
pub type Rival = fn(&Match, Seat) -> Layout;

pub const FLAT_5: Rival = |state, seat| pass_line(state, seat, 5, 0);
pub const FLAT_50: Rival = |state, seat| pass_line(state, seat, 50, 0);
pub const FULL_ODDS: Rival = |state, seat| pass_line(state, seat, 10, u64::MAX);

/// Waits, and then bets the gap on the field.
pub const LATE_FIELD: Rival = |state, seat| {
    state.betting(seat).repeating(&Layout::from_iter([(Spot::Field, late_gap(state, seat))]))
};

/// As [`LATE_FIELD`], and with a point on it places 5, 6 and 8 so that they close the gap too.
pub const LATE_COVER: Rival = |state, seat| {
    let (betting, mut layout) = (state.betting(seat), Layout::default());
    let gap = late_gap(state, seat);
    layout.set(Spot::Field, gap.min(betting.most(Spot::Field, &layout)));
    let to_win = gap + layout.on(Spot::Field);
    let numbers = Point::ALL.into_iter().filter(|number| [5, 6, 8].contains(&number.total()));
    for spot in numbers.filter(|_| betting.point.is_some()).map(Spot::Place) {
        let (paid, staked) = spot.pays(betting.point);
        layout.set(spot, (to_win.div_ceil(paid) * staked).min(betting.most(spot, &layout)));
    }
    layout
};

/// Works out the computer's bets with `twin`, which has its code, and copies them. Unless it is
/// ahead, it adds the gap on the field.
pub fn mimic(twin: &mut Bettor, state: &Match, seat: Seat) -> Layout {
    let mut layout = twin.bets(state, seat.other());
    let gap = (state.worth(seat.other()) + 1).saturating_sub(state.worth(seat));
    layout.set(Spot::Field, layout.on(Spot::Field) + gap);
    let (betting, mut copy) = (state.betting(seat), state.betting(seat).cleared());
    for (spot, amount) in layout.bets() {
        copy.set(spot, amount.min(betting.most(spot, &copy)).max(copy.on(spot)));
    }
    copy
}

fn pass_line(state: &Match, seat: Seat, line: u64, odds: u64) -> Layout {
    state.betting(seat).repeating(&Layout::from_iter([(Spot::Pass, line), (Spot::PassOdds, odds)]))
}

/// Over the last eight rolls, what `seat` must win to lead. Before them, nothing.
fn late_gap(state: &Match, seat: Seat) -> u64 {
    match state.rolls_left() {
        Some(..=8) => (state.worth(seat.other()) + 1).saturating_sub(state.worth(seat)),
        _ => 0,
    }
}

/// Plays a match with practice dice through the real fold, which refuses bets that are not allowed.
/// Returns the winner.
pub fn play(rules: Rules, mut bets: impl FnMut(&Match, Seat) -> Layout) -> Result<Option<Seat>> {
    let (id, players) = (MatchId::random(&mut rand::rng()), [1, 2].map(Name::player).into());
    let start = Arc::new(MatchStarted::new(id, players, rules, PerParty::new()));
    let at = Time::from_millis(0).context("no such time")?;
    let mut state = Match::begin(&Event { seq: 0, at, fact: Fact::MatchStarted(start) })?;
    loop {
        if let Some(result) = state.result_by_dice() {
            return Ok(result.winner);
        }
        let (mut seals, mut all_salted, salt) = (PerSeat::new(), PerSeat::new(), Salt([0; 32]));
        for seat in state.seats() {
            let closed = state.rolls_left() == Some(0);
            let bets = if closed { state.betting(seat).cleared() } else { bets(&state, seat) };
            seals.push(Seal::of(state.roll_number(), seat, &salt, &bets));
            all_salted.push(SaltedBets { bets, salt });
        }
        state.apply(&Event {
            seq: state.step().seq,
            at,
            fact: Fact::Sealed(Sealed::new(seals)),
        })?;
        let thrown = Box::new(state.throw(all_salted, PerParty::new(), PerParty::new())?);
        state.apply(&Event { seq: state.step().seq, at, fact: Fact::Thrown(thrown) })?;
    }
}
