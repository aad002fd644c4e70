//! The tournaments that a lobby has told us of.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use craps_protocol::{
    Name, TableId, TournamentId, limits,
    tournament::{Tournament, Update, Wait},
};

use crate::{connection::tournaments::impossible, failure::Failure};

/// Those that have ended are forgotten, oldest first, to stay within this.
const KEPT: usize = 2 * limits::TOURNAMENTS;

#[derive(Default)]
pub struct Tournaments {
    whole: BTreeMap<TournamentId, Known>,
    /// The one whose pages are coming.
    partial: Option<Tournament>,
}

struct Known {
    tournament: Tournament,
    told_at: Duration,
}

/// Whether `name` organises it, or has entered and is not out.
pub(crate) fn is_in(tournament: &Tournament, name: &Name) -> bool {
    organises(tournament, name) || tournament.has_player(name)
}

pub(crate) fn organises(tournament: &Tournament, name: &Name) -> bool {
    tournament.heading.organiser.key() == name.key()
}

impl Tournaments {
    pub fn get(&self, id: TournamentId) -> Option<&Tournament> {
        self.whole.get(&id).map(|known| &known.tournament)
    }

    /// Newest first.
    pub fn all(&self) -> Vec<&Tournament> {
        let mut all: Vec<_> = self.whole.values().map(|known| &known.tournament).collect();
        all.sort_by_key(|one| Reverse(one.heading.at));
        all
    }

    /// Those that have not ended, newest first.
    pub fn going(&self) -> impl Iterator<Item = &Tournament> + Clone {
        self.all().into_iter().filter(|one| !one.heading.state.has_ended())
    }

    /// The one that has not ended and that `name` plays in, or else organises.
    pub fn mine(&self, name: &Name) -> Option<&Tournament> {
        let played = self.going().find(|one| one.has_player(name));
        played.or_else(|| self.going().find(|one| organises(one, name)))
    }

    /// The one with a match of its latest round at `table`.
    pub fn at_table(&self, table: TableId) -> Option<&Tournament> {
        self.going().find(|one| one.latest_pairings().any(|pairing| pairing.table == Some(table)))
    }

    /// Whether the latest round of a tournament that is going has given `name` a table.
    pub(super) fn is_moving(&self, name: &Name) -> bool {
        self.going().any(|one| {
            let at_tables = one.latest_pairings().filter(|pairing| pairing.table.is_some());
            at_tables.flat_map(|pairing| &pairing.players).any(|&at| one.name(at) == Some(name))
        })
    }

    /// What is left at `now` of the pause before its next round.
    pub(super) fn pause_left(&self, id: TournamentId, now: Duration) -> Option<Duration> {
        let Known { tournament, told_at } = self.whole.get(&id)?;
        let Wait::Pause(millis) = tournament.heading.wait? else { return None };
        Some((*told_at + Duration::from_millis(millis.into())).saturating_sub(now))
    }

    pub(super) fn lose_link(&mut self) {
        self.partial = None;
    }

    /// Returns the tournament's id once it is whole again.
    pub(crate) fn apply(
        &mut self,
        update: Update,
        now: Duration,
    ) -> Result<Option<TournamentId>, Failure> {
        let (id, more) = (update.heading.id, update.more);
        let known = match self.partial.take() {
            Some(partial) if partial.heading.id != id => {
                return Err(impossible("another began before its last page"));
            }
            // Frontends go on seeing it as it was until the last page.
            None if more => self.get(id).cloned(),
            None => self.whole.remove(&id).map(|known| known.tournament),
            partial => partial,
        };
        let mut tournament = known.unwrap_or_else(|| Tournament::new(update.heading.clone()));
        tournament.apply(update).map_err(impossible)?;
        if more {
            self.partial = Some(tournament);
            return Ok(None);
        }
        if !self.whole.contains_key(&id) && self.whole.len() >= KEPT {
            let oldest = self.all().into_iter().rfind(|one| one.heading.state.has_ended());
            let oldest = oldest.ok_or_else(|| impossible("there are more than a server holds"))?;
            let oldest = oldest.heading.id;
            self.whole.remove(&oldest);
        }
        self.whole.insert(id, Known { tournament, told_at: now });
        Ok(Some(id))
    }
}
