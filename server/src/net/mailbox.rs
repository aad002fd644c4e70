//! The bounded queue from the hall to one connection.
//!
//! A tokio channel would do, but for the kilobytes it holds while empty.

use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use craps_protocol::limits::QUEUED_MESSAGES;
use tokio::sync::Notify;

use crate::hall::Delivery;

#[derive(Default)]
pub(crate) struct Mailbox {
    queue: Mutex<Vec<Delivery>>,
    arrived: Notify,
}

impl Mailbox {
    /// Never waits. Returns false if the reader has fallen too far behind and is being dropped.
    pub(crate) fn post(&self, delivery: Delivery) -> bool {
        let mut queue = self.queue();
        let fits = queue.len() < QUEUED_MESSAGES;
        if fits {
            queue.push(delivery);
        } else {
            *queue = vec![Delivery::Hangup];
        }
        self.arrived.notify_one();
        fits
    }

    /// Everything posted so far, once there is anything. Cancelling this loses nothing.
    pub(crate) async fn collect(&self) -> Vec<Delivery> {
        self.arrived.notified().await;
        mem::take(&mut *self.queue())
    }

    fn queue(&self) -> MutexGuard<'_, Vec<Delivery>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
