//! What every connection of one server shares.

use std::sync::{Arc, atomic::AtomicU64};

use tokio::sync::{Mutex, mpsc};
use tokio_util::task::TaskTracker;

use crate::{driver::DriverInput, metrics::Metrics, store::StoreReader};

pub(crate) struct Shared {
    pub driver: mpsc::Sender<DriverInput>,
    /// Local play stores nothing.
    pub reader: Option<Arc<Mutex<StoreReader>>>,
    pub peers: AtomicU64,
    pub metrics: Metrics,
    /// Connections that are admitted, which a stopping server waits for.
    pub admitted: TaskTracker,
}
