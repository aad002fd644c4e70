//! Keeps a public port open: fetches its guests, and dials the relay again after a cut.

use std::{convert::Infallible, time::Duration};

use craps_protocol::{Address, limits};
use tokio::{
    net::TcpStream,
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{
    bore::{self, Tunnel},
    error::{Fault, RelayError},
    news::RelayNews,
    settings::RelaySettings,
};

/// Guests who are being fetched at one time. The rest wait at the relay.
const FETCHING: usize = 32;
/// The first pause before dialling again. It doubles up to [`limits::RECONNECT_PAUSE`].
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// How long a port that is in use is waited for. A relay takes a second to see that we have gone.
const PORT_WAIT: Duration = Duration::from_secs(3);
/// How often the port of earlier invites is asked for, after another has been taken.
const FORMER_PORT_PAUSE: Duration = Duration::from_secs(5);
/// This many pauses make twenty minutes. A relay that never hears of a cut holds our port for about fifteen.
const FORMER_PORT_TRIES: usize = 240;

pub(super) struct Redialler {
    pub settings: RelaySettings,
    pub arrived: mpsc::Sender<TcpStream>,
    pub tell: mpsc::Sender<RelayNews>,
    pub keep_port: Box<dyn Fn(u16) + Send + Sync>,
}

impl Redialler {
    pub(super) async fn first(&self, last_port: Option<u16>) -> Result<Tunnel, RelayError> {
        self.open(last_port).await.map_err(|fault| self.error(fault))
    }

    pub(super) fn public_address(&self, port: u16) -> Address {
        self.settings.address.with_port(port)
    }

    pub(super) async fn run(self, mut tunnel: Tunnel) {
        let mut former_port = None;
        loop {
            let port = tunnel.port;
            let fault = tokio::select! {
                fault = self.serve(tunnel) => fault,
                never = self.serve_former(former_port) => match never {},
            };
            self.report(RelayNews::Lost(fault.to_string()));
            tunnel = self.reopen(port).await;
            if tunnel.port == port {
                self.report(RelayNews::Back);
            } else {
                former_port = Some(port);
            }
        }
    }

    /// Fetches guests until the tunnel fails.
    async fn serve(&self, mut tunnel: Tunnel) -> Fault {
        let mut fetching = JoinSet::new();
        loop {
            let guest = match tunnel.next_guest().await {
                Ok(guest) => guest,
                Err(fault) => return fault,
            };
            if fetching.len() >= FETCHING {
                fetching.join_next().await;
            }
            let (machine, secret) = (tunnel.machine, self.settings.secret.clone());
            let arrived = self.arrived.clone();
            fetching.spawn(async move {
                match bore::accept(machine, secret.as_ref(), guest).await {
                    Ok(socket) => drop(arrived.send(socket).await),
                    Err(fault) => tracing::debug!(%fault, "cannot fetch a guest from the relay"),
                }
            });
        }
    }

    /// The relay may have been holding `port` for our own dead connection. Once it lets go, this
    /// serves the guests who are still trying the earlier invite.
    async fn serve_former(&self, port: Option<u16>) -> Infallible {
        for port in port.into_iter().cycle().take(FORMER_PORT_TRIES) {
            sleep(FORMER_PORT_PAUSE).await;
            if let Ok(tunnel) = Tunnel::open(&self.settings, Some(port)).await {
                tracing::info!(port, "the relay's earlier port is open again too");
                self.serve(tunnel).await;
            }
        }
        std::future::pending().await
    }

    async fn reopen(&self, port: u16) -> Tunnel {
        let (mut pause, mut reported) = (FIRST_PAUSE, false);
        loop {
            sleep(pause).await;
            pause = (pause * 2).min(limits::RECONNECT_PAUSE);
            match self.open(Some(port)).await {
                Ok(tunnel) => return tunnel,
                Err(Fault::Unreachable(_) | Fault::Silent | Fault::Closed) => {}
                Err(_) if std::mem::replace(&mut reported, true) => {}
                Err(fault) => self.report(RelayNews::Refused(self.error(fault).to_string())),
            }
        }
    }

    /// Opens the `wanted` port, or another if the relay will not give that one.
    async fn open(&self, wanted: Option<u16>) -> Result<Tunnel, Fault> {
        let give_up = Instant::now() + PORT_WAIT;
        let tunnel = loop {
            match Tunnel::open(&self.settings, wanted).await {
                Err(Fault::PortInUse) if Instant::now() < give_up => sleep(FIRST_PAUSE).await,
                Err(Fault::PortInUse | Fault::Refused(_)) if wanted.is_some() => {
                    break Tunnel::open(&self.settings, None).await?;
                }
                opened => break opened?,
            }
        };
        if wanted != Some(tunnel.port) {
            (self.keep_port)(tunnel.port);
            if wanted.is_some() {
                self.report(RelayNews::Moved(self.public_address(tunnel.port)));
            }
        }
        Ok(tunnel)
    }

    fn report(&self, news: RelayNews) {
        match news {
            RelayNews::Back => tracing::info!("{news}"),
            _ => tracing::warn!("{news}"),
        }
        let _ = self.tell.try_send(news);
    }

    fn error(&self, fault: Fault) -> RelayError {
        RelayError { relay: self.settings.address.clone(), fault }
    }
}
