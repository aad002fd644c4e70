//! Connects to a server, checks its key, agrees on a version and gives the password.

use std::{io, time::Duration};

use craps_protocol::{
    Address, Invite, Password, Reply, Request, ServerKey, Token,
    channel::{Channel, ChannelError},
    limits::{AVOID_LIST, AVOIDED, CONNECTING},
    wire::{Greeting, Message, Version},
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
    plan::User,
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
    /// The token of our seat there, which gets us in ahead of strangers.
    pub token: Option<Token>,
    /// The tokens of the names that we have claimed there.
    pub proofs: Vec<Token>,
    /// What else each connection says of us before it asks anything, if the server understands it.
    pub preamble: Vec<Request>,
}

impl Remote {
    fn new(
        address: Address,
        key: ServerKey,
        password: Option<Password>,
        token: Option<Token>,
        data: &DataDir,
    ) -> Self {
        let muted = data.mutes_at(key).names();
        let latest = &muted[muted.len().saturating_sub(AVOIDED)..];
        let avoided = latest.chunks(AVOID_LIST).map(|names| Request::Avoid(names.to_vec()));
        let preamble = data.guest_origin().map(Request::Guest).into_iter().chain(avoided).collect();
        Self { address, key, password, token, proofs: data.proofs_at(key), preamble }
    }

    /// The first connection, which settles the key: the invite's, or else the one first seen there.
    /// `seat_at` gives the token of any seat that we hold on the server with that key.
    pub(crate) async fn first_connect(
        invite: &Invite,
        password: Option<Password>,
        data: &DataDir,
        seat_at: impl FnOnce(ServerKey) -> Option<Token>,
    ) -> Result<(Self, ServerChannel), Failure> {
        let address = &invite.address;
        data.may_dial(address)?;
        in_time(address, async {
            let (mut channel, key, loopback) = dial(address).await?;
            settle_key(invite, key, loopback, data, greet(&mut channel)).await?;
            let remote = Self::new(address.clone(), key, password, seat_at(key), data);
            remote.get_in(&mut channel).await?;
            data.remember_server(address, key);
            Ok((remote, channel))
        })
        .await
    }

    /// As [`Self::first_connect`], but a server that `user` has reached before may be restarting.
    /// Its failure then comes in place of the channel, and the caller dials again.
    pub(crate) async fn reach(
        invite: &Invite,
        user: &User,
        seat_at: impl Fn(ServerKey) -> Option<Token>,
    ) -> Result<(Self, Result<ServerChannel, Failure>), Failure> {
        let (password, mut data) = (user.password.clone(), user.data.clone());
        // A shared screen must not pass for the person whose computer it is.
        if user.is_shared_screen {
            data = data.without_proofs();
        }
        let dialled = Self::first_connect(invite, password.clone(), &data, &seat_at).await;
        let (mut remote, mut channel) = match (dialled, user.reached) {
            (Err(why), Some(key)) if why.is_temporary() => {
                (Self::new(invite.address.clone(), key, password, seat_at(key), &data), Err(why))
            }
            (dialled, _) => dialled.map(|(remote, channel)| (remote, Ok(channel)))?,
        };
        if user.is_shared_screen {
            remote.preamble.push(Request::SharedScreen);
            if let Ok(channel) = &mut channel {
                if channel.version() < Version::V3 {
                    return Err(too_old("has no shared screens"));
                }
                channel.send(&Request::SharedScreen).await.map_err(lost)?;
            }
        }
        Ok((remote, channel))
    }

    /// Another connection to the same server.
    pub async fn connect(&self) -> Result<ServerChannel, Failure> {
        in_time(&self.address, async {
            let (mut channel, key, _) = dial(&self.address).await?;
            if key != self.key {
                return Err(changed_key(&self.address));
            }
            greet(&mut channel).await?;
            self.get_in(&mut channel).await?;
            Ok(channel)
        })
        .await
    }

    async fn get_in(&self, channel: &mut ServerChannel) -> Result<(), Failure> {
        say_hello(channel, self.password.clone(), self.token.clone()).await?;
        let version = channel.version();
        // In one write, which succeeds even if the server hangs up at the first of them.
        let understood = self.preamble.iter().filter(|request| request.since() <= version);
        understood.for_each(|request| channel.queue(&request.frame()));
        if version >= Version::V2 && !self.proofs.is_empty() {
            channel.queue(&Request::Prove(self.proofs.clone()).frame());
        }
        channel.flush().await.map_err(lost)
    }
}

/// Checks `key` against the invite's, or else against the one remembered. It is remembered only
/// after the `greeting`, since another TLS service may have answered.
async fn settle_key(
    invite: &Invite,
    key: ServerKey,
    loopback: bool,
    data: &DataDir,
    greeting: impl Future<Output = Result<(), Failure>>,
) -> Result<(), Failure> {
    let address = &invite.address;
    match invite.key {
        Some(pinned) if pinned != key => Err(wrong_key(address)),
        // Different servers reuse one loopback port, so no key is remembered for it.
        _ if loopback => greeting.await,
        None if data.knows(address, key)? == Some(false) => Err(changed_key(address)),
        _ => greeting.await.and_then(|()| data.trust(address, key)),
    }
}

/// A channel on which nothing has been sent, the server's key, and whether it is on this machine.
async fn dial(address: &Address) -> Result<(ServerChannel, ServerKey, bool), Failure> {
    let socket = reach(address).await.map_err(|why| unreachable(address, &why))?;
    let loopback = socket.peer_addr().is_ok_and(|peer| peer.ip().to_canonical().is_loopback());
    let (stream, key) = tls::secure(socket).await.map_err(|why| not_craps(address, &why))?;
    Ok((Channel::remote(stream), key, loopback))
}

async fn in_time<T>(
    address: &Address,
    attempt: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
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
    greet(channel).await?;
    say_hello(channel, password, None).await
}

async fn greet(channel: &mut ServerChannel) -> Result<(), Failure> {
    channel.greet().await.map(drop).map_err(|why| match why {
        ChannelError::NoCommonVersion(theirs) => no_common_version(theirs),
        why => lost(why),
    })
}

async fn say_hello(
    channel: &mut ServerChannel,
    password: Option<Password>,
    token: Option<Token>,
) -> Result<(), Failure> {
    let hello = match token.filter(|_| channel.version() >= Version::V2) {
        Some(token) => Request::Return { password, token },
        None => Request::Hello { password },
    };
    channel.send(&hello).await.map_err(lost)?;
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

/// `lack` says what the server cannot do.
pub(super) fn too_old(lack: &str) -> Failure {
    let why = format!("This server runs an older release, which {lack}. Its host can update it.");
    Failure::new(Kind::Version, why)
}

pub(crate) fn no_tournaments() -> Failure {
    too_old("has no tournaments")
}

pub(crate) fn lost(why: ChannelError) -> Failure {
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
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_plain_address_keeps_its_first_key_until_an_invite_gives_another() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::new(folder.path().to_owned());
        let accepts = |server: &str, key, loopback| {
            let checked =
                settle_key(&server.parse().unwrap(), key, loopback, &data, async { Ok(()) })
                    .now_or_never()
                    .unwrap();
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

    #[tokio::test]
    async fn the_key_of_a_service_that_does_not_greet_is_not_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::new(folder.path().to_owned());
        let (invite, key): (Invite, _) = ("dice.example".parse().unwrap(), ServerKey::of(b"1"));
        let (ours, mut theirs) = tokio::io::duplex(64);
        tokio::io::AsyncWriteExt::write_all(&mut theirs, b"HTTP/1.1 400 Bad Request")
            .await
            .unwrap();
        let mut channel = Channel::in_memory(ours);
        assert!(settle_key(&invite, key, false, &data, greet(&mut channel)).await.is_err());
        assert_eq!(data.knows(&invite.address, key), Ok(None));
    }

    #[tokio::test(start_paused = true)]
    async fn a_server_that_never_answers_is_given_up_after_ten_seconds_with_advice() {
        let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, began) = (mute.local_addr().unwrap().into(), tokio::time::Instant::now());
        let remote = Remote {
            address,
            key: ServerKey::of(b"1"),
            password: None,
            token: None,
            proofs: Vec::new(),
            preamble: Vec::new(),
        };
        let failure = remote.connect().await.err().unwrap();
        assert_eq!((failure.kind, began.elapsed().as_secs()), (Kind::Unreachable, 10));
        for advice in ["10 seconds", "address", "firewall", "tunnel"] {
            assert!(failure.to_string().contains(advice), "{failure}");
        }
    }
}
