//! `craps host --ssh`: the ssh server behind a host's port.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use craps_protocol::Password;
use craps_server::{Server, internal::Accepted};
use tokio::{sync::mpsc, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    data::DataDir,
    environment::GuestProgram,
    failure::Failure,
    ssh::{Settings, SshServer, limits},
};

/// The longest wait for the players and watchers of a table that has closed.
const SEEING_THE_END: Duration = Duration::from_secs(20);
/// How long any other guest has to finish. It is short, since a signal allows two seconds in all.
const FINISHING: Duration = Duration::from_millis(800);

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
        pages: None,
        max_connections: limits::HOST_CONNECTIONS,
        max_per_address: limits::HOST_CONNECTIONS_PER_ADDRESS,
        program,
    };
    SshServer::open(settings, server.invite().address.clone(), relayed)
}

/// Serves the `guests` that the host's server hands over, until that has `ended`. Those at its table
/// then leave by themselves, and are waited for unless the host is told to `stop`.
pub(super) async fn serve(
    ssh: Option<&SshServer>,
    mut guests: mpsc::Receiver<Accepted>,
    ended: &CancellationToken,
    stop: &CancellationToken,
) {
    let Some(ssh) = ssh else { return };
    while let Some(Some(accepted)) = ended.run_until_cancelled(guests.recv()).await {
        ssh.accept(accepted);
    }
    stop.run_until_cancelled(timeout(SEEING_THE_END, ssh.table_guests_gone())).await;
    ssh.stop(FINISHING).await;
}
