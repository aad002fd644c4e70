//! Runs the hall: feeds it requests and the time, and carries out what it decides.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, SystemTime},
};

use craps_protocol::{Reply, Request, Time};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};

use crate::{
    hall::{Delivery, Hall, Now, Peer},
    metrics::Metrics,
    net::mailbox::Mailbox,
    scribe::Scribe,
};

/// Inputs that may wait for the hall; past that, connections stop reading their sockets.
pub(crate) const INBOX: usize = 1024;
/// How long a stopping server waits for its last commit.
const LAST_COMMIT: Duration = Duration::from_millis(700);

pub(crate) enum Input {
    Arrive(Peer, Arc<Mailbox>),
    Request(Peer, Box<Request>),
    Depart(Peer),
    Stop,
}

pub(crate) struct Dealer {
    hall: Hall,
    /// Local play stores nothing.
    scribe: Option<Scribe>,
    mailboxes: HashMap<Peer, Arc<Mailbox>>,
    started: Instant,
    metrics: Metrics,
}

impl Dealer {
    pub(crate) fn new(
        hall: impl FnOnce(Now) -> Hall,
        scribe: Option<Scribe>,
        metrics: Metrics,
    ) -> Self {
        let started = Instant::now();
        Self { hall: hall(now(started)), scribe, mailboxes: HashMap::new(), started, metrics }
    }

    pub(crate) async fn run(mut self, mut inbox: mpsc::Receiver<Input>) {
        let mut inputs = Vec::new();
        let mut alarm = std::pin::pin!(sleep_until(self.started));
        let mut stopping = false;
        while !stopping {
            self.dispatch();
            let deadline = self.hall.next_deadline().map(|after| self.started + after);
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
                full = committed(&mut self.scribe) => self.hall.committed(full, now(self.started)),
                () = &mut alarm, if deadline.is_some() => self.hall.tick(now(self.started)),
            }
        }
        self.stop(inbox).await;
    }

    /// Returns whether it is time to stop.
    fn take(&mut self, input: Input, now: Now) -> bool {
        match input {
            Input::Arrive(peer, mailbox) => {
                self.mailboxes.insert(peer, mailbox);
                self.hall.arrive(peer);
            }
            Input::Request(peer, request) => self.hall.receive(peer, *request, now),
            Input::Depart(peer) => {
                self.mailboxes.remove(&peer);
                self.hall.depart(peer, now);
            }
            Input::Stop => return true,
        }
        false
    }

    /// Starts the next commit, and posts what the last one has released.
    fn dispatch(&mut self) {
        let now = now(self.started);
        while let Some(changes) = self.hall.take_changes(now) {
            match &self.scribe {
                Some(scribe) => scribe.commit(changes),
                None => self.hall.committed(false, now),
            }
        }
        self.metrics.connections.set(self.mailboxes.len() as i64);
        self.metrics.tables.set(self.hall.tables() as i64);
        for (peer, delivery) in self.hall.deliveries() {
            if self.mailboxes.get(&peer).is_some_and(|mailbox| !mailbox.post(delivery)) {
                tracing::info!("dropped a reader that fell behind");
                self.mailboxes.remove(&peer);
            }
        }
    }

    /// Commits what has been decided, tells it, and then says goodbye to everyone.
    async fn stop(mut self, mut inbox: mpsc::Receiver<Input>) {
        inbox.close();
        while let Ok(input) = inbox.try_recv() {
            if let Input::Arrive(peer, mailbox) = input {
                self.mailboxes.insert(peer, mailbox);
            }
        }
        let last_commits = async {
            self.dispatch();
            while !self.hall.is_stored() {
                let full = committed(&mut self.scribe).await;
                self.hall.committed(full, now(self.started));
                self.dispatch();
            }
        };
        let stored = tokio::time::timeout(LAST_COMMIT, last_commits).await.is_ok();
        let stopping = Delivery::of(&Reply::Stopping);
        for mailbox in self.mailboxes.values() {
            mailbox.post(stopping.clone());
            mailbox.post(Delivery::Hangup);
        }
        if let Some(scribe) = self.scribe.filter(|_| stored) {
            scribe.finish().await;
        }
    }
}

async fn committed(scribe: &mut Option<Scribe>) -> bool {
    match scribe {
        Some(scribe) => scribe.committed().await,
        None => std::future::pending().await,
    }
}

fn now(started: Instant) -> Now {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let time = Time::from_millis(since_1970.as_millis() as i64).unwrap_or_default();
    Now { elapsed: started.elapsed(), time }
}
