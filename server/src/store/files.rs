//! The database and its journal as files: whether they belong together, and are still there.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

use super::{Result, StoreError};

/// The length of SQLite's header.
const HEADER: u64 = 100;
/// Where the header has a 1 if the database uses no write-ahead journal, as a backup does not.
const JOURNAL_MODE: usize = 18;
/// How every write-ahead journal begins.
const JOURNAL_MAGIC: [u8; 3] = [0x37, 0x7f, 0x06];

/// The file that SQLite keeps beside `database` under this suffix.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    // SQLite follows links.
    let mut name = fs::canonicalize(database).unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Whether there is a database. It refuses one for which SQLite would delete the journal, or play
/// in another database's. Call it before connecting: closing a file drops SQLite's locks on it.
pub(super) fn exists(database: &Path) -> Result<bool> {
    let mut header = Vec::new();
    let found = match File::open(database) {
        Ok(file) => file.take(HEADER).read_to_end(&mut header).map(|_| true)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => false,
        Err(error) => return Err(error.into()),
    };
    let has_journal = fs::metadata(beside(database, "-wal")).is_ok_and(|file| file.len() > 0);
    match header.get(JOURNAL_MODE) {
        None if has_journal && found => Err(StoreError::StrayJournal("empty")),
        None if has_journal => Err(StoreError::StrayJournal("missing")),
        Some(1) if has_journal => Err(StoreError::StrayJournal("a restored backup")),
        _ => Ok(found),
    }
}

/// The files that a store has open. Writing to one succeeds even after it has been deleted.
pub(super) struct OpenFiles {
    database: (PathBuf, FileId),
    journal: (PathBuf, FileId),
    /// Kept open, since there may be no descriptor to spare later.
    journal_file: File,
    /// A crash can leave a journal without a header, until the next commit.
    had_header: bool,
}

impl OpenFiles {
    pub(super) fn of(database: &Path) -> io::Result<Self> {
        let identify = |path: PathBuf| fs::metadata(&path).map(|file| (path, file_id(&file)));
        Ok(Self {
            database: identify(std::path::absolute(database)?)?,
            journal: identify(beside(database, "-wal"))?,
            journal_file: File::open(beside(database, "-wal"))?,
            had_header: false,
        })
    }

    /// Fails unless a restart would find these same files.
    pub(super) fn check(&mut self) -> Result {
        for ((path, id), least) in [(&self.database, HEADER), (&self.journal, 0)] {
            match fs::metadata(path) {
                Ok(file) if file_id(&file) == *id && file.len() >= least => {}
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
                _ => return Err(StoreError::Gone(path.display().to_string())),
            }
        }
        self.check_journal_header()
    }

    /// SQLite goes on writing at its old place in an emptied journal, where no restart would look.
    fn check_journal_header(&mut self) -> Result {
        let mut magic = [0; JOURNAL_MAGIC.len()];
        self.journal_file.rewind()?;
        let empty = self.journal_file.read(&mut magic)? == 0;
        if magic == JOURNAL_MAGIC {
            self.had_header = true;
        } else if self.had_header && !empty {
            return Err(StoreError::Gone(self.journal.0.display().to_string()));
        }
        Ok(())
    }
}

/// A device and an inode.
type FileId = Option<(u64, u64)>;

#[cfg(unix)]
fn file_id(file: &Metadata) -> FileId {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

/// Windows lets nobody replace a file that SQLite has open.
#[cfg(not(unix))]
fn file_id(_: &Metadata) -> FileId {
    None
}
