//! The sentences and lists that all frontends share.

pub(crate) mod casino;
pub(crate) mod lists;
pub(crate) mod lobby;
pub(crate) mod lobby_command;
pub(crate) mod narration;
pub(crate) mod notices;
mod plural;
pub(crate) mod standings;
mod stats_report;
pub(crate) mod summary;
pub(crate) mod typed;
