//! `craps host`: a server with one table, and its host as a client in the same process.

use std::net::SocketAddr;

use craps_protocol::{Code, Invite, Place};
use craps_server::{
    Config,
    internal::{open_host, reach_advice},
};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::{
    connection::{SessionDriver, UiChannels, introduce, take_seat},
    failure::{Failure, Kind},
    plan::{Hosting, User},
    session::{End, Update},
};

pub(crate) async fn host(
    hosting: Hosting,
    user: &User,
    mut ui: UiChannels,
    stop: &CancellationToken,
) -> Result<(), Failure> {
    let mut config = Config::new(user.data.host());
    config.rules = hosting.rules;
    config.listen = hosting.addresses.listen;
    config.advertise = hosting.addresses.advertise;
    config.password = hosting.password;
    let (server, server_handle) = open_host(&config, !hosting.new)
        .map_err(|why| Failure::new(Kind::CannotHost, why.to_string()))?;
    let invite = server.invite().clone();
    ui.show(listening(server.address(), invite.clone())).await;
    let (on_joined, joined) = oneshot::channel();
    ui.on_joined = Some(on_joined);

    let serving = async {
        // The host sits first. An early guest waits in the listener's backlog.
        let _ = joined.await;
        let served = server.try_run(stop.cancelled()).await;
        stop.cancel();
        served.map_err(|why| Failure::new(Kind::CannotHost, why.to_string()))
    };
    let playing = async move {
        let seats = user.data.host_seats();
        loop {
            let mut channel = server_handle.connect();
            introduce(&mut channel, None).await?;
            let (session, writer) = take_seat(&seats, &Place::Any, None, user, &ui).await?;
            let (controller, invite, ui) = (user.controller(), Some(invite.clone()), &mut ui);
            let driver = SessionDriver {
                session,
                writer: Some(writer),
                controller,
                remote: None,
                invite,
                ui,
            };
            if !matches!(driver.run(channel).await.map_err(seatless_host)?, End::SeatGone) {
                return Ok(());
            }
        }
    };
    let playing = async {
        let played = stop.run_until_cancelled(playing).await;
        stop.cancel();
        played.unwrap_or(Ok(()))
    };
    let (served, played) = tokio::join!(serving, playing);
    // When the server fails, the host's own client knows only that it has gone.
    served.and(played)
}

fn seatless_host(failure: Failure) -> Failure {
    let why =
        "Your seat in this host's unfinished match cannot be taken back. Start afresh with --new.";
    if failure.is(Code::TableFull) { Failure::new(Kind::CannotHost, why) } else { failure }
}

/// The news that a host's server is up.
pub(crate) fn listening(address: SocketAddr, invite: Invite) -> Update {
    Update::Listening { address, advice: reach_advice(&invite.address), invite }
}
