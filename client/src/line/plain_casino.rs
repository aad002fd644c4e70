//! Line mode: what only the casino game prints.

use craps_protocol::{
    Match, Point, Seat,
    casino::{Bets, Edge, House, Layout, Odds, Spot, TableState},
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
        _ if bets.is_empty() && betting.worth() < betting.house.min => Some(format!(
            "hard 8 1, as long shots need not meet the minimum of {}",
            betting.house.min
        )),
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
    let bonuses = bets.bets().filter_map(|(spot, _)| spots::progress(spot, state.table()));
    let bonuses = match bonuses.collect::<Vec<_>>().join("; ") {
        none if none.is_empty() => none,
        each => format!(" Your {each}."),
    };
    format!("You have {}, and {in_hand} in hand.{bonuses}", spots::list(bets))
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
        let (label, pays, wins) = match spot {
            Spot::Field if house.field_12 == 2 => {
                (label, "1:1", format!("{wins}; double on 2, 12"))
            }
            Spot::Field => (label, "1:1", format!("{wins}; double on 2, triple on 12")),
            Spot::Buy(_) | Spot::Lay(_) => (
                label,
                pays.split(' ').next().unwrap_or_default(),
                format!("{wins}; less commission"),
            ),
            Spot::Fire => (
                label,
                "24:1",
                "wins if a shooter makes 4 different points; 249:1 for 5, 999:1 for 6".into(),
            ),
            _ => (label, &*pays, wins),
        };
        format!("{label:11}{edge:>7}  {pays:6}{wins}")
    };
    // One hop of two different dice and one of a double stand for all 17.
    let is_shown = |spot: &Spot| match spot {
        Spot::Hop(dice) => matches!(dice.pips(), (4, 4 | 5)),
        _ => spot.terms().direct,
    };
    let heading = format!("{:11}{:>7}  {:6}When", "Bet", "Edge", "Pays");
    let rows = house.spots().filter(is_shown).map(row);
    [heading].into_iter().chain(rows).chain(notes(house)).collect()
}

/// The rules of `house` that its table of bets does not show.
fn notes(house: House) -> Vec<String> {
    let mut notes = vec![
        "Pass and don't pass are bet while no point is on; come and don't come while one is."
            .into(),
    ];
    let odds = |taken: &str, laid: &str| {
        [
            "Once such a bet has its number, odds go behind it, with no house edge: odds 20, come odds 9 20.".to_owned(),
            format!("On 4 or 10, 5 or 9, and 6 or 8, odds pay 2:1, 3:2 and 6:5, up to {taken} the bet."),
            format!("Behind a don't bet they pay 1:2, 2:3 and 5:6, up to {laid} the bet."),
        ]
    };
    match house.odds {
        Odds::Times(0) => notes.push("This table takes no odds.".into()),
        Odds::Times(times) => {
            notes.extend(odds(&format!("{times}x"), &format!("what wins {times}x")))
        }
        _ => notes.extend(odds("3, 4 and 5 times", "6 times")),
    }
    let resting =
        if house.working { "work on a come-out too" } else { "rest while no point is on" };
    notes.push(format!(
        "Place bets stay up when they win, and {resting}. Payouts are rounded down."
    ));
    if house.bets == Bets::All {
        notes.extend(
            [
                "Buy bets do the same. Lay bets stay up too, always work, and may be twice the limit.",
                "Commission comes out of a win, and is at least 1: 5% of a buy bet, or of what a lay bet wins.",
                "Any two dice can be hopped, as in hop 5-4 2 or hopping sevens 3.",
                "Small, tall and all are bet before the first roll or just after a 7, and fire before a shooter's first roll.",
                "Those four are then fixed, and ride until they are decided, even past the last call.",
            ]
            .map(String::from),
        );
    }
    if house.min > 1 {
        notes.push(format!("The minimum is {} on every bet but odds and long shots.", house.min));
    }
    notes
}
