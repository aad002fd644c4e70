//! Connects to a server, checks its key, agrees on a version and gives the password.

use std::{io, time::Duration};

use craps_protocol::channel::{Channel, ChannelError};
use craps_protocol::{
    Address, Invite, Password, Reply, Request, ServerKey,
    limits::CONNECTING,
    wire::{Greeting, Version},
};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{
    net::{TcpStream, lookup_host},
    time::{sleep, timeout},
};

use super::tls;
use crate::{
    data::DataDir,
    failure::{Failure, Kind},
};

/// How long one of a host's addresses is tried alone before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);

pub type ServerChannel = Channel<Reply, Request>;

/// A server whose key has been accepted.
#[derive(Clone, Debug)]
pub struct Remote {
    pub address: Address,
    pub key: ServerKey,
    pub password: Option<Password>,
}

impl Remote {
    /// The first connection, which settles the key: the invite's, or else the one first seen there.
    pub(crate) async fn first_connect(
        invite: &Invite,
        password: Option<Password>,
        data: &DataDir,
    ) -> Result<(Self, ServerChannel), Failure> {
        let address = &invite.address;
        let accept = |key, loopback| check_key(invite, key, loopback, data);
        let (channel, key) = dial(address, password.clone(), accept).await?;
        Ok((Self { address: address.clone(), key, password }, channel))
    }

    /// Another connection to the same server.
    pub async fn connect(&self) -> Result<ServerChannel, Failure> {
        let same = |key, _| if key == self.key { Ok(()) } else { Err(changed_key(&self.address)) };
        Ok(dial(&self.address, self.password.clone(), same).await?.0)
    }
}

/// Checks `key` against the invite's, or else against the one remembered, and remembers it.
fn check_key(
    invite: &Invite,
    key: ServerKey,
    loopback: bool,
    data: &DataDir,
) -> Result<(), Failure> {
    let address = &invite.address;
    match invite.key {
        Some(pinned) if pinned != key => Err(wrong_key(address)),
        // Different servers reuse one loopback port, so no key is remembered for it.
        _ if loopback => Ok(()),
        None if data.knows(address, key)? == Some(false) => Err(changed_key(address)),
        _ => data.trust(address, key),
    }
}

/// `accept` is given the server's key, and whether it is on this machine.
async fn dial(
    address: &Address,
    password: Option<Password>,
    accept: impl FnOnce(ServerKey, bool) -> Result<(), Failure>,
) -> Result<(ServerChannel, ServerKey), Failure> {
    let attempt = async {
        let socket = reach(address).await.map_err(|why| unreachable(address, &why))?;
        let loopback = socket.peer_addr().is_ok_and(|peer| peer.ip().to_canonical().is_loopback());
        let (stream, key) = tls::secure(socket).await.map_err(|why| not_craps(address, &why))?;
        accept(key, loopback)?;
        let mut channel = Channel::remote(stream);
        introduce(&mut channel, password).await?;
        Ok((channel, key))
    };
    let silence = || Err(unreachable(address, &io::ErrorKind::TimedOut.into()));
    timeout(CONNECTING, attempt).await.unwrap_or_else(|_| silence())
}

async fn reach(address: &Address) -> io::Result<TcpStream> {
    let unknown = |_| io::Error::from(io::ErrorKind::NotFound);
    let found = lookup_host((address.host(), address.port())).await.map_err(unknown)?;
    let mut tries: FuturesUnordered<_> = (0..)
        .zip(found)
        .map(|(place, address)| async move {
            if place > 0 {
                sleep(HEAD_START * place).await;
            }
            TcpStream::connect(address).await
        })
        .collect();
    let mut failure = io::ErrorKind::NotFound.into();
    while let Some(tried) = tries.next().await {
        match tried {
            Ok(socket) => return socket.set_nodelay(true).map(|()| socket),
            Err(why) => failure = why,
        }
    }
    Err(failure)
}

/// Agrees on a version and gives the password.
pub async fn introduce(
    channel: &mut ServerChannel,
    password: Option<Password>,
) -> Result<(), Failure> {
    channel.greet().await.map_err(|why| match why {
        ChannelError::NoCommonVersion(theirs) => no_common_version(theirs),
        why => lost(why),
    })?;
    channel.send(&Request::Hello { password }).await.map_err(lost)?;
    match channel.receive().await.map_err(lost)? {
        Reply::Welcome => Ok(()),
        Reply::Refused(refusal) => Err(refusal.into()),
        _ => Err(lost(ChannelError::Closed)),
    }
}

fn no_common_version(theirs: Greeting) -> Failure {
    let ours = Version::GREETING;
    let older = if theirs.oldest > ours.newest { "Update craps" } else { "Ask its host to update" };
    let [ours, theirs] = [ours, theirs].map(|Greeting { oldest, newest }| {
        if oldest == newest {
            format!("version {oldest}")
        } else {
            format!("versions {oldest} to {newest}")
        }
    });
    let why = format!("The server speaks protocol {theirs}, and this program {ours}. {older}.");
    Failure::new(Kind::Version, why)
}

pub(super) fn lost(why: ChannelError) -> Failure {
    Failure::new(Kind::ServerLost, format!("The link to the server failed: {why}. Try again."))
}

fn unreachable(address: &Address, why: &io::Error) -> Failure {
    let what = match why.kind() {
        io::ErrorKind::NotFound => {
            "that host name is not known. Check its spelling and your network".into()
        }
        io::ErrorKind::ConnectionRefused => {
            "nothing is listening there. Check the address, and that the server is running".into()
        }
        kind => {
            let silent = format!("no answer in {} seconds", CONNECTING.as_secs());
            let why = if kind == io::ErrorKind::TimedOut { silent } else { why.to_string() };
            format!(
                "{why}. Check the address and the host's firewall; a host behind a home router \
                 needs a forwarded port, a VPN or a tunnel"
            )
        }
    };
    Failure::new(Kind::Unreachable, format!("Cannot reach {address}: {what}."))
}

fn not_craps(address: &Address, why: &io::Error) -> Failure {
    let why = format!(
        "{address} did not answer as a Craps server does ({why}). Check the port, and try again."
    );
    Failure::new(Kind::Unreachable, why)
}

fn wrong_key(address: &Address) -> Failure {
    let why = format!(
        "The server at {address} does not have the key in this invite. Check that you copied it \
         exactly, or ask the host for a new one."
    );
    Failure::new(Kind::WrongKey, why)
}

fn changed_key(address: &Address) -> Failure {
    let why = format!(
        "The server at {address} has a different key than before, so it may be an impostor. If \
         its host has started afresh, ask them for a new invite and use that."
    );
    Failure::new(Kind::WrongKey, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_address_keeps_its_first_key_until_an_invite_gives_another() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::new(folder.path().to_owned());
        let accepts = |server: &str, key, loopback| {
            let checked = check_key(&server.parse().unwrap(), key, loopback, &data);
            checked.inspect_err(|why| assert_eq!(why.kind, Kind::WrongKey)).is_ok()
        };
        let [first, second] = [b"1", b"2"].map(|certificate| ServerKey::of(certificate));
        let invite = format!("craps://dice.example:7711/{second}");

        assert!(accepts("dice.example", first, false));
        for same in ["dice.example", "DICE.example.:7711"] {
            assert!(accepts(same, first, false) && !accepts(same, second, false), "{same}");
        }
        assert!(accepts("dice.example:7712", second, false));

        assert!(!accepts(&invite, first, false) && accepts(&invite, second, false));
        assert!(accepts("dice.example", second, false) && !accepts("dice.example", first, false));

        assert!(accepts("localhost", first, true) && accepts("localhost", second, true));
    }

    #[tokio::test(start_paused = true)]
    async fn a_server_that_never_answers_is_given_up_after_ten_seconds_with_advice() {
        let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, began) = (mute.local_addr().unwrap().into(), tokio::time::Instant::now());
        let failure = dial(&address, None, |_, _| Ok(())).await.err().unwrap();
        assert_eq!((failure.kind, began.elapsed().as_secs()), (Kind::Unreachable, 10));
        for advice in ["10 seconds", "address", "firewall", "tunnel"] {
            assert!(failure.to_string().contains(advice), "{failure}");
        }
    }
}
