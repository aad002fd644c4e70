//! Claims a name on the lobby's own connection. On any other, the server would take the claim for
//! a stranger's, and give us a number.

use craps_protocol::{ClaimCode, Name, Reply, Request, ServerKey, channel::ChannelError};
use tokio::sync::{mpsc, oneshot};

use crate::{
    connection::{claim, lost},
    data::DataDir,
    failure::Failure,
    plan::first_visit::{RETRY, is_put_off},
};

/// How often a claim that the server puts off is tried again, while a command waits for it.
const RETRIES: usize = 10;

pub(super) type Answer = oneshot::Sender<Result<Reply, Failure>>;

/// Its answers come only while someone takes the lobby client's updates.
#[derive(Clone)]
pub(crate) struct Claimer {
    /// Whether its claim is that of a first visit.
    pub(super) automatic: bool,
    pub(super) key: ServerKey,
    pub(super) data: DataDir,
    pub(super) requests: mpsc::UnboundedSender<(Request, Answer)>,
}

impl Claimer {
    /// Returns the name as the server spells it, and its code.
    pub(crate) async fn claim(
        &self,
        name: &Name,
        given: Option<&ClaimCode>,
    ) -> Result<(Name, ClaimCode), Failure> {
        let ask = async |request| {
            let (answer, answered) = oneshot::channel();
            let _ = self.requests.send((request, answer));
            answered.await.unwrap_or_else(|_| Err(lost(ChannelError::Closed)))
        };
        claim(ask, self.key, &self.data, name, given, self.automatic).await
    }

    /// Waits its turn if the server is slowing claims, as it does for a room of people who share an
    /// address.
    pub(super) async fn claim_patiently(self, name: Name) -> Result<(Name, ClaimCode), Failure> {
        for _ in 0..RETRIES {
            match self.claim(&name, None).await {
                Err(why) if is_put_off(&why) => tokio::time::sleep(RETRY).await,
                settled => return settled,
            }
        }
        self.claim(&name, None).await
    }
}
