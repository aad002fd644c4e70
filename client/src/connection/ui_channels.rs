//! What joins a link to its face.

use tokio::sync::{mpsc, oneshot};

use crate::session::{Action, Update};

/// Updates that may wait for a face. Past that, the link waits, and the server may drop it.
pub(crate) const BACKLOG: usize = 256;

/// A seat's two queues to and from its face.
pub(crate) struct UiChannels {
    pub updates: mpsc::Sender<Update>,
    pub actions: mpsc::UnboundedReceiver<Action>,
    /// Told when the seat is taken, for whoever must come after it.
    pub on_joined: Option<oneshot::Sender<()>>,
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
        // A face that has gone has also cancelled us.
        let _ = self.updates.send(update).await;
    }
}
