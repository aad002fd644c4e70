//! `craps host --ssh`: the ssh server behind a host's port.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use craps_protocol::Password;
use craps_server::{Server, internal::Accepted};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::{
    data::DataDir,
    environment::GuestProgram,
    failure::Failure,
    ssh::{Settings, SshServer, limits},
};

/// How long guests have to see the end of the match, once their host has stopped.
const LAST_LOOK: Duration = Duration::from_millis(800);

pub(super) fn open(
    program: GuestProgram,
    server: &Server,
    relayed: bool,
    password: Option<Password>,
    data: &DataDir,
) -> Result<SshServer, Failure> {
    let (bound, mut from_here) = (server.address(), server.invite().clone());
    // A server on every IPv6 interface listens on every IPv4 one too.
    let ip = Some(bound.ip()).filter(|ip| !ip.is_unspecified());
    from_here.address =
        SocketAddr::new(ip.unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)), bound.port()).into();
    let settings = Settings {
        folder: data.host().join("ssh"),
        server: from_here,
        password,
        is_host: true,
        max_connections: limits::HOST_CONNECTIONS,
        max_per_address: limits::HOST_CONNECTIONS_PER_ADDRESS,
        program,
    };
    SshServer::open(settings, server.invite().address.clone(), relayed)
}

/// Serves the `guests` that the host's server hands over, until that stops.
pub(super) async fn serve(
    ssh: Option<&SshServer>,
    mut guests: mpsc::Receiver<Accepted>,
    stop: &CancellationToken,
) {
    let Some(ssh) = ssh else { return };
    while let Some(Some(accepted)) = stop.run_until_cancelled(guests.recv()).await {
        ssh.accept(accepted);
    }
    ssh.stop(LAST_LOOK).await;
}
