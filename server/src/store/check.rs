//! Looks for damage in the whole of a database.

use rusqlite::Connection;

use super::{Result, StoreError, WITH_TOURNAMENTS, identity, read, tournaments, version};

/// Checks SQLite's own structure, the server's key and the tournaments, and plays every match through.
pub(super) fn whole(db: &Connection) -> Result {
    let db = db.unchecked_transaction()?;
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StoreError::damaged(verdict.lines().last().unwrap_or_default()));
    }
    identity::read(&db)?;
    if version(&db)? >= WITH_TOURNAMENTS {
        tournaments::check(&db)?;
    }

    let mut unread: i64 = db.query_row("SELECT count(*) FROM events", [], |row| row.get(0))?;
    let mut query = db.prepare("SELECT id FROM matches")?;
    for id in query.query_map([], |row| row.get::<_, String>(0))? {
        unread -= read::fold(&db, id?.parse().map_err(StoreError::damaged)?)?.step().seq as i64;
    }
    if unread != 0 {
        return Err(StoreError::damaged("some events belong to no match"));
    }
    Ok(())
}
