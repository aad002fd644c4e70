//! Takes each new connection, from the network or from this process, as far as being served.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use craps_protocol::{Code, limits};
use tokio::{sync::Semaphore, time::timeout};
use tokio_rustls::TlsAcceptor;

use super::{
    admission::Admission,
    connection::ClientChannel,
    handshake::{handshake, hello},
    incoming::Incoming,
    port_sharing::{SshGuests, divert_ssh},
    shared_state::Shared,
};
use crate::core::Peer;

/// How many connections over a limit are heard out at one time; the rest are just closed.
const TURNED_AWAY: usize = 16;
/// How long each of those may take.
const TURNING_AWAY: Duration = Duration::from_secs(2);

impl Shared {
    /// Accepts connections for ever.
    pub(crate) async fn accept(
        self: Arc<Self>,
        mut incoming: Incoming,
        ssh: Option<SshGuests>,
        tls: TlsAcceptor,
        admission: Arc<Admission>,
    ) {
        let turning_away = Arc::new(Semaphore::new(TURNED_AWAY));
        loop {
            let accepted = incoming.next().await;
            let (from, ssh) = (accepted.source, ssh.clone());
            let (shared, tls, peer) = (Arc::clone(&self), tls.clone(), self.next_peer());
            let (permit, admission) = (admission.admit(from.origin()), Arc::clone(&admission));
            let turn = permit.is_err().then(|| Arc::clone(&turning_away).try_acquire_owned());
            if let Some(Err(_)) = turn {
                self.metrics.count_refusal(Code::Limit);
                continue;
            }
            // A task of its own, so that the handshake's kilobytes are freed when it is done.
            tokio::spawn(async move {
                let patience = if turn.is_some() { TURNING_AWAY } else { limits::HANDSHAKE };
                let admitted = async {
                    let accepted = divert_ssh(accepted, ssh.as_ref()).await?;
                    handshake(accepted, &tls, permit, &admission, &shared).await
                };
                match timeout(patience, admitted).await {
                    Ok(Some((channel, permit))) => shared.serve(peer, channel, Some(permit)),
                    Ok(None) => {}
                    Err(_) => tracing::debug!(%from, "handshake timed out"),
                }
                drop(turn);
            });
        }
    }

    /// Serves a client in this process, which needs no password.
    pub(crate) fn attach(self: Arc<Self>, mut channel: ClientChannel) {
        let peer = self.next_peer();
        tokio::spawn(async move {
            if hello(&mut channel).await.is_ok() {
                self.serve(peer, channel, None);
            }
        });
    }

    fn next_peer(&self) -> Peer {
        Peer(self.peers.fetch_add(1, Ordering::Relaxed))
    }
}
