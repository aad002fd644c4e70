//! The bounded queue from the driver to one connection.
//!
//! A tokio channel would do, but for the kilobytes it holds while empty.

use std::{
    collections::VecDeque,
    future::poll_fn,
    mem,
    pin::pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Wake, Waker},
};

use craps_protocol::limits::QUEUED_MESSAGES;

use crate::core::Delivery;

/// The capacity that an empty mailbox keeps, so that a roll allocates none.
const KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Mailbox(Mutex<Inside>);

#[derive(Default)]
struct Inside {
    queue: VecDeque<Delivery>,
    reader: Option<Waker>,
    /// Whether the connection's socket has been found to have nothing, and has not woken us since.
    socket_is_idle: bool,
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
        wake_reader(inside);
        fits
    }

    /// Waits for `listen`, or returns nothing once there is something to [take](Self::take).
    ///
    /// Unlike `select!`, it polls the socket only when that may have news, which spares every write
    /// a read through TLS. So `listen` must wait for the same things on each call.
    pub(crate) async fn filled_or<T>(
        self: &Arc<Self>,
        listen: impl Future<Output = T>,
    ) -> Option<T> {
        let (mut listen, socket_waker) = (pin!(listen), Waker::from(Arc::clone(self)));
        poll_fn(|context| {
            let mut inside = self.inside();
            inside.reader = Some(context.waker().clone());
            let filled = !inside.queue.is_empty();
            if !filled {
                inside.queue.shrink_to(KEPT);
            }
            let was_idle = mem::replace(&mut inside.socket_is_idle, true);
            drop(inside);
            if !was_idle
                && let Poll::Ready(heard) =
                    listen.as_mut().poll(&mut Context::from_waker(&socket_waker))
            {
                self.inside().socket_is_idle = false;
                return Poll::Ready(Some(heard));
            }
            if filled { Poll::Ready(None) } else { Poll::Pending }
        })
        .await
    }

    pub(crate) fn take(&self) -> Option<Delivery> {
        self.inside().queue.pop_front()
    }

    fn inside(&self) -> MutexGuard<'_, Inside> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How the connection's socket and its heartbeat wake it.
impl Wake for Mailbox {
    fn wake(self: Arc<Self>) {
        let mut inside = self.inside();
        inside.socket_is_idle = false;
        wake_reader(inside);
    }
}

/// Unlocks first, so that the reader does not wake only to wait for the lock.
fn wake_reader(mut inside: MutexGuard<'_, Inside>) {
    let reader = inside.reader.take();
    drop(inside);
    reader.into_iter().for_each(Waker::wake);
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use craps_protocol::Reply;
    use futures_util::FutureExt;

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
    fn the_socket_is_polled_only_after_it_has_woken_or_answered() {
        let mailbox = Arc::new(Mailbox::default());
        let (polls, waker) = (Cell::new(0), Cell::new(None));
        let wait = |socket: Poll<()>| {
            let listen = poll_fn(|context| {
                polls.set(polls.get() + 1);
                waker.set(Some(context.waker().clone()));
                socket
            });
            (mailbox.filled_or(listen).now_or_never(), polls.take())
        };
        assert_eq!(wait(Poll::Pending), (None, 1));
        mailbox.post(Delivery::Hangup);
        assert_eq!(wait(Poll::Pending), (Some(None), 0));
        waker.take().unwrap().wake();
        assert_eq!(wait(Poll::Ready(())), (Some(Some(())), 1), "even while deliveries wait");
        assert_eq!(wait(Poll::Pending), (Some(None), 1));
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
