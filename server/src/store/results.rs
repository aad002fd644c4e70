//! Keeps the results that standings are counted from.

use craps_protocol::{EndReason, ListedMatch, MatchId, Name, Seat};
use rusqlite::{Connection, OptionalExtension};
use tracing::{info, warn};

use super::{Result, StoreError, game_column, read};

/// How many times a migration says how far it has got.
const PROGRESS_LINES: i64 = 20;
/// The fewest matches between two of those lines.
const PROGRESS_STEP: i64 = 1000;

/// Adds the result of the public match in row `number`, if it has one that counts.
pub(super) fn add(db: &Connection, number: i64) -> Result {
    // Damage to one match must not keep the server from starting, or from committing the others.
    let row = match read::listed(db, number) {
        Err(StoreError::Damaged(why)) => {
            warn!(number, why, "a damaged match is left out of the standings");
            return Ok(());
        }
        row => row?,
    };
    let Some([winner, loser]) = ranked_players(&row) else { return Ok(()) };
    let (winner, loser) = (player_number(db, winner)?, player_number(db, loser)?);
    let values =
        (row.at.millis(), number, game_column(row.game), winner, loser, row.winner.is_none());
    db.prepare_cached("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
    Ok(())
}

/// The winner and then the loser, if the match had fair dice and was won or drawn.
fn ranked_players(row: &ListedMatch) -> Option<[&Name; 2]> {
    let drawn = matches!(row.reason, Some(EndReason::Rolls | EndReason::Bust));
    let first = row.winner.or(drawn.then_some(Seat::ZERO)).filter(|_| row.fair)?;
    Some([row.players.get(first.index())?, row.players.get(first.other().index())?])
}

fn player_number(db: &Connection, name: &Name) -> rusqlite::Result<i64> {
    // Nearly everyone is known, and a look costs a small part of a write with `RETURNING`.
    let mut known =
        db.prepare_cached("SELECT number FROM players WHERE player = ? AND name = ?")?;
    if let Some(number) =
        known.query_row((name.key(), name.as_str()), |row| row.get(0)).optional()?
    {
        return Ok(number);
    }
    let upsert = "INSERT INTO players (player, name) VALUES (?1, ?2)
                  ON CONFLICT DO UPDATE SET name = ?2 RETURNING number";
    db.prepare_cached(upsert)?.query_row((name.key(), name.as_str()), |row| row.get(0))
}

pub(super) fn void(db: &Connection, id: MatchId) -> rusqlite::Result<()> {
    let delete = "DELETE FROM results WHERE match = (SELECT number FROM matches WHERE id = ?)";
    db.execute(delete, [id.as_str()]).map(drop)
}

/// The results of the player whose key is the first parameter.
const OF_PLAYER: &str =
    "FROM results WHERE (SELECT number FROM players WHERE player = ?) IN (winner, loser)";

pub(super) fn void_player(db: &Connection, name: &Name) -> rusqlite::Result<()> {
    db.execute(&format!("DELETE {OF_PLAYER}"), [name.key()])?;
    db.execute("UPDATE tournaments SET champion = NULL WHERE champion = ?", [name.key()]).map(drop)
}

/// Adds the result of every public match of a version 1 store, and logs how far it has got.
pub(super) fn fill(db: &Connection) -> Result {
    let count = "SELECT count(*) FROM listings WHERE player = ''";
    let total: i64 = db.query_row(count, [], |row| row.get(0))?;
    let step = (total / PROGRESS_LINES).max(PROGRESS_STEP);
    let mut query = db.prepare("SELECT match FROM listings WHERE player = '' ORDER BY match")?;
    let mut rows = query.query([])?;
    let mut done = 0;
    while let Some(row) = rows.next()? {
        if done % step == 0 {
            info!("updating the store: {done} of {total} matches are counted for the standings");
        }
        add(db, row.get(0)?)?;
        done += 1;
    }
    Ok(())
}

impl read::StoreReader {
    /// Whether any match of this player counts in the standings.
    pub fn has_results(&self, name: &Name) -> Result<bool> {
        Ok(self.0.prepare(&format!("SELECT 1 {OF_PLAYER}"))?.exists([name.key()])?)
    }

    /// Whether a match counts in the standings.
    pub fn counts(&self, id: MatchId) -> Result<bool> {
        let query = "SELECT 1 FROM results WHERE match = (SELECT number FROM matches WHERE id = ?)";
        Ok(self.0.query_row(query, [id.as_str()], |_| Ok(())).optional()?.is_some())
    }
}
