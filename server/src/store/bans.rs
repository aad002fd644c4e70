//! The names that the host has banned or muted.

use craps_protocol::Name;
use rusqlite::Connection;
use serde_json::json;

use super::{Store, StoreError};
use crate::tables::SavedBan;

impl Store {
    pub(crate) fn bans(&self) -> Result<Vec<SavedBan>, StoreError> {
        let mut query = self.db.prepare("SELECT name, only_chat, addresses FROM bans")?;
        let rows = query.query_map([], |row| <(String, bool, String)>::try_from(row))?;
        rows.map(|row| {
            let (name, only_chat, addresses) = row?;
            let addresses = serde_json::from_str(&addresses).map_err(StoreError::damaged)?;
            Ok(SavedBan { name: name.parse().map_err(StoreError::damaged)?, only_chat, addresses })
        })
        .collect()
    }
}

pub(super) fn insert(
    db: &Connection,
    SavedBan { name, only_chat, addresses }: &SavedBan,
) -> rusqlite::Result<()> {
    let insert = "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)";
    db.execute(insert, (name.key(), name.as_str(), only_chat, json!(addresses).to_string()))
        .map(drop)
}

pub(super) fn remove(db: &Connection, name: &Name) -> rusqlite::Result<()> {
    db.execute("DELETE FROM bans WHERE player = ?", [name.key()]).map(drop)
}
