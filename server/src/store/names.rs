//! The names that are claimed, banned or muted.

use serde_json::Value;

use super::{Result, Store, StoreError};
use crate::core::{SavedBan, SavedClaim};

impl Store {
    pub(crate) fn claims(&self) -> Result<Vec<SavedClaim>> {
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

    pub(crate) fn bans(&self) -> Result<Vec<SavedBan>> {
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
