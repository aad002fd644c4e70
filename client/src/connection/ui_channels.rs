//! The queues between a session's driver and its frontend.

use std::sync::Arc;

use tokio::sync::{Notify, mpsc, oneshot};

use crate::session::{Action, Update};

/// Updates that may wait for a frontend. Past that, the driver waits, and the server may drop it.
pub(crate) const BACKLOG: usize = 256;

/// A seat's two queues to and from its frontend.
pub(crate) struct UiChannels {
    pub updates: mpsc::Sender<Update>,
    pub actions: mpsc::UnboundedReceiver<Action>,
    /// Signalled once this player is seated, so that the second player gets the second seat.
    pub on_joined: Option<oneshot::Sender<()>>,
    /// Ends an automatic player's pause.
    pub hurry: Arc<Notify>,
}

impl UiChannels {
    /// Waits for `work`, unless the player quits first.
    pub(crate) async fn unless_quit<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let quit = async {
            while self.actions.recv().await.is_some_and(|action| action != Action::Quit) {}
        };
        tokio::select! {
            done = work => Some(done),
            () = quit => None,
        }
    }

    pub(crate) async fn show(&self, update: Update) {
        // A frontend that has gone has also cancelled this task.
        let _ = self.updates.send(update).await;
    }
}
