//! One connection: its handshake, then requests to the hall and deliveries from it.

use std::{
    iter,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use craps_protocol::{
    Code, Password, Refusal, Reply, Request, limits,
    wire::{Greeting, Message},
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Mutex, Semaphore, mpsc},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::TaskTracker;

use super::{
    channel::{Channel, ChannelError},
    door::{Door, Pass},
    listen,
    mailbox::Mailbox,
    socket::Socket,
};
use crate::{
    dealer::Input,
    hall::{Delivery, Peer, Replay},
    metrics::Metrics,
    store::{Archive, StoreError},
};

/// How many connections over a limit are told so at one time; the rest are just closed.
const TURNED_AWAY: usize = 16;
/// How long each of those may take.
const TURNING_AWAY: Duration = Duration::from_secs(2);
/// The most deliveries in one write, so that what waits for a slow reader waits in its mailbox.
const ONE_WRITE: usize = 64;

pub(crate) type ClientChannel = Channel<Request, Reply>;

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

/// Why a connection ends early.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Refused(#[from] Refusal),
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

    fn serve(self: Arc<Self>, peer: Peer, mut channel: ClientChannel, pass: Option<Pass>) {
        self.admitted.clone().spawn(async move {
            let mailbox = Arc::new(Mailbox::default());
            if self.hall.send(Input::Arrive(peer, Arc::clone(&mailbox))).await.is_ok() {
                channel.queue(&Reply::Welcome.frame());
                let ended = self.converse(peer, &mut channel, &mailbox).await;
                let _ = self.hall.send(Input::Depart(peer)).await;
                drop(mailbox);
                Box::pin(part(channel, ended, &self.metrics)).await;
            }
            drop(pass);
        });
    }

    async fn converse(
        &self,
        peer: Peer,
        channel: &mut ClientChannel,
        mailbox: &Mailbox,
    ) -> Result<(), Fault> {
        loop {
            tokio::select! {
                request = channel.receive() => {
                    // If the hall has stopped, its last words are in the mailbox.
                    let _ = self.hall.send(Input::Request(peer, Box::new(request?))).await;
                }
                () = mailbox.filled() => {
                    for delivery in iter::from_fn(|| mailbox.take()).take(ONE_WRITE) {
                        match delivery {
                            Delivery::Frame(frame) => channel.queue(&frame),
                            Delivery::Refusal(why) => refuse(channel, *why, &self.metrics),
                            Delivery::Hangup => return Ok(()),
                            stored => Box::pin(self.send_stored(channel, stored)).await?,
                        }
                    }
                    channel.flush().await?;
                }
            }
        }
    }

    async fn send_stored(&self, channel: &mut ClientChannel, what: Delivery) -> Result<(), Fault> {
        let last = match what {
            Delivery::Replay(replay) => return self.replay(channel, *replay).await.map(drop),
            Delivery::Fetch(from) => {
                let whole = Replay { from: *from, table: None, until: None };
                self.replay(channel, whole).await?.then_some(Reply::Fetched)
            }
            Delivery::Matches(query) => {
                let page = self.read(move |archive| archive.matches(query.0.as_ref(), query.1));
                page.await?.map(Reply::Matches)
            }
            Delivery::Frame(_) | Delivery::Refusal(_) | Delivery::Hangup => return Ok(()),
        };
        match last {
            Some(reply) => channel.queue(&reply.frame()),
            None => {
                let why = Refusal::new(Code::NoMatch, "The server has no match with that id.");
                refuse(channel, why, &self.metrics);
            }
        }
        Ok(channel.flush().await?)
    }

    /// Sends stored events a page at a time, at the reader's pace. False if the match is unknown.
    async fn replay(&self, channel: &mut ClientChannel, replay: Replay) -> Result<bool, Fault> {
        let mut rest = Some(replay);
        while let Some(replay) = rest {
            let Some(page) = self.read(move |archive| archive.page(replay.from)).await? else {
                return Ok(false);
            };
            let events;
            (events, rest) = replay.turn(page);
            events.into_iter().for_each(|event| channel.queue(&Reply::Event(event).frame()));
            channel.flush().await?;
        }
        Ok(true)
    }

    async fn read<T: Default + Send + 'static>(
        &self,
        query: impl FnOnce(&Archive) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Some(archive) = &self.archive else { return Ok(T::default()) };
        // Readers queue here, so that a crowd of them takes one thread.
        let archive = Arc::clone(archive).lock_owned().await;
        let error = match tokio::task::spawn_blocking(move || query(&archive)).await {
            Ok(Ok(found)) => return Ok(found),
            Ok(Err(error)) => error.to_string(),
            Err(error) => error.to_string(),
        };
        tracing::error!("the store {error}");
        Err(Refusal::new(Code::StoreFault, "The server cannot read its store. Tell its host."))
    }
}

fn refuse(channel: &mut ClientChannel, why: Refusal, metrics: &Metrics) {
    metrics.count_refusal(why.code);
    channel.queue(&Reply::Refused(why).frame());
}

async fn handshake(
    socket: TcpStream,
    from: SocketAddr,
    tls: &TlsAcceptor,
    pass: Result<Pass, Refusal>,
    metrics: &Metrics,
) -> Option<(ClientChannel, Pass)> {
    // Without this, a roll could wait 40 ms behind an acknowledgement.
    let _ = socket.set_nodelay(true);
    let secured = tls.accept(Socket::for_server(socket)).await;
    let secured = secured.inspect_err(|error| tracing::debug!(%from, %error, "not a Craps client"));
    let mut channel = Channel::remote(secured.ok()?);
    let admitted = async {
        let password = hello(&mut channel).await?;
        let pass = pass?;
        pass.check_password(password.as_ref()).await?;
        Ok(pass)
    };
    match admitted.await {
        Ok(pass) => {
            tracing::debug!(%from, "connected");
            Some((channel, pass))
        }
        Err(fault) => {
            tracing::info!(%from, %fault, "turned away");
            part(channel, Err(fault), metrics).await;
            None
        }
    }
}

/// Agrees on a version, and returns the password that the client gives.
async fn hello(channel: &mut ClientChannel) -> Result<Option<Password>, Fault> {
    let refuse = |why| Err(Refusal::new(Code::BadRequest, why).into());
    if channel.greet().await?.agree(Greeting::OURS).is_none() {
        return refuse("The client and the server have no protocol version in common.");
    }
    match channel.receive().await? {
        Request::Hello { password } => Ok(password),
        _ => refuse("The first request must be Hello."),
    }
}

/// Ends a connection, saying why if the other end is still there to be told.
async fn part(mut channel: ClientChannel, ended: Result<(), Fault>, metrics: &Metrics) {
    let why = match ended {
        Ok(()) => return channel.close().await,
        Err(Fault::Refused(why)) => why,
        Err(Fault::Channel(fault @ (ChannelError::Oversized(_) | ChannelError::Malformed(_)))) => {
            Refusal::new(Code::BadRequest, format!("The request is refused: {fault}."))
        }
        Err(Fault::Channel(fault @ ChannelError::Flooded)) => {
            Refusal::new(Code::TooFast, format!("The connection ends: {fault}."))
        }
        Err(Fault::Channel(fault)) => return tracing::debug!(%fault, "connection ended"),
    };
    refuse(&mut channel, why, metrics);
    channel.close().await;
}
