//! Who meets whom in a round.
//!
//! A round has as few repeated opponents as is possible. If it can do without any, its widest gap in
//! points is also as narrow as is possible. Beyond that, no two tables could swap players for the better.

mod matching;

use craps_protocol::{
    PerSeat,
    tournament::{Row, Tournament},
};
use matching::Matching;

/// Pairs the entrants who are `present`. The leaders' table comes first, and a bye last.
pub fn pair_round(tournament: &Tournament, present: &[u16]) -> Vec<PerSeat<u16>> {
    let mut rows = tournament.ranking();
    rows.retain(|row| present.contains(&row.entrant));
    let bye = (rows.len() % 2 == 1).then(|| take_bye(tournament, &mut rows)).flatten();
    let field = Field::new(tournament, &rows);
    let mut pairs = field.with_fewest_repeats();
    while field.swap_for_the_better(&mut pairs) {}
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    let tables = pairs.into_iter().map(|pair| pair.map(|player| rows[player].entrant).into());
    tables.chain(bye.map(|entrant| PerSeat::from_iter([entrant]))).collect()
}

/// Takes out the last in order of those with the fewest byes.
fn take_bye(tournament: &Tournament, rows: &mut Vec<Row>) -> Option<u16> {
    let byes: Vec<_> = tournament.pairings.iter().filter(|it| it.players.len() == 1).collect();
    let byes_of = |row: &Row| byes.iter().filter(|bye| bye.players.contains(&row.entrant)).count();
    let (at, _) = rows.iter().enumerate().rev().min_by_key(|(_, row)| byes_of(row))?;
    Some(rows.remove(at).entrant)
}

/// An even number of players, who are numbered in order.
struct Field {
    points: Vec<u32>,
    /// How often each has met each.
    meetings: Vec<Vec<u32>>,
}

/// What speaks against two tables, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    repeats: u32,
    earlier_meetings: u32,
    wider_gap: u32,
    narrower_gap: u32,
    distance_in_order: usize,
}

impl Field {
    fn new(tournament: &Tournament, rows: &[Row]) -> Self {
        let mut numbers = vec![None; tournament.entrants.len()];
        for (number, row) in rows.iter().enumerate() {
            numbers[usize::from(row.entrant)] = Some(number);
        }
        let number = |entrant: u16| *numbers.get(usize::from(entrant))?;
        let mut meetings = vec![vec![0; rows.len()]; rows.len()];
        for pairing in &tournament.pairings {
            let [one, other] = pairing.players[..] else { continue };
            if let (Some(one), Some(other)) = (number(one), number(other)) {
                meetings[one][other] += 1;
                meetings[other][one] += 1;
            }
        }
        Self { points: rows.iter().map(|row| row.points).collect(), meetings }
    }

    fn gap(&self, one: usize, other: usize) -> u32 {
        self.points[one].abs_diff(self.points[other])
    }

    /// Pairs as many strangers as can be, allowing a wider gap only while some are left over.
    fn with_fewest_repeats(&self) -> Vec<[usize; 2]> {
        let mut matching = Matching::new(self.points.len());
        for widest in 0..=self.points.first().copied().unwrap_or(0) {
            matching.maximise(|a, b| self.gap(a, b) <= widest && self.meetings[a][b] == 0);
        }
        matching.maximise(|_, _| true);
        matching.pairs()
    }

    /// Lets every two tables swap players if that costs less, and returns whether any did.
    fn swap_for_the_better(&self, pairs: &mut [[usize; 2]]) -> bool {
        let mut swapped = false;
        for second in 1..pairs.len() {
            for first in 0..second {
                let ([a, b], [c, d]) = (pairs[first], pairs[second]);
                let mut least = self.cost([a, b], [c, d]);
                for (one, other) in [([a, c], [b, d]), ([a, d], [b, c])] {
                    let cost = self.cost(one, other);
                    if cost < least {
                        (pairs[first], pairs[second], least, swapped) = (one, other, cost, true);
                    }
                }
            }
        }
        swapped
    }

    fn cost(&self, [a, b]: [usize; 2], [c, d]: [usize; 2]) -> Cost {
        let (met, gaps) =
            ([self.meetings[a][b], self.meetings[c][d]], [self.gap(a, b), self.gap(c, d)]);
        Cost {
            repeats: met[0].min(1) + met[1].min(1),
            earlier_meetings: met[0] + met[1],
            wider_gap: gaps[0].max(gaps[1]),
            narrower_gap: gaps[0].min(gaps[1]),
            distance_in_order: a.abs_diff(b) + c.abs_diff(d),
        }
    }
}
