//! What every connection of one server shares.

use std::sync::{Arc, atomic::AtomicU64};

use tokio::sync::{Mutex, mpsc};
use tokio_util::task::TaskTracker;

use crate::{
    driver::DriverInput,
    metrics::Metrics,
    store::{Store, StoreError, StoreReader},
};

pub(crate) struct Shared {
    pub driver: mpsc::Sender<DriverInput>,
    /// Local play stores nothing.
    pub readers: Option<Readers>,
    pub peers: AtomicU64,
    pub metrics: Metrics,
    /// Connections that are admitted, which a stopping server waits for.
    pub admitted: TaskTracker,
}

/// Queries queue at a reader, so that a crowd of them takes one thread.
pub(crate) type Reader = Arc<Mutex<StoreReader>>;

/// Two connections to the store, so that a player who catches up never waits for a search.
pub(crate) struct Readers {
    pub events: Reader,
    pub searches: Reader,
}

impl Readers {
    pub(crate) fn open(store: &Store) -> Result<Self, StoreError> {
        let open = || store.reader().map(|reader| Arc::new(Mutex::new(reader)));
        Ok(Self { events: open()?, searches: open()? })
    }
}
