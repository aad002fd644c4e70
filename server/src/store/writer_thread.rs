//! The thread that writes to the store, and tries again until the disk takes it.

use std::{
    fs::File,
    io,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use craps_protocol::{Event, Fact};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{Store, log_lines};
use crate::{metrics::Metrics, tables::Change};

const RETRY: Duration = Duration::from_millis(200);

/// Only one commit is under way at a time, so neither channel ever holds more than one.
pub(crate) struct StoreWriter {
    changes: mpsc::Sender<Vec<Change>>,
    /// For each commit, whether the store is now full.
    done: UnboundedReceiver<bool>,
}

impl StoreWriter {
    /// The thread keeps the folder's `lock` for as long as it might write.
    pub(crate) fn start(
        store: Store,
        max_store: u64,
        lock: File,
        metrics: Metrics,
    ) -> io::Result<Self> {
        let (changes, to_commit) = mpsc::channel();
        let (report, done) = unbounded_channel();
        thread::Builder::new().name("store-writer".into()).spawn(move || {
            write(store, max_store, &to_commit, &report, &metrics);
            drop(lock);
        })?;
        Ok(Self { changes, done })
    }

    pub(crate) fn commit(&self, changes: Vec<Change>) {
        // If the thread has gone, the commit is never reported and play stays paused.
        let _ = self.changes.send(changes);
    }

    /// Waits for the commit under way. Returns whether the store is now full.
    pub(crate) async fn committed(&mut self) -> bool {
        match self.done.recv().await {
            Some(full) => full,
            None => std::future::pending().await,
        }
    }

    /// Waits until the store is closed.
    pub(crate) async fn finish(mut self) {
        drop(self.changes);
        while self.done.recv().await.is_some() {}
    }
}

fn write(
    mut store: Store,
    max_store: u64,
    batches: &mpsc::Receiver<Vec<Change>>,
    done: &UnboundedSender<bool>,
    metrics: &Metrics,
) {
    for changes in batches {
        let (began, mut reported) = (Instant::now(), false);
        while let Err(error) = store.commit(&changes) {
            metrics.failed_commits.inc();
            if !std::mem::replace(&mut reported, true) {
                tracing::error!("the store {error}; trying again until it works");
            }
            if done.is_closed() {
                return;
            }
            thread::sleep(RETRY);
        }
        metrics.commits.observe(began.elapsed().as_secs_f64());
        metrics.rolls.inc_by(changes.iter().filter(|change| is_a_roll(change)).count() as u64);
        let _ = done.send(store.size().is_ok_and(|size| size >= max_store));
        changes.iter().for_each(log_lines::note);
    }
    store.close();
}

fn is_a_roll(change: &Change) -> bool {
    matches!(change, Change::Event { event: Event { fact: Fact::Rolled(_), .. }, .. })
}
