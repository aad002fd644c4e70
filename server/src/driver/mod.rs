//! The task that owns the core: gives it requests and the time, and carries out what it decides.

pub(crate) mod mailbox;

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, SystemTime},
};

use craps_protocol::{Reply, Request, Time, TokenHash, wire::Version};
use mailbox::Mailbox;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use crate::{
    core::{AdminAction, AdminResult, Core, Delivery, Now, Origin, Peer},
    metrics::Metrics,
    store::{StoreWriter, WriterError},
};

/// Inputs that may wait for the driver; past that, connections stop reading their sockets.
pub(crate) const INBOX: usize = 1024;
/// How long a stopping server waits for its last commit.
const LAST_COMMIT: Duration = Duration::from_millis(700);

/// For each so many open tables, commits start a millisecond further apart. A commit costs as much
/// as several rolls, so a large server gains by gathering them, and a small one never waits.
const TABLES_PER_MS_OF_GAP: usize = 1000;
const LONGEST_GAP: Duration = Duration::from_millis(4);

pub(crate) enum DriverInput {
    Arrive(Peer, Version, Origin, Arc<Mailbox>),
    Request(Peer, Box<Request>),
    Depart(Peer),
    /// Asks whether a token has a seat.
    HoldsSeat(TokenHash, oneshot::Sender<bool>),
    /// A returning player has been let in over the limit on connections.
    MakeRoom,
    /// The relay has opened another public port.
    RelayPort(u16),
    /// Answered once whatever it has changed is on disk.
    Admin(Box<AdminAction>, oneshot::Sender<AdminResult>),
    Stop,
}

struct HeldAnswer {
    /// How many commits must have been made.
    commits: u64,
    answer: AdminResult,
    to: oneshot::Sender<AdminResult>,
}

pub(crate) struct Driver {
    core: Core,
    /// Local play stores nothing.
    writer: Option<StoreWriter>,
    mailboxes: HashMap<Peer, Arc<Mailbox>>,
    admin_answers: Vec<HeldAnswer>,
    started: Instant,
    /// The earliest that the next commit starts, counted from `started`. Nothing once that has passed.
    next_commit: Option<Duration>,
    metrics: Metrics,
}

impl Driver {
    pub(crate) fn new(
        core: impl FnOnce(Now) -> Core,
        writer: Option<StoreWriter>,
        metrics: Metrics,
    ) -> Self {
        let started = Instant::now();
        Self {
            core: core(now(started)),
            writer,
            mailboxes: HashMap::new(),
            admin_answers: Vec::new(),
            started,
            next_commit: None,
            metrics,
        }
    }

    /// Runs until it is told to stop, or nothing more can be committed.
    pub(crate) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<DriverInput>,
    ) -> Result<(), WriterError> {
        let mut inputs = Vec::new();
        let mut alarm = std::pin::pin!(sleep_until(self.started));
        let mut stopping = false;
        while !stopping {
            self.dispatch();
            let deadline = self.core.next_deadline().into_iter().chain(self.next_commit).min();
            let deadline = deadline.map(|after| self.started + after);
            // Moving a timer costs a system call, and one that rings early does no harm.
            if let Some(deadline) =
                deadline.filter(|&due| alarm.is_elapsed() || due < alarm.deadline())
            {
                alarm.as_mut().reset(deadline);
            }
            tokio::select! {
                count = inbox.recv_many(&mut inputs, INBOX) => {
                    let now = now(self.started);
                    stopping = count == 0;
                    for input in inputs.drain(..) {
                        stopping |= self.take(input, now);
                    }
                }
                full = committed(&mut self.writer) => self.core.committed(full?, now(self.started)),
                () = &mut alarm, if deadline.is_some() => self.core.tick(now(self.started)),
            }
        }
        self.stop(inbox).await
    }

    /// Returns whether it is time to stop.
    fn take(&mut self, input: DriverInput, now: Now) -> bool {
        match input {
            DriverInput::Arrive(peer, version, origin, mailbox) => {
                self.mailboxes.insert(peer, mailbox);
                self.core.arrive(peer, version, origin);
            }
            DriverInput::Request(peer, request) => self.core.receive(peer, *request, now),
            DriverInput::Depart(peer) => {
                self.mailboxes.remove(&peer);
                self.core.depart(peer, now);
            }
            DriverInput::HoldsSeat(token, answer) => {
                let _ = answer.send(self.core.holds_seat(token));
            }
            DriverInput::MakeRoom => self.core.make_room(now),
            DriverInput::RelayPort(port) => self.core.keep_relay_port(port),
            DriverInput::Admin(action, to) => {
                // The host can look around even while the disk is failing.
                let only_looks = matches!(*action, AdminAction::Who);
                let answer = self.core.administer(*action, now);
                let commits = if only_looks { 0 } else { self.core.commit_count().needed };
                self.admin_answers.retain(|held| !held.to.is_closed());
                self.admin_answers.push(HeldAnswer { commits, answer, to });
            }
            DriverInput::Stop => return true,
        }
        false
    }

    /// Starts the next commit, and posts what the last one has released.
    fn dispatch(&mut self) {
        let now = now(self.started);
        self.next_commit.take_if(|earliest| *earliest <= now.elapsed);
        while self.next_commit.is_none()
            && let Some(changes) = self.core.take_changes(now)
        {
            self.next_commit =
                gap_between_commits(self.core.open_count()).map(|gap| now.elapsed + gap);
            match &self.writer {
                Some(writer) => writer.commit(changes),
                None => self.core.committed(false, now),
            }
        }
        let made = self.core.commit_count().made;
        for held in self.admin_answers.extract_if(.., |held| held.commits <= made) {
            let _ = held.to.send(held.answer);
        }
        self.metrics.connections.set(self.mailboxes.len() as i64);
        self.metrics.tables.set(self.core.open_count() as i64);
        for (peer, delivery) in self.core.deliveries() {
            if self.mailboxes.get(&peer).is_some_and(|mailbox| !mailbox.post(delivery)) {
                tracing::info!("dropped a reader that fell behind");
                self.mailboxes.remove(&peer);
            }
        }
    }

    /// Commits and sends what has been decided, and then tells everyone that the server is stopping.
    async fn stop(mut self, mut inbox: mpsc::Receiver<DriverInput>) -> Result<(), WriterError> {
        inbox.close();
        while let Ok(input) = inbox.try_recv() {
            if let DriverInput::Arrive(peer, _, _, mailbox) = input {
                self.mailboxes.insert(peer, mailbox);
            }
        }
        let last_commits = async {
            loop {
                self.next_commit = None;
                self.dispatch();
                let commits = self.core.commit_count();
                if commits.made == commits.needed {
                    return Ok(());
                }
                let full = committed(&mut self.writer).await?;
                self.core.committed(full, now(self.started));
            }
        };
        let stored = tokio::time::timeout(LAST_COMMIT, last_commits).await.ok().transpose()?;
        let stopping = Delivery::of(&Reply::Stopping);
        for mailbox in std::mem::take(&mut self.mailboxes).values() {
            mailbox.post(stopping.clone());
            mailbox.post(Delivery::Hangup);
        }
        if let Some(writer) = self.writer.take().filter(|_| stored.is_some()) {
            writer.finish().await;
        }
        Ok(())
    }
}

impl Drop for Driver {
    /// After a failure or a panic, no client is left waiting for an answer.
    fn drop(&mut self) {
        for mailbox in self.mailboxes.values() {
            mailbox.post(Delivery::Hangup);
        }
    }
}

fn gap_between_commits(tables: usize) -> Option<Duration> {
    let gap = Duration::from_millis((tables / TABLES_PER_MS_OF_GAP) as u64);
    (!gap.is_zero()).then_some(gap.min(LONGEST_GAP))
}

async fn committed(writer: &mut Option<StoreWriter>) -> Result<bool, WriterError> {
    match writer {
        Some(writer) => writer.committed().await,
        None => std::future::pending().await,
    }
}

fn now(started: Instant) -> Now {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let time = Time::from_millis(since_1970.as_millis() as i64).unwrap_or_default();
    Now { elapsed: started.elapsed(), time }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_server_waits_between_commits_and_never_for_long() {
        let gaps = [0, 999, 1000, 2999, 100_000].map(gap_between_commits);
        assert_eq!(
            gaps.map(|gap| gap.map(|gap| gap.as_millis())),
            [None, None, Some(1), Some(2), Some(4)]
        );
    }
}
