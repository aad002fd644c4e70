//! Committed, then told: holds every message until the changes before it are on disk.

mod missed_events;
mod store_change;

use std::{mem, time::Duration};

use bytes::Bytes;
use craps_protocol::{
    Chat, Code, Name, Refusal, Reply, Request, limits,
    wire::{Message, Version},
};
pub use missed_events::{CatchUp, EventPage};
pub use store_change::{Change, Recovered, SavedBan, SavedClaim, SavedSeat, SavedTable};

use super::{Peer, Peers};

/// Something for a connection to do. The boxes keep the common case small.
#[derive(Clone, Debug)]
pub enum Delivery {
    /// Send this frame, which is encoded once however many get it.
    Frame(Bytes),
    /// Send this refusal, and count it.
    Refusal(Box<Refusal>),
    /// Send these events from the store.
    CatchUp(Box<CatchUp>),
    /// Answer this request from the store.
    LookUp(Box<Request>),
    /// End the connection.
    Hangup,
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

    pub(crate) fn reply(&mut self, peer: Peer, reply: &Reply) {
        self.tell(peer, Delivery::of(reply));
    }

    pub(crate) fn tell_all(&mut self, audience: impl Iterator<Item = Peer>, delivery: &Delivery) {
        self.held.extend(audience.map(|peer| (peer, delivery.clone())));
    }

    /// Sends `reply` to those of `audience` whose protocol version has it.
    pub(crate) fn tell_those_who_decode(
        &mut self,
        audience: impl IntoIterator<Item = Peer>,
        peers: &Peers,
        reply: &Reply,
    ) {
        let since = reply.since();
        let decodes = |peer: &Peer| peers.get(peer).is_some_and(|state| state.version >= since);
        self.tell_all(audience.into_iter().filter(decodes), &Delivery::of(reply));
    }

    pub(crate) fn refuse(&mut self, peer: Peer, refusal: Refusal) {
        self.tell(peer, Delivery::Refusal(Box::new(refusal)));
    }

    /// Refuses and hangs up. A code that is too new for `peer` becomes `BadRequest`, at which
    /// no client dials again.
    pub(crate) fn dismiss(&mut self, peer: Peer, peers: &Peers, mut why: Refusal) {
        let Some(state) = peers.get(&peer) else { return };
        if Reply::Refused(why.clone()).since() > state.version {
            why.code = Code::BadRequest;
        }
        self.refuse(peer, why);
        self.tell(peer, Delivery::Hangup);
    }

    /// Says `text` in the server's name. Protocol version 1 has only chat for that.
    pub(crate) fn notify(&mut self, peer: Peer, peers: &Peers, text: &str) {
        let (Some(state), Ok(text)) = (peers.get(&peer), text.parse()) else { return };
        let reply = match state.version {
            Version::V1 => Reply::Chat(Chat { seat: None, name: Name::server(), text }),
            _ => Reply::Notice(text),
        };
        self.reply(peer, &reply);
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

    pub(super) fn deliveries(&mut self) -> impl Iterator<Item = (Peer, Delivery)> {
        self.released.drain(..)
    }
}
