//! Answers the requests for lists: of the open tables, and of what the store holds.

use std::ops::Bound;

use craps_protocol::{
    Code, ListedTable, Refusal, Reply, Request, Step, TableId, limits::PAGE_ROWS,
};

use super::{Delivery, MatchQuery, Peer, Tables};

impl Tables {
    /// The list of protocol version 1.
    pub(super) fn list_classic_tables(&mut self, peer: Peer, after: Option<TableId>) {
        let classic = self.rows_after(after).filter(|row| !row.game.is_casino());
        let rows = classic.take(PAGE_ROWS).map(Into::into).collect();
        self.outbox.tell(peer, Delivery::of(&Reply::Tables(rows)));
    }

    pub(super) fn list_tables(&mut self, peer: Peer, after: Option<TableId>) {
        let rows = self.rows_after(after).take(PAGE_ROWS).collect();
        self.outbox.tell(peer, Delivery::of(&Reply::TableList(rows)));
    }

    /// The public tables, in the order of their ids.
    pub(super) fn rows_after(&self, after: Option<TableId>) -> impl Iterator<Item = ListedTable> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        self.open
            .range(later)
            .filter(|(id, _)| !id.is_private())
            .map(|(_, table)| table.row(&self.rules))
    }

    /// Reading history needs no commit, so it does not wait behind one.
    pub(super) fn look_up(&mut self, peer: Peer, request: Request) -> Result<(), Refusal> {
        let list = |query| Delivery::Matches(Box::new(query));
        let stored = match request {
            Request::Matches { player, before } => {
                list(MatchQuery { player, versus: None, before, both_games: false })
            }
            Request::ListMatches { player, versus, before } => {
                list(MatchQuery { player, versus, before, both_games: true })
            }
            Request::Standings { filter, skip } => Delivery::Standings(Box::new((filter, skip))),
            Request::FindMatch(start) => Delivery::FindMatch(start.into()),
            Request::Fetch(match_id) => Delivery::Fetch(Box::new(Step { match_id, seq: 0 })),
            _ => return Err(Refusal::new(Code::BadRequest, "Sit down or watch a table first.")),
        };
        self.outbox.tell_now(peer, stored);
        Ok(())
    }
}
