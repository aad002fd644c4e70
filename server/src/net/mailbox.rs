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

#[cfg(test)]
mod tests {
    use craps_protocol::Reply;

    use super::*;

    fn fill(mailbox: &Mailbox) {
        assert!((0..QUEUED_MESSAGES).all(|_| mailbox.post(Delivery::of(&Reply::Paused))));
    }

    #[tokio::test]
    async fn collecting_makes_room_again() {
        let mailbox = Mailbox::default();
        for _ in 0..2 {
            fill(&mailbox);
            assert_eq!(mailbox.collect().await.len(), QUEUED_MESSAGES);
        }
    }

    #[tokio::test]
    async fn one_message_too_many_frees_the_queue_and_hangs_up() {
        let mailbox = Mailbox::default();
        fill(&mailbox);
        assert!(!mailbox.post(Delivery::of(&Reply::Paused)));
        let left = mailbox.collect().await;
        assert!(matches!(left[..], [Delivery::Hangup]) && left.capacity() < QUEUED_MESSAGES);
    }
}
