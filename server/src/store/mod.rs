//! The server's SQLite database: its key, its open tables, and every match and tournament.

mod backup;
mod check;
mod encoding;
mod error;
mod files;
mod identity;
mod log_lines;
mod names;
mod read;
mod results;
mod settings;
mod standings;
mod tournaments;
mod write;
mod writer_thread;

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

pub(crate) use backup::{BackupError, backup};
use craps_protocol::{Game, GameKind, MatchId, private_files::Draft};
pub use error::StoreError;
use files::OpenFiles;
pub use read::StoreReader;
use rusqlite::{Connection, OpenFlags, config::DbConfig};
pub(crate) use settings::{PORT, RELAY_PORT};
pub(crate) use writer_thread::{StoreWriter, WriterError};

use crate::core::Recovered;

type Result<T = (), E = StoreError> = std::result::Result<T, E>;

const FILE: &str = "craps.db";
/// "CRPS", which tells our databases from other programs'.
const APPLICATION_ID: i64 = 0x4352_5053;
/// Entry `n` takes a database from `user_version` `n` to `n + 1`. Add to these; never edit one.
const MIGRATIONS: &[&str] =
    &[include_str!("v1.sql"), include_str!("v2.sql"), include_str!("v3.sql")];
/// The `user_version` that brought the standings.
const WITH_RESULTS: usize = 2;
/// The `user_version` that brought tournaments.
const WITH_TOURNAMENTS: usize = 3;
/// Events in a row of `pages`. Part of the format.
const PAGE: u64 = 128;
/// A store up to this size is checked whole on start; a larger one would hold up a restart.
const CHECKED_WHOLE: u64 = 16 << 20;

/// The one connection that writes.
pub struct Store {
    db: Connection,
    path: PathBuf,
    files: OpenFiles,
    /// Where each match in play ends, to spare a look-up for every event.
    tails: HashMap<MatchId, write::Tail>,
}

impl Store {
    /// The database of a server that keeps its files in `folder`.
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    /// Opens or creates the database, and reads its open tables. One that is refused is not changed.
    pub fn open(path: &Path) -> Result<(Self, Vec<Recovered>)> {
        if !files::exists(path)? {
            create(path)?;
        }
        let size = fs::metadata(path)?.len();
        let mut db = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let version = version(&db)?;
        db.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY",
        )?;
        // With the usual 2 MB, the events read would push the index of matches out again and again.
        db.pragma_update(None, "cache_size", -32_000)?;
        if size <= CHECKED_WHOLE {
            check::whole(&db)?;
        }
        identity::read(&db)?;
        let tables = read::open_tables(&db)?;
        migrate(&mut db, version)?;
        db.pragma_update(None, "cache_size", -2_000)?;
        // Every commit rewrites the same few pages, which a rarer checkpoint copies less often.
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 4000")?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        // The first read makes the journal.
        self::version(&db)?;
        let files = OpenFiles::of(path)?;
        Ok((Self { db, path: path.to_owned(), files, tails: HashMap::new() }, tables))
    }

    /// Another connection, so that reading history never holds up a commit.
    pub fn reader(&self) -> Result<StoreReader> {
        StoreReader::open(&self.path)
    }

    /// Moves the journal into the database, so that a stopped server's store is one whole file.
    pub(crate) fn close(self) {
        // If this fails, the next start reads the journal as it would after a crash.
        let _ = self.db.execute_batch("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)");
    }

    /// The size of the database, in bytes.
    pub(crate) fn size(&self) -> Result<u64> {
        let pragma =
            |query| self.db.prepare_cached(query)?.query_row([], |row| row.get::<_, i64>(0));
        Ok((pragma("PRAGMA page_count")? * pragma("PRAGMA page_size")?) as u64)
    }
}

/// Makes the database under another name first, so that an empty one is always a damaged one.
fn create(path: &Path) -> Result {
    // SQLite gives its journal files the permissions of this one.
    let draft = Draft::beside(path)?;
    migrate(&mut connect(draft.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?, 0)?;
    draft.create(path)?;
    tracing::info!(?path, "there was no store, so a new one has been made, with a new key");
    Ok(())
}

/// How a game is kept in the columns called `casino`.
fn game_column(game: Game) -> i64 {
    match game.kind() {
        GameKind::Classic => 0,
        GameKind::Casino => 1,
    }
}

fn read_only(path: &Path) -> Result<Connection> {
    connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

fn connect(path: &Path, access: OpenFlags) -> Result<Connection> {
    // The bundled SQLite reads a path that starts with `file:` as a URI, whatever the flags say.
    let path = std::path::absolute(path)?;
    Ok(Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?)
}

fn version(db: &Connection) -> Result<usize> {
    let number = |query| db.query_row(query, [], |row| row.get::<_, i64>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Err(StoreError::damaged("it is empty"));
    }
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, version) if version > MIGRATIONS.len() as i64 => {
            Err(StoreError::Newer(version))
        }
        (APPLICATION_ID, version @ 1..) => Ok(version as usize),
        _ => Err(StoreError::damaged("it is not a Craps database")),
    }
}

fn migrate(db: &mut Connection, from: usize) -> Result {
    for (done, migration) in MIGRATIONS.iter().enumerate().skip(from) {
        let change = db.transaction()?;
        change.execute_batch(migration)?;
        if done + 1 == WITH_RESULTS {
            results::fill(&change)?;
        }
        change.pragma_update(None, "application_id", APPLICATION_ID)?;
        change.pragma_update(None, "user_version", done as i64 + 1)?;
        change.commit()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_wait_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let (store, _) = Store::open(&Store::path_in(folder.path())).unwrap();
        let synchronous: i64 =
            store.db.query_row("PRAGMA synchronous", [], |row| row.get(0)).unwrap();
        let journal: String =
            store.db.query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
        assert_eq!((synchronous, journal.as_str()), (2, "wal"), "2 is FULL");
    }

    #[cfg(unix)]
    #[test]
    fn a_path_is_never_read_as_a_uri() {
        let folder = tempfile::tempdir().unwrap();
        let path = Store::path_in(folder.path());
        let _store = Store::open(&path).unwrap();
        assert!(StoreReader::open(&path).is_ok());
        assert!(StoreReader::open(Path::new(&format!("file:{}", path.display()))).is_err());
    }
}
