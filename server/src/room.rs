//! A hall with its dealer at work. A server adds a port to it; local play does without.

use std::{sync::Arc, time::Duration};

use craps_protocol::{Reply, Request, Rules};
use tokio::{
    sync::{Mutex, mpsc},
    task::JoinHandle,
};
use tokio_util::task::TaskTracker;

use crate::{
    dealer::{self, Dealer, Input},
    hall::{Hall, Mode, Recovered},
    metrics::Metrics,
    net::{channel::Channel, switchboard::Switchboard},
    scribe::Scribe,
    store::Archive,
};

/// How long stopping may take, with room to spare in the promised two seconds.
const STOPPING: Duration = Duration::from_millis(1500);
/// The bytes that a pipe to a client in this process holds.
const PIPE: usize = 16 * 1024;

/// A store that has been opened, and what it held.
pub(crate) struct Storage {
    pub tables: Vec<Recovered>,
    pub archive: Archive,
    pub full: bool,
    pub scribe: Scribe,
}

/// A running hall that clients in this process can reach without a socket.
pub struct Room {
    pub(crate) board: Arc<Switchboard>,
    dealer: Option<JoinHandle<()>>,
}

impl Room {
    /// One table for play on this machine, with no store and no deadlines.
    pub fn local(rules: Rules, seats: usize) -> Self {
        Self::open(Mode::Local { seats }, rules, None, Metrics::new())
    }

    pub(crate) fn open(
        mode: Mode,
        rules: Rules,
        storage: Option<Storage>,
        metrics: Metrics,
    ) -> Self {
        let (tables, archive, full, scribe) = match storage {
            Some(Storage { tables, archive, full, scribe }) => {
                (tables, Some(archive), full, Some(scribe))
            }
            None => (Vec::new(), None, false, None),
        };
        let hall = |now| {
            let mut hall = Hall::new(mode, rules, rand::make_rng(), tables, now);
            hall.committed(full, now);
            hall
        };
        let (sender, inbox) = mpsc::channel(dealer::INBOX);
        let dealer = tokio::spawn(Dealer::new(hall, scribe, metrics.clone()).run(inbox));
        let board = Switchboard {
            hall: sender,
            archive: archive.map(|archive| Arc::new(Mutex::new(archive))),
            peers: 0.into(),
            metrics,
            admitted: TaskTracker::new(),
        };
        Self { board: Arc::new(board), dealer: Some(dealer) }
    }

    /// A client's end of a new connection.
    pub fn connect(&self) -> Channel<Reply, Request> {
        let (ours, theirs) = tokio::io::duplex(PIPE);
        Arc::clone(&self.board).attach(Channel::in_memory(ours));
        Channel::in_memory(theirs)
    }

    /// The same room, for someone who only connects to it.
    pub(crate) fn another_way_in(&self) -> Self {
        Self { board: Arc::clone(&self.board), dealer: None }
    }

    pub(crate) async fn close(self) {
        let closing = async {
            let _ = self.board.hall.send(Input::Stop).await;
            if let Some(dealer) = self.dealer {
                let _ = dealer.await;
            }
            self.board.admitted.close();
            self.board.admitted.wait().await;
        };
        let _ = tokio::time::timeout(STOPPING, closing).await;
    }
}
