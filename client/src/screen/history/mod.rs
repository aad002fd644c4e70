//! The pages that look back on past matches.

pub(super) mod past_matches;
pub(super) mod standings;
pub(super) mod stats;
