//! Why the store cannot be used.

use std::io;

use craps_protocol::printable;
use rusqlite::ErrorCode;

/// The whole folder must go: a journal that stayed behind would be played into the backup.
const STARTING_OVER: &str = "Move its whole folder away and make an empty one in its place. \
    To restore a backup, copy it there as craps.db. Then start again";

/// Why the store cannot be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum StoreError {
    #[error("is damaged ({0}) and has been left as it is. {STARTING_OVER}")]
    Damaged(String),
    #[error(
        "is {0}, but the journal craps.db-wal is still there and has been left as it is. \
         Put back the database that it belongs to, if you have that. Otherwise: {STARTING_OVER}"
    )]
    StrayJournal(&'static str),
    #[error(
        "was written by a newer release (store version {0}) and has been left as it is. Update"
    )]
    Newer(i64),
    #[error(
        "has lost its file {0}, which was deleted, moved, emptied or replaced. \
         Move it back, or stop the server and restore a backup"
    )]
    Gone(String),
    #[error("cannot be used: {0}")]
    Sqlite(rusqlite::Error),
    #[error("cannot be used: {0}")]
    Io(#[from] io::Error),
}

impl StoreError {
    pub(super) fn damaged(why: impl ToString) -> Self {
        Self::Damaged(printable(&why.to_string()))
    }

    /// Whether trying again is useless, whatever is done about the disk meanwhile.
    pub(super) fn is_permanent(&self) -> bool {
        use ErrorCode::{ApiMisuse, ConstraintViolation, TooBig, TypeMismatch, Unknown};
        match self {
            Self::Damaged(_) | Self::StrayJournal(_) | Self::Newer(_) => true,
            Self::Gone(_) | Self::Io(_) => false,
            Self::Sqlite(error) => matches!(
                error.sqlite_error_code(),
                Some(ApiMisuse | ConstraintViolation | TooBig | TypeMismatch | Unknown)
            ),
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // Without a code, a row is missing or has a value of the wrong type.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => {
                Self::damaged(error)
            }
            Some(_) => Self::Sqlite(error),
        }
    }
}
