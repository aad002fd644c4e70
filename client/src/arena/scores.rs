//! Counts who beat whom, and says how sure each score is.

use craps_protocol::Seat;

use super::{bot::Forfeit, referee::Played};

/// The standard errors on either side of a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
}

impl Tally {
    pub(super) fn played(self) -> u64 {
        self.won + self.lost + self.drawn
    }

    /// The share of the matches, with a draw as half.
    pub(super) fn score(self) -> f64 {
        (self.won as f64 + self.drawn as f64 / 2.0) / self.played().max(1) as f64
    }

    /// The longer side of Wilson's interval, which holds for few matches and for a clean sweep too.
    pub(super) fn margin(self) -> f64 {
        let (n, score) = (self.played() as f64, self.score());
        if self.played() == 0 {
            return 1.0;
        }
        let variance = (score * (1.0 - score) - self.drawn as f64 / n / 4.0).max(0.0);
        let shift = Z * Z * (0.5 - score).abs();
        (shift + Z * (n * variance + Z * Z / 4.0).sqrt()) / (n + Z * Z)
    }

    /// Whether the intervals do not touch. A closer test would need the scores to be independent,
    /// but what one entrant wins from the other counts in both.
    pub(super) fn is_apart_from(self, other: Self) -> bool {
        (self.score() - other.score()).abs() > self.margin() + other.margin()
    }
}

#[derive(Clone)]
pub(super) struct Score {
    pub total: Tally,
    /// By the other entrant's place in the contest.
    pub against: Vec<Tally>,
    pub forfeits: u64,
    pub first_forfeit: Option<Forfeit>,
}

pub(super) struct Scores(pub Vec<Score>);

impl Scores {
    pub(super) fn new(entrants: usize) -> Self {
        let (total, against) = (Tally::default(), vec![Tally::default(); entrants]);
        Self(vec![Score { total, against, forfeits: 0, first_forfeit: None }; entrants])
    }

    /// `seats` says which entrant sat in each.
    pub(super) fn add(&mut self, seats: [usize; 2], played: Played) {
        for (seat, forfeit) in Seat::BOTH.into_iter().zip(played.forfeits) {
            let score = &mut self.0[seats[seat.index()]];
            for tally in [&mut score.total, &mut score.against[seats[seat.other().index()]]] {
                match played.winner {
                    _ if played.is_draw => tally.drawn += 1,
                    Some(winner) if winner == seat => tally.won += 1,
                    _ => tally.lost += 1,
                }
            }
            score.forfeits += u64::from(forfeit.is_some());
            score.first_forfeit = score.first_forfeit.take().or(forfeit);
        }
    }

    pub(super) fn matches(&self) -> u64 {
        self.0.iter().map(|score| score.total.played()).sum::<u64>() / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_true_score_95_times_in_100() {
        for n in [5_u64, 20, 100, 1000] {
            for chance in [0.02_f64, 0.2, 0.5, 0.9] {
                // The binomial chance of each number of wins, as a logarithm.
                let (mut log, mut covered) = (n as f64 * (1.0 - chance).ln(), 0.0);
                for won in 0..=n {
                    let tally = Tally { won, lost: n - won, drawn: 0 };
                    if (tally.score() - chance).abs() <= tally.margin() {
                        covered += log.exp();
                    }
                    log += ((n - won) as f64 / (won + 1) as f64 * chance / (1.0 - chance)).ln();
                }
                // Wins are whole numbers, so it cannot be exact.
                assert!(covered > 0.93, "{covered} for {n} matches at {chance}");
            }
        }
    }

    #[test]
    fn a_lead_is_told_apart_only_once_there_are_enough_matches() {
        let is_apart = |won, lost| {
            Tally { won, lost, drawn: 0 }.is_apart_from(Tally { won: lost, lost: won, drawn: 0 })
        };
        assert_eq!([is_apart(3, 0), is_apart(55, 45), is_apart(550, 450)], [false, false, true]);
    }
}
