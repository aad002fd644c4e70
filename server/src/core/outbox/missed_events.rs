//! Catching up: one walk through the store serves a returning player, a watcher and an export.

use craps_protocol::{Event, Fact, MatchId, Step, TableId};

/// A stretch of stored events that someone is owed.
#[derive(Clone, Copy, Debug)]
pub struct CatchUp {
    /// The first event to send.
    pub from: Step,
    /// Goes on through this table's rematches, and sends nothing of another table's.
    pub table: Option<TableId>,
    /// Stops before this event, where live events take over. Otherwise, where the store does.
    pub until: Option<Step>,
}

/// Some of a match's events, from a given one on.
#[derive(Clone, Debug)]
pub struct EventPage {
    /// Empty only if the match has no more.
    pub events: Vec<Event>,
    /// Where the match was played.
    pub table: TableId,
    /// The match that followed it there.
    pub rematch: Option<MatchId>,
}

impl CatchUp {
    /// Given the page that starts at `self.from`: the events to send, and what is then left to do.
    pub fn turn(self, page: EventPage) -> (Vec<Event>, Option<Self>) {
        let EventPage { mut events, table, rematch } = page;
        if self.table.is_some_and(|asked| asked != table) {
            return (Vec::new(), None);
        }
        let until = self.until.filter(|until| until.match_id == self.from.match_id);
        events.retain(|event| until.is_none_or(|until| event.seq < until.seq));
        let next = match events.last() {
            Some(last) if !matches!(last.fact, Fact::MatchEnded(_)) => {
                Some(Step { seq: last.seq + 1, ..self.from })
            }
            _ if until.is_some() || self.table.is_none() => None,
            _ => rematch.map(|match_id| Step { match_id, seq: 0 }),
        };
        let rest = next.filter(|&next| Some(next) != self.until).map(|from| Self { from, ..self });
        (events, rest)
    }
}
