//! The words of the casino game.

pub(crate) mod narration;
pub(crate) mod spots;
mod stats_report;
