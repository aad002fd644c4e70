//! What an ssh guest would lose with their folder.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use craps_protocol::{ClaimCode, Name};

use super::{Claims, Seats};

/// How long after its grace time a seat still counts as in play. A server that restarts gives every
/// seat its time afresh.
const RESTART: Duration = Duration::from_secs(15 * 60);
/// For this long, a seat may have been kept by a server that was down.
const OUTAGE: Duration = Duration::from_secs(24 * 60 * 60);

/// The most that a folder has, from the least to lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    Nothing,
    Mutes,
    Records,
    Claim,
    RecentSeat,
    SeatInPlay,
}

pub(super) struct Contents<'a>(pub &'a Path);

impl Contents<'_> {
    pub(super) fn worth(&self) -> Worth {
        let has = |part| !entries(&self.0.join(part)).is_empty();
        if !self.seats_in_play().is_empty() {
            Worth::SeatInPlay
        } else if self.seats().any(|seats| !seats.held_within(OUTAGE).is_empty()) {
            Worth::RecentSeat
        } else if entries(&self.0.join("claims")).iter().any(|at| !entries(at).is_empty()) {
            Worth::Claim
        } else if has("matches") || has("evidence") {
            Worth::Records
        } else if has("mutes") {
            Worth::Mutes
        } else {
            Worth::Nothing
        }
    }

    /// The names that they are held under.
    pub(super) fn seats_in_play(&self) -> Vec<Name> {
        self.seats().flat_map(|seats| seats.held_within(RESTART)).collect()
    }

    pub(super) fn has_claim(&self, code: &ClaimCode) -> bool {
        let mut servers = entries(&self.0.join("claims")).into_iter();
        servers
            .any(|folder| Claims { folder, own_code: None }.in_use().any(|own| own.code == *code))
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seats> {
        entries(&self.0.join("seats")).into_iter().map(Seats)
    }
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
