//! Committed, then told: holds every message until the changes before it are on disk.

use std::{mem, time::Duration};

use bytes::Bytes;
use craps_protocol::{MatchId, Name, Refusal, Reply, StandingsFilter, Step, limits, wire::Message};

use super::{CatchUp, Change};

/// One connection. A later connection has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peer(pub u64);

/// Something for a connection to do. The boxes keep the common case small.
#[derive(Clone, Debug)]
pub enum Delivery {
    /// Send this frame, which is encoded once however many get it.
    Frame(Bytes),
    /// Send this refusal, and count it.
    Refusal(Box<Refusal>),
    /// Send these events from the store.
    CatchUp(Box<CatchUp>),
    /// Send a match from the store, and then say that it is all.
    Fetch(Box<Step>),
    /// Send a page of the store's matches.
    Matches(Box<MatchQuery>),
    /// Send the page of these standings that comes after so many rows.
    Standings(Box<(StandingsFilter, u32)>),
    /// Send the ids of the public matches that start with this.
    FindMatch(Box<str>),
    /// End the connection.
    Hangup,
}

/// Which page of public matches to list.
#[derive(Clone, Debug, Default)]
pub struct MatchQuery {
    /// Only this player's.
    pub player: Option<Name>,
    /// Only those that this player was in as well.
    pub versus: Option<Name>,
    /// The last match of the page before.
    pub before: Option<MatchId>,
    /// Whether casino matches are listed too.
    pub both_games: bool,
}

impl Delivery {
    pub(crate) fn of(reply: &Reply) -> Self {
        Self::Frame(reply.frame().into())
    }
}

type Post = Vec<(Peer, Delivery)>;

/// One commit is under way at a time; what is decided meanwhile makes up the next.
#[derive(Default)]
pub(crate) struct Outbox {
    changes: Vec<Change>,
    held: Post,
    committing: Option<Commit>,
    released: Post,
    commits: u64,
}

pub(crate) struct CommitCount {
    pub made: u64,
    pub needed: u64,
}

struct Commit {
    since: Duration,
    post: Post,
}

impl Outbox {
    pub(crate) fn store(&mut self, change: Change) {
        self.changes.push(change);
    }

    pub(crate) fn tell(&mut self, peer: Peer, delivery: Delivery) {
        self.held.push((peer, delivery));
    }

    pub(crate) fn refuse(&mut self, peer: Peer, refusal: Refusal) {
        self.tell(peer, Delivery::Refusal(Box::new(refusal)));
    }

    /// Jumps the queue. Only for what reveals nothing uncommitted.
    pub(super) fn tell_now(&mut self, peer: Peer, delivery: Delivery) {
        self.released.push((peer, delivery));
    }

    pub(super) fn take_changes(&mut self, now: Duration) -> Option<Vec<Change>> {
        if self.committing.is_some() {
            return None;
        }
        if self.changes.is_empty() {
            self.released.append(&mut self.held);
            return None;
        }
        self.committing = Some(Commit { since: now, post: mem::take(&mut self.held) });
        Some(mem::take(&mut self.changes))
    }

    pub(super) fn committed(&mut self) {
        if let Some(mut commit) = self.committing.take() {
            self.released.append(&mut commit.post);
            self.commits += 1;
        }
    }

    /// When the commit under way counts as stuck, whether the disk is failing or only stalling.
    pub(super) fn overdue_at(&self) -> Option<Duration> {
        self.committing.as_ref().map(|commit| commit.since + limits::COMMIT)
    }

    pub(super) fn commit_count(&self) -> CommitCount {
        let to_come = u64::from(self.committing.is_some()) + u64::from(!self.changes.is_empty());
        CommitCount { made: self.commits, needed: self.commits + to_come }
    }

    pub(super) fn is_stored(&self) -> bool {
        self.committing.is_none() && self.changes.is_empty()
    }

    pub(super) fn deliveries(&mut self) -> impl Iterator<Item = (Peer, Delivery)> {
        self.released.drain(..)
    }
}
