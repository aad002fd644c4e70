//! Starts and stops the driver. A `Server` adds a listening port to this; local play needs none.

use std::{sync::Arc, time::Duration};

use craps_protocol::{Reply, Request, Rules, channel::Channel};
use tokio::{sync::mpsc, task::JoinHandle};
use tokio_util::task::TaskTracker;

use crate::{
    core::{Core, Mode, Now},
    driver::{self, Driver, DriverInput},
    error::Cause,
    metrics::Metrics,
    net::shared_state::{Readers, Shared},
    store::{StoreWriter, WriterError},
};

/// How long stopping may take, well within the promised two seconds.
const STOPPING: Duration = Duration::from_millis(1500);
/// The bytes that a pipe to a client in this process holds.
const PIPE: usize = 16 * 1024;

/// A running server that clients in this process can reach without a socket.
pub struct ServerHandle {
    pub(crate) shared: Arc<Shared>,
    driver: Option<JoinHandle<Result<(), WriterError>>>,
}

impl ServerHandle {
    /// One table for play on this machine, with no store and no deadlines.
    pub fn local(rules: Rules, seats: usize) -> Self {
        let core = |now| Core::new(Mode::Local { seats }, rules, rand::make_rng(), Vec::new(), now);
        Self::open(core, None, Metrics::new())
    }

    pub(crate) fn open(
        core: impl FnOnce(Now) -> Core,
        store: Option<(Readers, StoreWriter)>,
        metrics: Metrics,
    ) -> Self {
        let (readers, writer) = store.unzip();
        let (sender, inbox) = mpsc::channel(driver::INBOX);
        let driver = tokio::spawn(Driver::new(core, writer, metrics.clone()).run(inbox));
        let shared = Shared {
            driver: sender,
            readers,
            peers: 0.into(),
            metrics,
            admitted: TaskTracker::new(),
        };
        Self { shared: Arc::new(shared), driver: Some(driver) }
    }

    /// A client's end of a new connection.
    pub fn connect(&self) -> Channel<Reply, Request> {
        let (ours, theirs) = tokio::io::duplex(PIPE);
        Arc::clone(&self.shared).attach(Channel::in_memory(ours));
        Channel::in_memory(theirs)
    }

    /// A second handle to the same server, which can connect to it but does not wait for its end.
    pub(crate) fn connector(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), driver: None }
    }

    /// Finishes if the driver has ended, which before [`Self::close`] is a failure.
    pub(crate) async fn ended(&self) {
        self.shared.driver.closed().await;
    }

    /// Stops the driver, and says why if it has failed.
    pub(crate) async fn close(self) -> Result<(), Cause> {
        let mut outcome = Ok(());
        let closing = async {
            let _ = self.shared.driver.send(DriverInput::Stop).await;
            if let Some(driver) = self.driver {
                outcome = match driver.await {
                    Ok(ended) => ended.map_err(Cause::Writer),
                    Err(why) => Err(Cause::Driver(why)),
                };
            }
            self.shared.admitted.close();
            self.shared.admitted.wait().await;
        };
        let _ = tokio::time::timeout(STOPPING, closing).await;
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_dead_driver_is_noticed_and_named() {
        let handle = ServerHandle::local(Rules::default(), 1);
        handle.driver.as_ref().unwrap().abort();
        handle.ended().await;
        let why = handle.close().await.unwrap_err().to_string();
        assert!(why.contains("the task that runs its tables has died"), "{why}");
    }
}
