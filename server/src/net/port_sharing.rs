//! Tells an ssh client from a Craps client on one port, and hands it over or turns it away.

use std::{io, time::Duration};

use craps_protocol::limits;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::mpsc,
    time::timeout,
};

use super::incoming::Accepted;

/// Where a host's ssh connections go. They count against none of the server's limits, and one that
/// finds the channel full is closed.
pub type SshGuests = mpsc::Sender<Accepted>;

/// Some ssh clients wait for the server to speak, which a Craps client never does. This leaves time
/// for a lost first packet of TLS to be sent again.
const SILENT_SSH: Duration = Duration::from_secs(2);
/// How long a client that is turned away has to read why.
const READING_WHY: Duration = Duration::from_secs(2);
/// More than an ssh client sends before it reads.
const FIRST_FLIGHT: u64 = 16 * 1024;

const NO_SSH: &str = "This Craps server takes no ssh guests on this port. Ask its host to use \
    `craps host --ssh` or `craps gateway`, or install Craps and use `craps join`.";

/// Gives the connection back, with nothing read from it, unless it is an ssh client's.
pub(super) async fn divert_ssh(accepted: Accepted, guests: Option<&SshGuests>) -> Option<Accepted> {
    let patience = if guests.is_some() { SILENT_SSH } else { limits::HANDSHAKE };
    let mut first = [0; 4];
    if let Ok(peeked) = timeout(patience, accepted.socket.peek(&mut first)).await {
        let first = first.get(..peeked.ok()?).filter(|first| !first.is_empty())?;
        if !b"SSH-".starts_with(first) {
            return Some(accepted);
        }
    }
    match guests {
        Some(guests) => drop(guests.try_send(accepted)),
        None => turn_ssh_away(accepted.socket, NO_SSH).await,
    }
    None
}

/// Tells an ssh client `why` it is not let in.
pub async fn turn_ssh_away(socket: TcpStream, why: &str) {
    let _ = timeout(READING_WHY, say_why(socket, why)).await;
}

async fn say_why(mut socket: TcpStream, why: &str) -> io::Result<u64> {
    socket.write_all(&[b"SSH-2.0-Craps\r\n", &*disconnect(why)].concat()).await?;
    socket.shutdown().await?;
    // Closing with bytes unread would reset the connection, and the client might lose the reason.
    tokio::io::copy(&mut socket.take(FIRST_FLIGHT), &mut tokio::io::sink()).await
}

/// An unencrypted `SSH_MSG_DISCONNECT` (RFC 4253, 6 and 11.1). OpenSSH shows its text, but not
/// that of a line before the server's version.
fn disconnect(why: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const SERVICE_NOT_AVAILABLE: [u8; 4] = 7_u32.to_be_bytes();
    const NO_LANGUAGE: [u8; 4] = [0; 4];
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let payload = [
        &[DISCONNECT][..],
        &SERVICE_NOT_AVAILABLE,
        &length(why.len()),
        why.as_bytes(),
        &NO_LANGUAGE,
    ]
    .concat();
    // Two lengths, the payload and at least four bytes of padding make a multiple of eight.
    let whole = (5 + payload.len() + 4).next_multiple_of(8);
    let padding = (whole - 5 - payload.len()) as u8;
    let mut packet = [&length(whole - 4)[..], &[padding], &payload].concat();
    packet.resize(whole, 0);
    packet
}
