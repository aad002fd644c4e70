//! What comes before a client is admitted: TLS, the greeting and the password.

use std::net::SocketAddr;

use craps_protocol::{
    Code, Password, Refusal, Request,
    channel::{Channel, ChannelError, Socket},
};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::{
    admission::Permit,
    connection::{ClientChannel, Fault, close},
};
use crate::metrics::Metrics;

/// Returns nothing if the client has been turned away.
pub(super) async fn handshake(
    socket: TcpStream,
    from: SocketAddr,
    tls: &TlsAcceptor,
    permit: Result<Permit, Refusal>,
    metrics: &Metrics,
) -> Option<(ClientChannel, Permit)> {
    // Without this, a roll could wait 40 ms behind an acknowledgement.
    let _ = socket.set_nodelay(true);
    let secured = tls.accept(Socket::for_server(socket)).await;
    let secured = secured.inspect_err(|error| tracing::debug!(%from, %error, "not a Craps client"));
    let mut channel = Channel::remote(secured.ok()?);
    let admitted = async {
        let password = hello(&mut channel).await?;
        let permit = permit?;
        permit.check_password(password.as_ref()).await?;
        Ok(permit)
    };
    match admitted.await {
        Ok(permit) => {
            tracing::debug!(%from, "connected");
            Some((channel, permit))
        }
        Err(fault) => {
            tracing::info!(%from, %fault, "turned away");
            close(channel, Err(fault), metrics).await;
            None
        }
    }
}

/// Agrees on a version, and returns the password that the client gives.
pub(super) async fn hello(channel: &mut ClientChannel) -> Result<Option<Password>, Fault> {
    let refuse = |why| Err(Refusal::new(Code::BadRequest, why).into());
    match channel.greet().await {
        Err(ChannelError::NoCommonVersion(_)) => {
            return refuse("The client and the server have no protocol version in common.");
        }
        greeted => greeted?,
    };
    match channel.receive().await? {
        Request::Hello { password } => Ok(password),
        _ => refuse("The first request must be Hello."),
    }
}
