//! The sentences and lists that all frontends share.

pub(crate) mod lists;
pub(crate) mod narration;
pub(crate) mod notices;
mod stats_report;
pub(crate) mod typed;
