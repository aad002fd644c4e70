//! Reads matches and lists of them, and the open tables after a restart.

use std::path::Path;

use craps_protocol::{
    Event, Fact, ListedMatch, Match, MatchId, Name, Step, limits::PAGE_ROWS, trimmed, wire::Version,
};
use rusqlite::{Connection, OptionalExtension};

use super::{PAGE, Result, StoreError, encoding, read_only};
use crate::core::{EventPage, Recovered, SavedTable};

/// A read-only connection to the store.
pub struct StoreReader(pub(super) Connection);

impl StoreReader {
    /// Opens the database at `path`, whether or not its server is running.
    pub fn open(path: &Path) -> Result<Self> {
        let db = read_only(path)?;
        // Opens the journal's files now, while there are descriptors to spare.
        super::version(&db)?;
        Ok(Self(db))
    }

    /// Some events of a match from `from` on; nothing if there is no such match.
    pub fn page(&self, from: Step) -> Result<Option<EventPage>> {
        // One transaction, or each of the many small reads would take and drop a file lock.
        page(&*self.0.unchecked_transaction()?, from)
    }

    /// A page of the public matches of `player` and `versus`, newest first, that a peer of
    /// `version` can decode. Nothing if there is no match `before`.
    pub(crate) fn matches(
        &self,
        player: Option<Name>,
        versus: Option<Name>,
        before: Option<MatchId>,
        version: Version,
    ) -> Result<Option<Vec<ListedMatch>>> {
        let db = self.0.unchecked_transaction()?;
        let before = match before {
            None => Some(i64::MAX),
            Some(id) => db
                .prepare_cached("SELECT number FROM matches WHERE id = ?")?
                .query_row([id.as_str()], |row| row.get(0))
                .optional()?,
        };
        let Some(before) = before else { return Ok(None) };
        let mut query = db.prepare_cached(
            "SELECT number FROM listings CROSS JOIN matches ON number = match
             WHERE player = ?1 AND match < ?3 AND (?4 OR NOT casino) AND (?5 OR NOT house)
               AND (?2 IS NULL OR EXISTS (
                 SELECT 1 FROM listings other WHERE player = ?2 AND other.match = listings.match))
             ORDER BY match DESC LIMIT ?6",
        )?;
        let values = (
            player.as_ref().map(Name::key).unwrap_or_default(),
            versus.as_ref().map(Name::key),
            before,
            version >= Version::V2,
            version >= Version::V3,
            PAGE_ROWS as i64,
        );
        let numbers = query.query_map(values, |row| row.get(0))?;
        numbers.map(|number| listed(&db, number?)).collect::<Result<_, _>>().map(Some)
    }

    /// The public matches whose ids start with `start`, or the first two of them.
    pub fn find(&self, start: &str) -> Result<Vec<MatchId>> {
        // A tilde sorts after every character of an id.
        let mut query = self.0.prepare_cached(
            "SELECT id FROM matches CROSS JOIN listings ON player = '' AND match = number
             WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT 2",
        )?;
        let ids = query
            .query_map([trimmed(start).to_ascii_lowercase()], |row| row.get::<_, String>(0))?;
        ids.map(|id| id?.parse().map_err(StoreError::damaged)).collect()
    }
}

/// How the match in row `number` stands.
pub(super) fn listed(db: &Connection, number: i64) -> Result<ListedMatch> {
    let ends = "SELECT started, last FROM matches JOIN pages ON match = number
                WHERE number = ? ORDER BY page DESC LIMIT 1";
    let (first, last) = db.prepare_cached(ends)?.query_row([number], |row| row.try_into())?;
    let latest = match event(db, last)? {
        // Neither says the score.
        (Event { fact: Fact::Wagered(_) | Fact::Sealed(_), .. }, Some(previous)) => {
            event(db, previous)?.0
        }
        (latest, _) => latest,
    };
    ListedMatch::between(&event(db, first)?.0, &latest).map_err(StoreError::damaged)
}

fn page(db: &Connection, from: Step) -> Result<Option<EventPage>> {
    let query = "SELECT table_id, rematch, last FROM matches
                 LEFT JOIN pages ON match = number AND page = ? WHERE id = ?";
    let values = ((from.seq / PAGE) as i64, from.match_id.as_str());
    let found: Option<(String, Option<String>, Option<i64>)> =
        db.prepare_cached(query)?.query_row(values, |row| row.try_into()).optional()?;
    let Some((table, rematch, mut next)) = found else { return Ok(None) };

    let mut events: Vec<Event> = Vec::new();
    while let Some(id) = next {
        let (event, previous) = event(db, id)?;
        if events.last().is_some_and(|later| later.seq.checked_sub(1) != Some(event.seq)) {
            return Err(StoreError::damaged(format!("match {} has a gap", from.match_id)));
        }
        next = previous.filter(|_| event.seq > from.seq);
        if event.seq >= from.seq {
            events.push(event);
        }
    }
    events.reverse();
    Ok(Some(EventPage {
        events,
        table: table.parse().map_err(StoreError::damaged)?,
        rematch: rematch.map(|id| id.parse()).transpose().map_err(StoreError::damaged)?,
    }))
}

pub(super) fn open_tables(db: &Connection) -> Result<Vec<Recovered>> {
    let db = db.unchecked_transaction()?;
    let mut query = db.prepare("SELECT saved FROM tables ORDER BY number")?;
    let rows = query.query_map([], |row| row.get::<_, String>(0))?;
    rows.map(|saved| {
        let table: SavedTable = encoding::decode_json(&saved?, "an open table")?;
        let state = table.latest.map(|id| fold(&db, id)).transpose()?;
        Ok(Recovered { table, state })
    })
    .collect()
}

pub(super) fn fold(db: &Connection, match_id: MatchId) -> Result<Match> {
    let mut state: Option<Match> = None;
    loop {
        let from = state.as_ref().map_or(Step { match_id, seq: 0 }, Match::step);
        let events = page(db, from)?.map(|page| page.events).unwrap_or_default();
        for event in &events {
            let folded = match &mut state {
                Some(state) => state.apply(event),
                None => Match::begin(event).map(|begun| state = Some(begun)),
            };
            folded.map_err(|why| StoreError::damaged(format!("match {match_id}: {why}")))?;
        }
        if events.len() < PAGE as usize {
            return state
                .ok_or_else(|| StoreError::damaged(format!("match {match_id} is missing")));
        }
    }
}

/// The event in a row, and the row of the one before it.
fn event(db: &Connection, row: i64) -> Result<(Event, Option<i64>)> {
    let mut query = db.prepare_cached("SELECT event, previous FROM events WHERE id = ?")?;
    let (encoded, previous): (Vec<u8>, _) = query.query_row([row], |row| row.try_into())?;
    Ok((encoding::decode_event(&encoded)?, previous))
}
