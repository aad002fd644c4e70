//! What comes before a client is admitted: TLS, the greeting and the password.

use std::sync::Arc;

use craps_protocol::{
    Code, Password, Refusal, Request, Token, TokenHash,
    channel::{Channel, ChannelError, Socket},
};
use tokio::sync::oneshot;
use tokio_rustls::TlsAcceptor;

use super::{
    admission::{Admission, Permit},
    connection::{ClientChannel, Fault, close},
    incoming::Accepted,
    shared_state::Shared,
};
use crate::driver::DriverInput;

/// Returns nothing if the client has been turned away.
pub(super) async fn handshake(
    Accepted { socket, source: from }: Accepted,
    tls: &TlsAcceptor,
    permit: Result<Permit, Refusal>,
    admission: &Arc<Admission>,
    shared: &Shared,
) -> Option<(ClientChannel, Permit)> {
    let secured = tls.accept(Socket::for_server(socket)).await;
    let secured = secured.inspect_err(|error| tracing::debug!(%from, %error, "not a Craps client"));
    let mut channel = Channel::remote(secured.ok()?);
    let admitted = async {
        let (password, token) = hello(&mut channel).await?;
        let seat = match token.map(|token| token.hash()) {
            Some(token) if holds_seat(shared, token).await => Some(token),
            _ => None,
        };
        let permit = match permit {
            Err(_) if seat.is_some() => admission.admit_player(from.origin())?,
            permit => permit?,
        };
        permit.check_password(password.as_ref(), seat).await?;
        if seat.is_some() && admission.is_over_limit() {
            let _ = shared.driver.send(DriverInput::MakeRoom).await;
        }
        Ok(permit)
    };
    match admitted.await {
        Ok(permit) => {
            tracing::debug!(%from, "connected");
            Some((channel, permit))
        }
        Err(fault) => {
            tracing::info!(%from, %fault, "turned away");
            close(channel, Err(fault), &shared.metrics).await;
            None
        }
    }
}

async fn holds_seat(shared: &Shared, token: TokenHash) -> bool {
    let (answer, answered) = oneshot::channel();
    let _ = shared.driver.send(DriverInput::HoldsSeat(token, answer)).await;
    answered.await.unwrap_or(false)
}

/// Agrees on a version, and reads the password and the token of the first request.
pub(super) async fn hello(
    channel: &mut ClientChannel,
) -> Result<(Option<Password>, Option<Token>), Fault> {
    let refuse = |why| Err(Refusal::new(Code::BadRequest, why).into());
    match channel.greet().await {
        Err(ChannelError::NoCommonVersion(_)) => {
            return refuse("The client and the server have no protocol version in common.");
        }
        greeted => greeted?,
    };
    match channel.receive().await? {
        Request::Hello { password } => Ok((password, None)),
        Request::Return { password, token } => Ok((password, Some(token))),
        _ => refuse("The first request must be Hello."),
    }
}
