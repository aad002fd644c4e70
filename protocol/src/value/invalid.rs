//! The error for a value that the game does not allow.

use crate::printable;

/// Why a typed or decoded value is not allowed, as a sentence fit for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    pub(crate) fn new(reason: impl AsRef<str>) -> Self {
        Self(printable(reason.as_ref()))
    }
}
