//! The thread that writes to the store, and tries again until the disk takes it.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use craps_protocol::{Event, Fact};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{Result, Store, StoreError, log_lines};
use crate::{core::Change, metrics::Metrics};

const RETRY: Duration = Duration::from_millis(200);
/// How often an idle writer looks whether its files are still there.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// Why nothing more can be committed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriterError {
    #[error("the database {} {why}", .path.display())]
    Store { path: PathBuf, why: StoreError },
    #[error("the thread that writes its store has died")]
    Died,
}

/// Whether the store is full after a commit.
type Report = Result<bool, WriterError>;

/// Only one commit is under way at a time, so neither channel ever holds more than one.
pub(crate) struct StoreWriter {
    changes: mpsc::Sender<Vec<Change>>,
    done: UnboundedReceiver<Report>,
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
            let path = store.path.clone();
            if let Err(why) = write(store, max_store, &to_commit, &report, &metrics) {
                let _ = report.send(Err(WriterError::Store { path, why }));
            }
            drop(lock);
        })?;
        Ok(Self { changes, done })
    }

    pub(crate) fn commit(&self, changes: Vec<Change>) {
        // If the thread has gone, `committed` says so.
        let _ = self.changes.send(changes);
    }

    /// Waits for the commit under way. Returns whether the store is now full.
    pub(crate) async fn committed(&mut self) -> Report {
        self.done.recv().await.unwrap_or(Err(WriterError::Died))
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
    done: &UnboundedSender<Report>,
    metrics: &Metrics,
) -> Result {
    let mut full = None;
    loop {
        let changes = match batches.recv_timeout(IDLE_CHECK) {
            Ok(changes) => changes,
            Err(RecvTimeoutError::Timeout) => {
                retry(|| store.files.check(), done, metrics)?;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let began = Instant::now();
        retry(|| store.commit(&changes), done, metrics)?;
        // Afterwards, since the files may go at any moment before the commit ends.
        retry(|| store.files.check(), done, metrics)?;
        metrics.commits.observe(began.elapsed().as_secs_f64());
        metrics.rolls.inc_by(changes.iter().filter(|change| is_a_roll(change)).count() as u64);
        // A full store only stops new matches, so its size can wait while all are in mid-play.
        if full.is_none() || !changes.iter().all(is_mid_match) {
            full = Some(store.size().is_ok_and(|size| size >= max_store));
        }
        let _ = done.send(Ok(full == Some(true)));
        changes.iter().for_each(log_lines::note);
    }
    store.close();
    Ok(())
}

/// Repeats `attempt` until it works, cannot ever work, or is no longer waited for.
fn retry(
    mut attempt: impl FnMut() -> Result,
    done: &UnboundedSender<Report>,
    metrics: &Metrics,
) -> Result {
    let mut reported = false;
    while let Err(error) = attempt() {
        metrics.failed_commits.inc();
        if error.is_permanent() || done.is_closed() {
            return Err(error);
        }
        if !std::mem::replace(&mut reported, true) {
            tracing::error!("the store {error}; trying again until it works");
        }
        thread::sleep(RETRY);
    }
    Ok(())
}

fn is_mid_match(change: &Change) -> bool {
    matches!(change, Change::Event { event, .. } if !matches!(event.fact, Fact::MatchStarted(_) | Fact::MatchEnded(_)))
}

fn is_a_roll(change: &Change) -> bool {
    matches!(
        change,
        Change::Event { event: Event { fact: Fact::Rolled(_) | Fact::Thrown(_), .. }, .. }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_dead_thread_is_reported() {
        let mut writer = StoreWriter { changes: mpsc::channel().0, done: unbounded_channel().1 };
        writer.commit(Vec::new());
        assert!(matches!(writer.committed().await, Err(WriterError::Died)));
    }
}
