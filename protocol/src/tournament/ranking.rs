//! Points and ranks, which follow from the pairings alone.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Outcome, Tournament};
use crate::Name;

/// An entrant's place in the ranking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// From 1. Those with equal points and tiebreak share one.
    pub rank: u32,
    /// Their place in [`Tournament::entrants`].
    pub entrant: u16,
    /// Their name.
    pub name: Name,
    /// 2 for each win or bye, and 1 for each draw. The final gives none.
    pub points: u32,
    /// The sum of their opponents' points.
    pub tiebreak: u32,
}

impl Tournament {
    /// Every entrant in *order*: by rank, and then by who entered first.
    pub fn ranking(&self) -> Vec<Row> {
        let counted = self.pairings.iter().filter(|pairing| pairing.round <= self.heading.rounds);
        let mut points = vec![0; self.entrants.len()];
        for pairing in counted.clone() {
            for &player in &pairing.players {
                let gain = match pairing.outcome {
                    Some(Outcome::Drawn) => 1,
                    _ => 2 * u32::from(pairing.winner() == Some(player)),
                };
                points.get_mut(usize::from(player)).into_iter().for_each(|sum| *sum += gain);
            }
        }
        let points_of = |player: u16| points.get(usize::from(player)).copied().unwrap_or(0);
        let mut rows: Vec<_> = (0..)
            .zip(&self.entrants)
            .map(|(entrant, them)| {
                let (name, points) = (them.name.clone(), points_of(entrant));
                Row { rank: 0, entrant, name, points, tiebreak: 0 }
            })
            .collect();
        for pairing in counted.filter(|pairing| pairing.outcome.is_some()) {
            let [one, other] = pairing.players[..] else { continue };
            for (player, opponent) in [(one, other), (other, one)] {
                if let Some(row) = rows.get_mut(usize::from(player)) {
                    row.tiebreak += points_of(opponent);
                }
            }
        }
        rows.sort_by_key(|row| Reverse((row.points, row.tiebreak)));
        let mut rank = 1;
        for equals in rows.chunk_by_mut(|a, b| (a.points, a.tiebreak) == (b.points, b.tiebreak)) {
            equals.iter_mut().for_each(|row| row.rank = rank);
            rank += equals.len() as u32;
        }
        rows
    }
}
