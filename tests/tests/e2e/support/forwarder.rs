//! A bad link on loopback: it passes bytes on in small pieces, and cuts every connection.

use std::{io, net::SocketAddr, ops::Range};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{ReadHalf, WriteHalf},
    },
    runtime::{Builder, Runtime},
};

use super::Server;

/// The bytes after which one direction is cut: from within the handshake to many events after it.
const LIFE: Range<usize> = 200..6000;
/// Every third connection lives this much longer, since catching up needs a whole TLS record.
const REPRIEVE: usize = 18_000;
const PIECE: usize = 24;

/// Stops when it is dropped.
pub struct Forwarder {
    /// The server's invite, with the forwarder's port.
    pub invite: String,
    _runtime: Runtime,
}

impl Forwarder {
    /// The first connection outlives its handshake, because a client that never got in does not retry.
    pub fn start(server: &Server, seed: u64) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let target = server.address.parse().unwrap();
        runtime.spawn(async move {
            let mut rng = StdRng::seed_from_u64(seed);
            let mut lives = [LIFE.end; 2];
            for extra in [0, 0, REPRIEVE].into_iter().cycle() {
                let Ok((client, _)) = listener.accept().await else { break };
                tokio::spawn(forward(client, target, lives, rng.random()));
                lives = lives.map(|_| rng.random_range(LIFE) + extra);
            }
        });
        Self { invite: server.invite.replace(&server.address, &address), _runtime: runtime }
    }
}

async fn forward(
    mut client: TcpStream,
    target: SocketAddr,
    [up, down]: [usize; 2],
    seed: u64,
) -> io::Result<()> {
    let mut server = TcpStream::connect(target).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    tokio::select! {
        cut = trickle(from_client, to_server, up, seed) => cut,
        cut = trickle(from_server, to_client, down, !seed) => cut,
    }
}

async fn trickle(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    mut life: usize,
    seed: u64,
) -> io::Result<()> {
    let (mut rng, mut piece) = (StdRng::seed_from_u64(seed), [0; PIECE]);
    while life > 0 {
        let most = rng.random_range(1..=PIECE).min(life);
        let count @ 1.. = from.read(&mut piece[..most]).await? else { break };
        to.write_all(&piece[..count]).await?;
        life -= count;
    }
    Ok(())
}
