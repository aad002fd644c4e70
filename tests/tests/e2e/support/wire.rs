//! Either end of a connection, for tests that speak the protocol themselves.

use std::{iter, sync::LazyLock, time::Instant};

use craps::internal::{Failure, Remote, introduce, secure};
use craps_protocol::{
    Code, Invite, Reply, Request, Rules,
    channel::{Channel, ChannelError},
    wire::{Greeting, Message, Version},
};
use craps_server::internal::{Identity, ServerHandle};
use tokio::{
    net::{TcpListener, TcpStream},
    runtime::{Builder, Runtime},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;

use super::PATIENCE;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap());

/// Blocks, so that a test reads as the conversation goes.
fn wait_for<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(async { timeout(PATIENCE, work).await }).expect("the other end hangs")
}

/// Receives `In` and sends `Out`.
pub struct Wire<In, Out>(Channel<In, Out>);

impl Wire<Reply, Request> {
    /// A client that a real server has welcomed.
    pub fn connect(invite: &str) -> Self {
        Self::try_connect(invite).unwrap()
    }

    /// A client that a real server has welcomed, or why it has not.
    pub fn try_connect(invite: &str) -> Result<Self, Failure> {
        let Invite { address, key, .. } = invite.parse().unwrap();
        wait_for(
            Remote {
                address,
                key: key.unwrap(),
                password: None,
                token: None,
                proofs: Vec::new(),
                preamble: Vec::new(),
            }
            .connect(),
        )
        .map(Self)
    }

    /// Tries until there is room, since nothing announces that a place has been given back.
    pub fn connect_when_free(invite: &str) -> Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match Self::try_connect(invite) {
                Ok(wire) => return wire,
                Err(why) => assert!(Instant::now() < deadline, "{why}"),
            }
        }
    }

    /// Clients of a one-seat table in this process, each at the end of a short pipe.
    pub fn in_process<const N: usize>(rules: Rules) -> [Self; N] {
        let _inside = RUNTIME.enter();
        let server = ServerHandle::local(rules, 1);
        std::array::from_fn(|_| {
            let mut channel = server.connect();
            wait_for(introduce(&mut channel, None)).unwrap();
            Self(channel)
        })
    }

    /// A client that has greeted a real server, and has not said hello.
    pub fn greet(address: &str) -> Self {
        Self::greet_after(address, &[])
    }

    /// The same, with `bytes` sent ahead of the greeting.
    pub fn greet_after(address: &str, bytes: &[u8]) -> Self {
        wait_for(async {
            let socket = TcpStream::connect(address).await.unwrap();
            let mut channel = Channel::remote(secure(socket).await.unwrap().0);
            channel.queue(bytes);
            channel.greet().await.unwrap();
            Self(channel)
        })
    }

    /// Every reply until the server hangs up.
    pub fn rest(mut self) -> Vec<Reply> {
        iter::from_fn(|| self.receive()).collect()
    }

    /// Requires that the server hangs up, and that its last message is this refusal.
    #[track_caller]
    pub fn assert_dismissed(self, code: Code, reason: &str) {
        let last = self.rest().pop();
        let fits = matches!(&last, Some(Reply::Refused(refusal))
            if refusal.code == code && refusal.message.contains(reason));
        assert!(fits, "wanted {code:?}, {reason:?}: {last:?}");
    }

    /// The next reply that is not a status.
    pub fn news(&mut self) -> Reply {
        loop {
            match self.receive().expect("the server hung up") {
                Reply::Status(_) | Reply::Watchers(_) => {}
                reply => return reply,
            }
        }
    }
}

impl<In: Message + PartialEq, Out: Message> Wire<In, Out> {
    pub fn send(&mut self, message: &Out) {
        self.send_frame(&message.frame());
    }

    /// For what the protocol's types refuse to hold.
    pub fn send_frame(&mut self, frame: &[u8]) {
        self.0.queue(frame);
        wait_for(self.0.flush()).unwrap();
    }

    /// The next message, or nothing once the other end has hung up.
    pub fn receive(&mut self) -> Option<In> {
        match wait_for(self.0.receive()) {
            Ok(message) => Some(message),
            Err(ChannelError::Closed | ChannelError::Io(_)) => None,
            Err(why) => panic!("{why}"),
        }
    }
}

/// Where a mock server listens, on loopback and with a key of its own.
pub struct MockListener {
    pub invite: String,
    listener: TcpListener,
    acceptor: TlsAcceptor,
}

impl MockListener {
    pub fn open() -> Self {
        let identity = Identity::generate().unwrap();
        let listener = wait_for(TcpListener::bind("127.0.0.1:0")).unwrap();
        let invite = Invite::new(listener.local_addr().unwrap().into(), None, identity.key());
        Self { invite: invite.to_string(), listener, acceptor: identity.acceptor().unwrap() }
    }

    /// Greets and welcomes the next client.
    pub fn admit(&self) -> Wire<Request, Reply> {
        let mut wire = self.accept();
        assert_eq!(wait_for(wire.0.greet()).unwrap(), Version::NEWEST);
        let hello = wire.receive();
        assert!(
            matches!(
                hello,
                Some(Request::Hello { password: None } | Request::Return { password: None, .. })
            ),
            "{hello:?}"
        );
        wire.send(&Reply::Welcome);
        wire
    }

    /// Welcomes the next client as a server of the first release does.
    pub fn admit_in_version_1(&self) -> Wire<Request, Reply> {
        let mut wire = self.accept();
        wire.send_frame(&Greeting::OURS.frame());
        // The client's greeting is no request.
        assert!(matches!(wait_for(wire.0.receive()), Err(ChannelError::Malformed(_))));
        assert_eq!(wire.receive(), Some(Request::Hello { password: None }));
        wire.send(&Reply::Welcome);
        wire
    }

    /// The next client, with nothing said yet.
    pub fn accept(&self) -> Wire<Request, Reply> {
        wait_for(async {
            let (socket, _) = self.listener.accept().await.unwrap();
            socket.set_nodelay(true).unwrap();
            Wire(Channel::remote(self.acceptor.accept(socket).await.unwrap()))
        })
    }
}
