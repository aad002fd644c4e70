//! What all frontends share: their sentences and lists, and how they read what is typed.

pub(crate) mod casino;
pub(crate) mod csv;
pub(crate) mod house;
pub(crate) mod lists;
pub(crate) mod lobby;
pub(crate) mod lobby_command;
pub(crate) mod narration;
pub(crate) mod notices;
pub(crate) mod plural;
pub(crate) mod simulation;
pub(crate) mod standings;
mod stats_report;
pub(crate) mod summary;
pub(crate) mod tournament;
pub(crate) mod tournament_command;
pub(crate) mod typed;
