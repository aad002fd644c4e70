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
        let mut query = self.db.prepare("SELECT name, only_chat, addresses, guests FROM bans")?;
        let rows = query.query_map([], |row| <(String, bool, String, String)>::try_from(row))?;
        rows.map(|row| {
            let (name, only_chat, addresses, guests) = row?;
            let addresses = serde_json::from_str(&addresses).map_err(StoreError::damaged)?;
            let guests = serde_json::from_str(&guests).map_err(StoreError::damaged)?;
            Ok(SavedBan {
                name: name.parse().map_err(StoreError::damaged)?,
                only_chat,
                addresses,
                guests,
            })
        })
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::GuestKey;

    use super::*;
    use crate::core::{Account, Origin};

    #[test]
    fn the_guests_of_a_ban_are_read_as_version_3_wrote_them() {
        let folder = tempfile::tempdir().unwrap();
        let (store, _) = Store::open(&Store::path_in(folder.path())).unwrap();
        let guests = serde_json::json!([
            {"guest_address": {"gateway": "relayed", "from": {"address": "203.0.113.7"}}},
            {"guest_key": {"gateway": "in_process", "key": "07".repeat(32)}},
        ]);
        let insert = "INSERT INTO bans VALUES ('pest', 'Pest', 0, '[]', ?)";
        store.db.execute(insert, [guests.to_string()]).unwrap();
        let from = Origin::Address([203, 0, 113, 7].into());
        let wanted = [
            Account::GuestAddress { gateway: Origin::Relayed, from },
            Account::GuestKey { gateway: Origin::InProcess, key: GuestKey([7; 32]) },
        ];
        assert_eq!(store.bans().unwrap()[0].guests, wanted.into());
    }
}
