//! Puts a server together from its parts.

use std::{io, net::SocketAddr, path::Path, sync::Arc};

use craps_protocol::{Address, Invite, private_files};
use futures_util::future::OptionFuture;
use tokio::{net::TcpListener, sync::mpsc};
use tokio_rustls::TlsAcceptor;

use crate::{
    Config, Error,
    core::{Caps, Core, Mode},
    driver::DriverInput,
    error::Cause,
    handle::ServerHandle,
    metrics::Metrics,
    net::{
        admin::AdminPort,
        admission::Admission,
        incoming::Incoming,
        listen, metrics_page,
        port_sharing::SshGuests,
        relay::{Relay, RelayNews, RelaySettings},
        shared_state::Readers,
        tls::Identity,
    },
    store::{PORT, RELAY_PORT, Store, StoreError, StoreWriter},
};

/// A server that has its store and its port, and serves once it is [run](Server::run).
pub struct Server {
    handle: ServerHandle,
    listener: TcpListener,
    tls: TlsAcceptor,
    admission: Arc<Admission>,
    address: SocketAddr,
    invite: Invite,
    metrics: Option<TcpListener>,
    relay: Option<Relay>,
    /// The public port that a relay gave the last run.
    last_relay_port: Option<u16>,
    ssh: Option<SshGuests>,
    admin: Option<AdminPort>,
}

impl Server {
    /// Locks the folder, recovers every open table and binds the port. It also raises the
    /// process's limit on open files as far as the system allows.
    ///
    /// # Panics
    ///
    /// Outside a tokio runtime.
    pub fn open(config: &Config) -> Result<Self, Error> {
        open(config, Mode::Server { max_tables: config.max_tables })
    }

    /// The address it is bound to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a guest needs to reach it.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The address that its metrics are served at, if they are.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref()?.local_addr().ok()
    }

    /// Takes the orders of whoever can read `folder`, which is the one that it has locked.
    pub(crate) fn allow_admin(&mut self, folder: &Path) -> io::Result<()> {
        self.admin = Some(AdminPort::open(folder)?);
        Ok(())
    }

    /// Serves until `shutdown` finishes. Then commits, tells its clients, and returns within 2 s.
    ///
    /// If the server fails first, this logs why and returns. [`Server::try_run`] returns the reason.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        if let Err(why) = self.try_run(shutdown).await {
            tracing::error!("{why}");
        }
    }

    /// As [`Server::run`], but fails if a part of the server dies or its store can never be written
    /// again. A full or failing disk only pauses play.
    pub async fn try_run(self, shutdown: impl Future<Output = ()>) -> Result<(), Error> {
        let incoming = Incoming::new(self.listener, self.relay);
        let accepting =
            Arc::clone(&self.handle.shared).accept(incoming, self.ssh, self.tls, self.admission);
        let scraping = self.metrics.map(|listener| {
            metrics_page::serve(self.handle.shared.metrics.clone().registry(), listener)
        });
        let administering = self.admin.map(|port| port.serve(Arc::clone(&self.handle.shared)));
        tokio::select! {
            () = accepting => {}
            Some(()) = OptionFuture::from(scraping) => {}
            Some(()) = OptionFuture::from(administering) => {}
            () = self.handle.ended() => {}
            () = shutdown => {}
        }
        Ok(self.handle.close().await?)
    }
}

/// The server of `craps host`, and the host's own way in. It resumes its unfinished match if `resume`.
/// With `ssh`, it hands over the connections of ssh clients instead of turning them away.
pub fn open_host(
    config: &Config,
    resume: bool,
    ssh: Option<SshGuests>,
) -> Result<(Server, ServerHandle), Error> {
    let server = Server { ssh, ..open(config, Mode::Host { resume })? };
    let handle = server.handle.connector();
    Ok((server, handle))
}

/// Gives `server` a public port at the relay, if there is one, and puts that in its invite.
pub async fn open_relay(
    mut server: Server,
    relay: Option<RelaySettings>,
) -> Result<(Server, mpsc::Receiver<RelayNews>), Error> {
    let Some(relay) = relay else { return Ok((server, mpsc::channel(1).1)) };
    let driver = server.handle.shared.driver.clone();
    let keep_port = move |port| {
        let driver = driver.clone();
        tokio::spawn(async move { driver.send(DriverInput::RelayPort(port)).await.is_ok() });
    };
    match Relay::open(relay, server.last_relay_port, keep_port).await {
        Ok((relay, news)) => {
            server.invite.address = relay.address().clone();
            Ok((Server { relay: Some(relay), ..server }, news))
        }
        Err(why) => {
            server.handle.close().await?;
            Err(Cause::Relay(why).into())
        }
    }
}

fn open(config: &Config, mode: Mode) -> Result<Server, Error> {
    config.rules.check().map_err(Cause::Settings)?;
    if config.rules.games.is_some() {
        return Err(Cause::SoloRules.into());
    }
    if let Some(game) = config.suggested {
        let rules = config.rules.for_game(game);
        rules.check().and_then(|()| rules.check_for_two()).map_err(Cause::Settings)?;
    }
    let caps = Caps {
        clock: config.max_clock,
        grace: config.max_grace,
        tables_per_address: Some(config.max_tables_per_address.unwrap_or(config.max_per_address)),
    };
    caps.check(&config.rules).map_err(Cause::AboveCap)?;
    let unusable = |why| Cause::Folder { path: config.folder.clone(), why };
    private_files::create_private(&config.folder).map_err(unusable)?;
    // SQLite would let a second server in, and the two would contradict each other.
    let lock = private_files::try_lock(&config.folder.join("lock")).map_err(unusable)?;
    let lock = lock.ok_or_else(|| Cause::Locked(config.folder.clone()))?;

    let path = Store::path_in(&config.folder);
    let in_store = |why| Cause::Store { path: path.clone(), why };
    let (mut store, recovered) = Store::open(&path).map_err(in_store)?;
    let generate = || {
        let made = Identity::generate().map_err(io::Error::other)?;
        Ok((made.certificate, made.private_key))
    };
    let (certificate, private_key) = store.identity(generate).map_err(in_store)?;
    let identity = Identity { certificate, private_key };
    let key = identity.key();
    let tls = identity.acceptor().map_err(|why| in_store(StoreError::Damaged(why.to_string())))?;

    let last_port = store.setting(PORT).map_err(in_store)?;
    let last_relay_port = store.setting(RELAY_PORT).map_err(in_store)?;
    let bound = match config.listen {
        Some(address) => listen::bind(address, last_port),
        None => listen::bind_everywhere(craps_protocol::DEFAULT_PORT),
    };
    let (address, listener) = bound
        .and_then(|listener| Ok((listener.local_addr()?, listener)))
        .map_err(|why| Cause::Listen { address: config.listen, why })?;
    if last_port != Some(address.port()) {
        store.set(&[(PORT, &address.port())]).map_err(in_store)?;
    }
    let advertised = match &config.advertise {
        Some(host) => Address::parse(host, address.port()).map_err(Cause::Settings)?,
        None => listen::reachable(address),
    };

    let metrics_listener = config
        .metrics
        .map(|address| listen::bind(address, None).map_err(|why| Cause::Metrics { address, why }));
    let metrics_listener = metrics_listener.transpose()?;

    let metrics = Metrics::new();
    let (claims, bans) = (store.claims().map_err(in_store)?, store.bans().map_err(in_store)?);
    let tournaments = store.tournaments().map_err(in_store)?;
    let tournament_ids = store.tournament_ids().map_err(in_store)?;
    let readers = Readers::open(&store).map_err(in_store)?;
    let full = store.size().map_err(in_store)? >= config.max_store;
    let writer = StoreWriter::start(store, config.max_store, lock, metrics.clone())
        .map_err(|why| Cause::System(why.to_string()))?;
    let core = |now| {
        let mut core = Core::new(mode, config.rules.clone(), rand::make_rng(), recovered, now);
        core.restrict(caps, claims, bans);
        core.resume_tournaments(tournaments, tournament_ids);
        core.suggest(config.suggested);
        core.committed(full, now);
        core
    };
    Ok(Server {
        handle: ServerHandle::open(core, Some((readers, writer)), metrics),
        listener,
        tls,
        admission: Arc::new(Admission::new(config, 1)),
        address,
        invite: Invite::new(advertised, None, key),
        metrics: metrics_listener,
        relay: None,
        last_relay_port,
        ssh: None,
        admin: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_rules_of_solo_play_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path());
        config.listen = "127.0.0.1:0".parse().ok();
        config.rules.games = Some(3);
        let why = Server::open(&config).err().unwrap().to_string();
        assert!(why.contains("`rules.games` is for solo play"), "{why}");
    }
}
