//! The bounded queue from the driver to one connection.
//!
//! A tokio channel would do, but for the kilobytes it holds while empty.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

use craps_protocol::limits::QUEUED_MESSAGES;

use crate::tables::Delivery;

/// The capacity that an empty mailbox keeps, so that a roll allocates none.
const KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Mailbox(Mutex<Inside>);

#[derive(Default)]
struct Inside {
    queue: VecDeque<Delivery>,
    reader: Option<Waker>,
}

impl Mailbox {
    /// Never waits. Returns false if the reader has fallen too far behind and is being dropped.
    pub(crate) fn post(&self, delivery: Delivery) -> bool {
        let mut inside = self.inside();
        let fits = inside.queue.len() < QUEUED_MESSAGES;
        if fits {
            inside.queue.push_back(delivery);
        } else {
            inside.queue = [Delivery::Hangup].into();
        }
        let reader = inside.reader.take();
        drop(inside);
        reader.into_iter().for_each(Waker::wake);
        fits
    }

    /// Waits until there is something to [take](Self::take).
    pub(crate) async fn filled(&self) {
        poll_fn(|context| {
            let mut inside = self.inside();
            if !inside.queue.is_empty() {
                return Poll::Ready(());
            }
            inside.queue.shrink_to(KEPT);
            inside
                .reader
                .get_or_insert_with(|| context.waker().clone())
                .clone_from(context.waker());
            Poll::Pending
        })
        .await;
    }

    pub(crate) fn take(&self) -> Option<Delivery> {
        self.inside().queue.pop_front()
    }

    fn inside(&self) -> MutexGuard<'_, Inside> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::Reply;

    use super::*;

    fn fill(mailbox: &Mailbox) {
        assert!((0..QUEUED_MESSAGES).all(|_| mailbox.post(Delivery::of(&Reply::Paused))));
    }

    fn empty(mailbox: &Mailbox) -> Vec<Delivery> {
        std::iter::from_fn(|| mailbox.take()).collect()
    }

    #[test]
    fn taking_makes_room_again() {
        let mailbox = Mailbox::default();
        for _ in 0..2 {
            fill(&mailbox);
            assert_eq!(empty(&mailbox).len(), QUEUED_MESSAGES);
        }
    }

    #[test]
    fn one_message_too_many_frees_the_queue_and_hangs_up() {
        let mailbox = Mailbox::default();
        fill(&mailbox);
        assert!(!mailbox.post(Delivery::of(&Reply::Paused)));
        assert!(mailbox.inside().queue.capacity() < QUEUED_MESSAGES);
        assert!(matches!(empty(&mailbox)[..], [Delivery::Hangup]));
    }
}
