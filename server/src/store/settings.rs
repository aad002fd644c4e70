//! Single values that the server keeps from one run to the next, each under a name.

use rusqlite::{Connection, OptionalExtension, ToSql, types::FromSql};

use super::{Result, Store};

/// The port that the server listened on last.
pub(crate) const PORT: &str = "port";
/// The public port that a relay opened last.
pub(crate) const RELAY_PORT: &str = "relay_port";

impl Store {
    pub(crate) fn setting<T: FromSql>(&self, name: &str) -> Result<Option<T>> {
        read(&self.db, name)
    }

    /// Changes all of these settings, or none.
    pub(crate) fn set(&mut self, settings: &[(&str, &dyn ToSql)]) -> Result {
        let change = self.db.transaction()?;
        for &(name, value) in settings {
            write(&change, name, value)?;
        }
        Ok(change.commit()?)
    }
}

pub(super) fn read<T: FromSql>(db: &Connection, name: &str) -> Result<Option<T>> {
    let query = "SELECT value FROM settings WHERE name = ?";
    Ok(db.query_row(query, [name], |row| row.get(0)).optional()?)
}

pub(super) fn write(db: &Connection, name: &str, value: &dyn ToSql) -> rusqlite::Result<()> {
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value)).map(drop)
}
