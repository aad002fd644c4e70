//! The house edge of each bet, solved from the code that pays it.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{LazyLock, OnceLock},
};

use super::{BetKind, Fate, House, Run, Spot, TableState};
use crate::{Dice, Point};

/// A stake on which no payout and no commission is rounded.
const STAKE: u64 = 600;
/// An edge is solved once a pass changes no state's worth by this much.
const NEGLIGIBLE: f64 = 1e-13;

/// The part of a bet that the house keeps on average. It prints as `1.41%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Edge(f64);

impl Edge {
    /// A come or don't come bet that has moved keeps the edge that it was made with.
    pub fn of(spot: Spot, house: House) -> Self {
        // Every redraw asks, and only the field differs between houses.
        static KNOWN: LazyLock<BTreeMap<Spot, OnceLock<Edge>>> =
            LazyLock::new(|| Spot::every().map(|spot| (spot, Default::default())).collect());
        match KNOWN.get(&spot) {
            Some(known) if spot != Spot::Field => *known.get_or_init(|| Self::solve(spot, house)),
            _ => Self::solve(spot, house),
        }
    }

    fn solve(spot: Spot, house: House) -> Self {
        use BetKind::*;
        let come_out = TableState::new(house);
        let point_on = TableState { point: Some(Point::ALL[0]), ..come_out };
        let gain = match spot.kind() {
            Line(_) | EachOf(..) | Fire => average_gain(spot, come_out),
            Moved(side, _) => average_gain(side.come(), point_on),
            Come(_) | Odds(..) | Place(_) | Field | Hard(..) | OneRoll(..) | Buy(_) | Lay(_)
            | Hop(_) => average_gain(spot, point_on),
        };
        Self(if gain.abs() < 1e-9 { 0.0 } else { -gain })
    }

    pub fn fraction(self) -> f64 {
        self.0
    }

    pub fn is_none(self) -> bool {
        self.0 == 0.0
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.is_none() { "0%".to_owned() } else { format!("{:.2}%", 100.0 * self.0) })
    }
}

/// The part of its stake that a bet on `spot` has gained on average once it is decided.
fn average_gain(spot: Spot, table: TableState) -> f64 {
    let states = states_from(spot, table);
    let mut worth = vec![0.0; states.len()];
    // A state can lead back to itself, so this takes a few passes. The later states go first,
    // since the earlier ones are worth what those are.
    loop {
        let mut change = 0.0_f64;
        for (index, NextRoll { gain, leads_to }) in states.iter().enumerate().rev() {
            let new = gain + leads_to.iter().map(|(&to, chance)| chance * worth[to]).sum::<f64>();
            change = change.max((new - worth[index]).abs());
            worth[index] = new;
        }
        if change < NEGLIGIBLE {
            return worth[0];
        }
    }
}

/// What the next roll that matters does to an undecided bet.
#[derive(Default)]
struct NextRoll {
    /// The part of its stake that it gains on average.
    gain: f64,
    /// The chance of each state in which it is left undecided, by that state's index.
    leads_to: BTreeMap<usize, f64>,
}

/// Every state that a bet can come to, starting with this one. Each is rolled for only once.
fn states_from(spot: Spot, table: TableState) -> Vec<NextRoll> {
    let mut found = vec![(spot, table)];
    let mut indices = BTreeMap::from([((spot, table.point, table.run), 0)]);
    let mut states = Vec::new();
    while let Some(&(spot, table)) = found.get(states.len()) {
        let next = |dice| (table.fate(spot, STAKE, dice), as_seen_by(spot, table, dice));
        // A roll that changes nothing only puts off the others.
        let rolls = Vec::from_iter(Dice::all().map(next).filter(|&to| to != (Fate::Stays, table)));
        let (each, mut state) = (1.0 / rolls.len() as f64, NextRoll::default());
        for (fate, after) in rolls {
            let mut stays_on = |spot| {
                let index = *indices.entry((spot, after.point, after.run)).or_insert_with(|| {
                    found.push((spot, after));
                    found.len() - 1
                });
                *state.leads_to.entry(index).or_default() += each;
            };
            match fate {
                Fate::Wins(payout) => state.gain += each * payout as f64 / STAKE as f64,
                Fate::Loses => state.gain -= each,
                Fate::Returned => {}
                Fate::Stays => stays_on(spot),
                Fate::Moves(to) => stays_on(to),
            }
        }
        states.push(state);
    }
    states
}

/// The table after `dice`, without what makes no difference to `spot`, so that few states remain.
fn as_seen_by(spot: Spot, table: TableState, dice: Dice) -> TableState {
    let (after, none) = (table.after(dice), Run::default());
    match spot.kind() {
        BetKind::Line(_) => TableState { run: none, ..after },
        BetKind::EachOf(..) => {
            TableState { run: Run { totals: after.run.totals, ..none }, ..table }
        }
        BetKind::Fire => TableState { run: Run { points: after.run.points, ..none }, ..after },
        // These work whenever a point is on, and the edge is that of a working bet.
        _ => table,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUSE: House = House::basic(500);

    #[test]
    fn every_house_edge_is_the_published_one() {
        let published = [
            ("pass come", 7, 495),
            ("dont-pass dont-come", 3, 220),
            ("place-4 place-10", 1, 15),
            ("place-5 place-9", 1, 25),
            ("place-6 place-8", 1, 66),
            ("field", 1, 18),
            ("hard-4 hard-10 any-craps three eleven", 1, 9),
            ("hard-6 hard-8", 1, 11),
            ("any-seven", 1, 6),
            ("two twelve hop-2-2 hop-5-5", 5, 36),
            ("hop-1-3 hop-3-4 hop-4-6", 1, 9),
            ("buy-4 buy-10 lay-4 lay-10", 1, 60),
            ("buy-5 buy-9 lay-5 lay-9", 1, 50),
            ("buy-6 buy-8 lay-6 lay-8", 1, 44),
        ];
        for (names, kept, of) in published {
            for name in names.split(' ') {
                let edge = Edge::of(name.parse().unwrap(), HOUSE).fraction();
                assert!((edge - f64::from(kept) / f64::from(of)).abs() < 1e-12, "{name}: {edge}");
            }
        }
        assert_eq!(Edge::of(Spot::Pass, HOUSE).to_string(), "1.41%");
        assert_eq!(Edge::of(Spot::Field, House { field_12: 3, ..HOUSE }).to_string(), "2.78%");
    }

    /// The first three are the Wizard of Odds' for Bonus Craps. The Doctrine of Chances, by Ethier,
    /// has the chances of four points and of fewer, which leave that of five or six.
    #[test]
    fn the_bonus_bets_have_their_published_edges() {
        for (spot, edge) in [(Spot::Small, 0.183029), (Spot::Tall, 0.183029), (Spot::All, 0.206087)]
        {
            assert!((Edge::of(spot, HOUSE).fraction() - edge).abs() < 5e-7, "{spot}");
        }
        let fewer = 0.593939393939 + 0.260750492004 + 0.101275355549 + 0.033434212179;
        let four = 0.008798178440;
        let six = chance_of_six_points();
        let edge = fewer - 24.0 * four - 249.0 * (1.0 - fewer - four - six) - 999.0 * six;
        assert!((Edge::of(Spot::Fire, HOUSE).fraction() - edge).abs() < 1e-8, "{edge}");
        assert_eq!(Edge::of(Spot::Fire, HOUSE).to_string(), "20.76%");
    }

    /// By inclusion and exclusion, over the sets of points that the seven-out comes before.
    fn chance_of_six_points() -> f64 {
        let made = [3.0, 4.0, 5.0, 5.0, 4.0, 3.0].map(|ways| ways / 24.0 * ways / (ways + 6.0));
        let out = 1.0 - made.iter().sum::<f64>();
        let term = |set: u32| {
            let any: f64 = (0..6).filter(|n| set >> n & 1 == 1).map(|n| made[n]).sum();
            (-1.0_f64).powi(set.count_ones() as i32) * out / (out + any)
        };
        (0..64).map(term).sum()
    }

    #[test]
    fn odds_are_fair_on_every_number() {
        for odds in Spot::all().filter(|spot| spot.behind().is_some()) {
            for point in Point::ALL {
                let table = TableState { point: Some(point), ..TableState::new(HOUSE) };
                assert!(average_gain(odds, table).abs() < 1e-12, "{odds} with {point} on");
            }
        }
    }
}
