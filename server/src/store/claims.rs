//! The claimed names.

use craps_protocol::Name;
use rusqlite::Connection;
use serde_json::{Value, json};

use super::{Store, StoreError};
use crate::tables::SavedClaim;

impl Store {
    pub(crate) fn claims(&self) -> Result<Vec<SavedClaim>, StoreError> {
        let mut query = self.db.prepare("SELECT name, token FROM claims")?;
        let rows = query.query_map([], |row| <(String, String)>::try_from(row))?;
        rows.map(|row| {
            let (name, token) = row?;
            let token =
                serde_json::from_value(Value::String(token)).map_err(StoreError::damaged)?;
            Ok(SavedClaim { name: name.parse().map_err(StoreError::damaged)?, token })
        })
        .collect()
    }
}

pub(super) fn insert(
    db: &Connection,
    SavedClaim { name, token }: &SavedClaim,
) -> rusqlite::Result<()> {
    let insert = "INSERT OR REPLACE INTO claims VALUES (?, ?, ?)";
    db.execute(insert, (name.key(), name.as_str(), json!(token).as_str())).map(drop)
}

pub(super) fn remove(db: &Connection, name: &Name) -> rusqlite::Result<()> {
    db.execute("DELETE FROM claims WHERE player = ?", [name.key()]).map(drop)
}
