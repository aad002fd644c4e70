//! Takes each new connection, from the network or from this process, as far as being served.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use craps_protocol::{Code, limits};
use tokio::{
    net::TcpListener,
    sync::{Mutex, Semaphore, mpsc},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::TaskTracker;

use super::{
    connection::ClientChannel,
    door::Door,
    handshake::{handshake, hello},
    listen,
};
use crate::{dealer::Input, hall::Peer, metrics::Metrics, store::Archive};

/// How many connections over a limit are told so at one time; the rest are just closed.
const TURNED_AWAY: usize = 16;
/// How long each of those may take.
const TURNING_AWAY: Duration = Duration::from_secs(2);

/// What every connection of one server shares.
pub(crate) struct Switchboard {
    pub hall: mpsc::Sender<Input>,
    /// Local play stores nothing.
    pub archive: Option<Arc<Mutex<Archive>>>,
    pub peers: AtomicU64,
    pub metrics: Metrics,
    /// Connections that are admitted, which a stopping server waits for.
    pub admitted: TaskTracker,
}

impl Switchboard {
    /// Accepts connections for ever.
    pub(crate) async fn accept(
        self: Arc<Self>,
        listener: TcpListener,
        tls: TlsAcceptor,
        door: Arc<Door>,
    ) {
        let turning_away = Arc::new(Semaphore::new(TURNED_AWAY));
        loop {
            let (socket, from) = listen::accept(&listener).await;
            let (board, tls, peer) = (Arc::clone(&self), tls.clone(), self.next_peer());
            let pass = door.admit(from.ip());
            let turn = pass.is_err().then(|| Arc::clone(&turning_away).try_acquire_owned());
            if let Some(Err(_)) = turn {
                self.metrics.count_refusal(Code::Limit);
                continue;
            }
            // A task of its own, so that the handshake's kilobytes are freed when it is done.
            tokio::spawn(async move {
                let patience = if turn.is_some() { TURNING_AWAY } else { limits::HANDSHAKE };
                match timeout(patience, handshake(socket, from, &tls, pass, &board.metrics)).await {
                    Ok(Some((channel, pass))) => board.serve(peer, channel, Some(pass)),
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
