//! Copies the database as of one moment, and checks the copy. A server may be running.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, ErrorCode, ffi};

use super::{FILE, StoreError, check, files, read, read_only, version};

pub(crate) enum BackupError {
    NoDatabase,
    Read(StoreError),
    Write(io::Error),
}

/// Fills the empty file `copy` from the database at `path`. It may leave files in `scratch`.
pub(crate) fn backup(path: &Path, copy: &Path, scratch: &Path) -> Result<(), BackupError> {
    if !files::exists(path).map_err(BackupError::Read)? {
        return Err(BackupError::NoDatabase);
    }
    let db = match open(path) {
        // SQLite reads only where it can make this file. Without one, no server is running.
        Err(StoreError::Sqlite(why))
            if is_read_only(&why) && !files::beside(path, "-shm").exists() =>
        {
            open(&copy_files(path, scratch)?)
        }
        opened => opened,
    };
    let name = std::path::absolute(copy).map_err(BackupError::Write)?;
    let name = name.to_str().ok_or_else(|| io::Error::other("its name is not Unicode"));
    let name = name.map_err(BackupError::Write)?;
    db.map_err(BackupError::Read)?.execute("VACUUM INTO ?", [name]).map_err(blame)?;
    // Checking the copy, not the original, keeps a running server's journal short.
    let checked = open(copy).and_then(|db| check::whole(&db).and_then(|()| read::open_tables(&db)));
    checked.map(drop).map_err(BackupError::Read)
}

fn open(path: &Path) -> Result<Connection, StoreError> {
    let db = read_only(path)?;
    version(&db)?;
    Ok(db)
}

fn is_read_only(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
}

/// Copies the database and its journal as they are. Returns the new database.
fn copy_files(path: &Path, folder: &Path) -> Result<PathBuf, BackupError> {
    let (copy, journal) = (folder.join(FILE), files::beside(path, "-wal"));
    fs::copy(path, &copy).map_err(BackupError::Write)?;
    match fs::File::open(&journal) {
        Ok(_) => drop(fs::copy(journal, files::beside(&copy, "-wal")).map_err(BackupError::Write)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(BackupError::Read(error.into())),
    }
    Ok(copy)
}

/// Only the copy is written to, so a failed write is no fault of the database.
fn blame(error: rusqlite::Error) -> BackupError {
    let writing = error.sqlite_error().is_some_and(|error| {
        error.code == ErrorCode::DiskFull || error.extended_code.get() == ffi::SQLITE_IOERR_WRITE
    });
    if writing {
        BackupError::Write(io::Error::other(error))
    } else {
        BackupError::Read(error.into())
    }
}
