//! The client's side of bore 0.6's protocol: JSON messages, each ended by a zero byte.
//!
//! A control connection holds a public port open and announces each guest. For each, we dial the
//! relay again and name the guest, and from then on that connection carries the guest's bytes.

use std::{net::SocketAddr, time::Duration};

use craps_protocol::{limits, printable};
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpStream, ToSocketAddrs},
    time::{Instant, timeout},
};

use super::{
    error::Fault,
    settings::{RelaySecret, RelaySettings},
};

/// Bytes in a message, with its end.
const MESSAGE: u64 = 257;
/// How long connecting, or an answer, may take.
const ANSWER: Duration = Duration::from_secs(5);
/// A relay with no secret closes after waiting three seconds for us to speak. One that closes
/// before this time has another reason.
const AWAITING_US: Duration = Duration::from_secs(2);

#[derive(Serialize)]
enum ToRelay {
    Authenticate(String),
    /// Asks for this public port, or with 0 for any.
    Hello(u16),
    Accept(GuestId),
}

#[derive(Deserialize)]
enum FromRelay {
    /// A UUID, whose bytes are to be signed with the secret.
    Challenge(String),
    Hello(u16),
    /// Comes twice a second.
    Heartbeat,
    Connection(GuestId),
    Error(String),
}

/// The relay's name for a guest who waits at the public port.
#[derive(Serialize, Deserialize)]
pub(super) struct GuestId(String);

/// A public port, open until this is dropped.
pub(super) struct Tunnel {
    control: Connection,
    pub port: u16,
    /// The machine that has the port, since the relay's name may stand for several.
    pub machine: SocketAddr,
}

impl Tunnel {
    /// Opens `port`, or else any.
    pub(super) async fn open(relay: &RelaySettings, port: Option<u16>) -> Result<Self, Fault> {
        let address = (relay.address.host(), relay.address.port());
        let mut control = Connection::open(address, relay.secret.as_ref()).await?;
        let machine = control.0.get_ref().peer_addr()?;
        control.send(&ToRelay::Hello(port.unwrap_or(0))).await?;
        match control.receive(ANSWER).await? {
            FromRelay::Hello(port @ 1..) => Ok(Self { control, port, machine }),
            FromRelay::Challenge(_) => Err(Fault::SecretNeeded),
            FromRelay::Error(why) => Err(match why.as_str() {
                "invalid secret" => Fault::WrongSecret,
                "port already in use" => Fault::PortInUse,
                _ => Fault::Refused(printable(&why)),
            }),
            _ => Err(Fault::NotBore),
        }
    }

    pub(super) async fn next_guest(&mut self) -> Result<GuestId, Fault> {
        loop {
            match self.control.receive(limits::SILENCE).await? {
                FromRelay::Connection(guest) => return Ok(guest),
                FromRelay::Heartbeat => {}
                FromRelay::Error(why) => return Err(Fault::Refused(printable(&why))),
                FromRelay::Challenge(_) | FromRelay::Hello(_) => return Err(Fault::NotBore),
            }
        }
    }
}

/// The connection of a guest who has been announced.
pub(super) async fn accept(
    machine: SocketAddr,
    secret: Option<&RelaySecret>,
    guest: GuestId,
) -> Result<TcpStream, Fault> {
    let mut connection = Connection::open(machine, secret).await?;
    connection.send(&ToRelay::Accept(guest)).await?;
    // The buffer is empty, since the guest's bytes come only after that message.
    Ok(connection.0.into_inner())
}

struct Connection(BufReader<TcpStream>);

impl Connection {
    async fn open(to: impl ToSocketAddrs, secret: Option<&RelaySecret>) -> Result<Self, Fault> {
        let began = Instant::now();
        let socket = timeout(ANSWER, TcpStream::connect(to)).await.map_err(|_| Fault::Silent)??;
        socket.set_nodelay(true)?;
        let mut connection = Self(BufReader::new(socket));
        let Some(secret) = secret else { return Ok(connection) };
        let challenge = match connection.receive(ANSWER).await {
            Ok(FromRelay::Challenge(uuid)) => uuid.replace('-', ""),
            Ok(_) => return Err(Fault::NotBore),
            Err(Fault::Closed) if began.elapsed() >= AWAITING_US => {
                return Err(Fault::SecretUnasked);
            }
            Err(fault) => return Err(fault),
        };
        let challenge = data_encoding::HEXLOWER_PERMISSIVE.decode(challenge.as_bytes()).ok();
        let answer = challenge.and_then(|bytes| secret.answer(&bytes)).ok_or(Fault::NotBore)?;
        connection.send(&ToRelay::Authenticate(answer)).await?;
        Ok(connection)
    }

    /// A connection's few messages fit the socket's buffer, so this never waits for the relay.
    async fn send(&mut self, message: &ToRelay) -> Result<(), Fault> {
        let mut bytes = serde_json::to_vec(message).map_err(std::io::Error::from)?;
        bytes.push(0);
        Ok(self.0.write_all(&bytes).await?)
    }

    async fn receive(&mut self, patience: Duration) -> Result<FromRelay, Fault> {
        let (mut bytes, mut bounded) = (Vec::new(), (&mut self.0).take(MESSAGE));
        timeout(patience, bounded.read_until(0, &mut bytes)).await.map_err(|_| Fault::Silent)??;
        match bytes.split_last() {
            None => Err(Fault::Closed),
            Some((0, json)) => serde_json::from_slice(json).map_err(|_| Fault::NotBore),
            Some(_) => Err(Fault::NotBore),
        }
    }
}
