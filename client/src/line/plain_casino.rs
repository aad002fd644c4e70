//! Line mode: what only the casino game prints.

use craps_protocol::{
    Match, Point, Seat,
    casino::{Edge, House, Layout, Spot, TableState},
};

use crate::{
    bets::paid_in_full,
    table_client::TableView,
    text::{
        casino::{narration::progress, spots},
        narration,
        plural::chips,
    },
};

pub(super) fn question(state: &Match, seat: Seat, bets: &Layout) -> String {
    let betting = state.betting(seat);
    let in_full = |spot, wanted| paid_in_full(&betting, spot, bets, wanted);
    let example = match state.point() {
        _ if bets.on(Spot::DontPass) > 0 => None,
        None if bets.on(Spot::Pass) == 0 => in_full(Spot::Pass, 10).map(|n| format!("pass {n}")),
        Some(_) if bets.on(Spot::PassOdds) == 0 => in_full(Spot::PassOdds, u64::MAX).map(|chips| {
            let is_most = chips == betting.most(Spot::PassOdds, bets);
            if is_most { "odds max".to_owned() } else { format!("odds {chips}") }
        }),
        _ => None,
    };
    let example = example.map(|call| format!("Try {call}; ")).unwrap_or_default();
    let (name, needs) = (state.name(seat), narration::needs(state, seat));
    format!(
        "{name}, your bets? ({}, {needs}) {} {example}Enter rolls.",
        progress(state),
        holding(state, seat, bets)
    )
}

/// A player's own bets, and the chips that those leave in hand.
pub(super) fn holding(state: &Match, seat: Seat, bets: &Layout) -> String {
    let in_hand = chips(state.worth(seat).saturating_sub(bets.total()));
    format!("You have {}, and {in_hand} in hand.", spots::list(bets))
}

/// The answer to `status` while a match goes on. Only `own` bets are shown before the roll.
pub(super) fn status(view: &TableView, state: &Match, own: Option<(Seat, &Layout)>) -> Vec<String> {
    let seats = state.seats().zip(narration::tallies(state)).map(|(seat, tally)| {
        let bets = match own {
            Some((ours, bets)) if ours == seat => holding(state, seat, bets),
            _ => format!("After the last roll: {}.", spots::list(state.standing(seat))),
        };
        format!("{tally} {bets}{}", if view.is_ready(seat) { " Ready." } else { "" })
    });
    let shooter = view.shooter().map(|seat| {
        let needs = narration::needs(state, seat);
        format!("{} has the dice: {}, {needs}.", state.name(seat), progress(state))
    });
    seats.chain(shooter).collect()
}

/// What to say when `seat` is the first to seal.
pub(super) fn ready(view: &TableView, seat: Seat) -> Option<String> {
    let state = view.state.as_ref().filter(|state| state.rolls_left() != Some(0))?;
    Some(match view.seat() == Some(seat) {
        true => format!("Your bets are sealed. Waiting for {}.", state.name(seat.other())),
        false => format!("{} is ready.", state.name(seat)),
    })
}

/// The answer to `help bets`.
pub(super) fn table_of_bets(house: House) -> Vec<String> {
    let row = |spot: Spot| {
        let (label, edge) = (spots::label(spot), Edge::of(spot, house));
        // A place bet works only while a point is on, whichever it is.
        let mut table = TableState::new(house);
        table.point = spot.terms().stays_up.then_some(Point::ALL[0]);
        let (pays, wins) = (spots::pays(spot, table), spots::wins(spot, table));
        match spot {
            Spot::Field => format!("{label:11}{edge:>7}  1:1   {wins}; double on 2, 12"),
            _ => format!("{label:11}{edge:>7}  {pays:6}{wins}"),
        }
    };
    let rows = house.spots().filter(|spot| spot.terms().direct).map(row);
    let notes = [
        "Pass and don't pass are bet while no point is on; come and don't come while one is.",
        "Once such a bet has its number, odds go behind it, with no house edge: odds 20, come odds 9 20.",
        "On 4 or 10, 5 or 9, and 6 or 8, odds pay 2:1, 3:2 and 6:5, up to 3, 4 and 5 times the bet.",
        "Behind a don't bet they pay 1:2, 2:3 and 5:6, up to 6 times the bet.",
        "Place bets stay up when they win, and rest while no point is on. Payouts are rounded down.",
    ];
    let heading = format!("{:11}{:>7}  {:6}When", "Bet", "Edge", "Pays");
    [heading].into_iter().chain(rows).chain(notes.map(String::from)).collect()
}
