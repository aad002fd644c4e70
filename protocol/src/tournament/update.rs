//! How a tournament travels: as changes, and whole in pages.

use serde::{Deserialize, Serialize};

use super::{Entrant, Heading, Pairing, Row, Tournament};
use crate::{
    Invalid,
    limits::{self, PAGE_ROWS},
    value::encoding::bounded::list,
};

/// A tournament's heading, with the entrants and pairings that are new or have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// The heading as it now is.
    pub heading: Heading,
    /// Each with its place in [`Tournament::entrants`], which is taken or is the next.
    #[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")]
    pub entrants: Vec<(u16, Entrant)>,
    /// Each with its place in [`Tournament::pairings`], which is taken or is the next.
    #[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")]
    pub pairings: Vec<(u16, Pairing)>,
    /// Whether another page follows, until which the tournament is not whole.
    pub more: bool,
}

/// What someone at a tournament's table is told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    /// The tournament.
    pub heading: Heading,
    /// The first rows of the ranking, and those of this table's players.
    #[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")]
    pub rows: Vec<Row>,
}

impl Tournament {
    /// Takes in an update, unless it leaves a gap, names nobody or passes a limit.
    pub fn apply(&mut self, update: Update) -> Result<(), Invalid> {
        self.heading = update.heading;
        for (at, entrant) in update.entrants {
            put(&mut self.entrants, at, entrant, limits::TOURNAMENT_PLAYERS)?;
        }
        for (at, pairing) in update.pairings {
            let known = |&player: &u16| self.name(player).is_some();
            if pairing.players.is_empty() || !pairing.players.iter().all(known) {
                return Err(Invalid::new("a pairing names someone who has not entered"));
            }
            put(&mut self.pairings, at, pairing, limits::TOURNAMENT_PAIRINGS)?;
        }
        Ok(())
    }

    /// The updates that tell all of it.
    pub fn whole(&self) -> Vec<Update> {
        self.updates(0..self.entrants.len() as u16, 0..self.pairings.len() as u16)
    }

    /// The updates that tell its heading, and its entrants and pairings at these rising places.
    #[doc(hidden)]
    pub fn updates(
        &self,
        entrants: impl IntoIterator<Item = u16>,
        pairings: impl IntoIterator<Item = u16>,
    ) -> Vec<Update> {
        let (mut entrants, mut pairings) =
            (pick(&self.entrants, entrants), pick(&self.pairings, pairings));
        let mut pages = Vec::new();
        loop {
            let entrant_page: Vec<_> = entrants.drain(..entrants.len().min(PAGE_ROWS)).collect();
            // A pairing must not come before those whom it names.
            let room = if entrants.is_empty() { pairings.len().min(PAGE_ROWS) } else { 0 };
            let pairing_page = pairings.drain(..room).collect();
            let more = !entrants.is_empty() || !pairings.is_empty();
            let heading = self.heading.clone();
            pages.push(Update { heading, entrants: entrant_page, pairings: pairing_page, more });
            if !more {
                return pages;
            }
        }
    }
}

fn pick<T: Clone>(rows: &[T], places: impl IntoIterator<Item = u16>) -> Vec<(u16, T)> {
    places.into_iter().filter_map(|at| Some((at, rows.get(usize::from(at))?.clone()))).collect()
}

fn put<T>(rows: &mut Vec<T>, at: u16, row: T, most: usize) -> Result<(), Invalid> {
    let (at, next) = (usize::from(at), rows.len());
    match rows.get_mut(at) {
        Some(old) => *old = row,
        None if at == next && at < most => rows.push(row),
        None => return Err(Invalid::new("a tournament's list has a gap, or is too long")),
    }
    Ok(())
}
