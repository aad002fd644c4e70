//! What a frontend remembers of tournaments from one stay in the lobby to the next.

use std::collections::{BTreeMap, BTreeSet};

use craps_protocol::{
    GameKind, TableId, TournamentId,
    tournament::{Heading, Out, Pairing, Tournament},
};

use super::{LobbyView, tournaments::is_in};
use crate::text::lists::is_among;

/// What the user has been told of tournaments.
#[derive(Default)]
pub(crate) struct ToldTournaments {
    headings: BTreeMap<TournamentId, Heading>,
    removed_from: BTreeSet<TournamentId>,
}

impl ToldTournaments {
    /// The tournaments whose heading has changed since, oldest first, each with the heading that it
    /// had. They then count as told. One that had ended before we heard of it is no news, and nor
    /// is one whose organiser is muted, unless we are in it.
    pub(crate) fn changes<'a>(
        &mut self,
        view: &'a LobbyView,
    ) -> Vec<(Option<Heading>, &'a Tournament)> {
        if view.is_live() {
            self.headings.retain(|id, _| view.tournaments.get(*id).is_some());
        }
        let changes = view.tournaments.all().into_iter().rev().filter_map(|now| {
            let before = self.headings.get(&now.heading.id);
            let is_news =
                before.map_or(!now.heading.state.has_ended(), |before| *before != now.heading);
            let before = is_news.then(|| self.note(now))?;
            let hidden = is_among(&now.heading.organiser, &view.muted) && !is_in(now, &view.name);
            (!hidden).then_some((before, now))
        });
        changes.collect()
    }

    /// The tournaments whose organiser has removed the user since, which changes no heading.
    pub(crate) fn removals<'a>(&mut self, view: &'a LobbyView) -> Vec<&'a Tournament> {
        self.removed_from.retain(|id| self.headings.contains_key(id));
        let has_removed_us = |one: &&Tournament| {
            let mut removed = one.entrants.iter().filter(|them| them.out == Some(Out::Removed));
            removed.any(|them| them.name.key() == view.name.key())
        };
        let all = view.tournaments.going().filter(has_removed_us);
        all.filter(|one| self.removed_from.insert(one.heading.id)).collect()
    }

    /// Counts `tournament` as told, and returns the heading that it had.
    pub(crate) fn note(&mut self, tournament: &Tournament) -> Option<Heading> {
        self.headings.insert(tournament.heading.id, tournament.heading.clone())
    }
}

/// Picks a match to show someone who has none to play.
#[derive(Default)]
pub(crate) struct Sidelines {
    /// The table that they last went to watch.
    watched: Option<TableId>,
    /// The round in which they have left a match that was still going.
    declined: Option<(TournamentId, u32)>,
}

impl Sidelines {
    /// Notes a table that the user goes to watch, by their own choice or ours.
    pub(crate) fn note(&mut self, table: TableId) {
        self.watched = Some(table);
    }

    /// The closest match of the user's tournament, if they are to be taken there now.
    pub(crate) fn next(&mut self, view: &LobbyView) -> Option<TableId> {
        let mine = view.tournaments.mine(&view.name).filter(|_| view.is_live())?;
        let round = Some((mine.heading.id, mine.heading.round));
        let watched = self.watched.take();
        if watched.is_some() && in_play(mine).any(|pairing| pairing.table == watched) {
            self.declined = round;
        }
        if self.declined == round || view.paired_at().is_some() {
            return None;
        }
        closest_match(mine, view)
    }
}

pub(super) fn in_play(tournament: &Tournament) -> impl Iterator<Item = &Pairing> {
    tournament.latest_pairings().filter(|pairing| pairing.outcome.is_none())
}

/// The table of the match that is still going with the smallest gap. Of equals, it is that of the
/// players who are first in order. A table where someone has yet to come is not shown.
pub(crate) fn closest_match(tournament: &Tournament, view: &LobbyView) -> Option<TableId> {
    let started = in_play(tournament).filter(|pairing| pairing.match_id.is_some());
    let gap = |table: &TableId| {
        let row = view.tables.get(table)?;
        let score = match row.game.kind() {
            GameKind::Classic => &row.wins,
            GameKind::Casino => &row.chips,
        };
        Some(score.first()?.abs_diff(*score.get(1)?))
    };
    // A match that the list has yet to score has only just begun.
    started.filter_map(|pairing| pairing.table).min_by_key(|table| gap(table).unwrap_or(0))
}
