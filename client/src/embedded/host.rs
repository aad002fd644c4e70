//! `craps host`: a server with one table, and its host as a client in the same process.

use std::net::SocketAddr;

use craps_protocol::{Code, Invite, Place};
use craps_server::{
    Config,
    internal::{RelayNews, open_host, open_relay, reach_advice},
};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use crate::{
    connection::{SessionDriver, UiChannels, introduce, take_seat},
    failure::{Failure, Kind},
    plan::{Hosting, User},
    session::{End, Notice, Update},
};

pub(crate) async fn host(
    hosting: Hosting,
    user: &User,
    mut ui: UiChannels,
    stop: &CancellationToken,
) -> Result<(), Failure> {
    let mut config = Config::new(user.data.host());
    config.rules = hosting.rules;
    let relay = hosting.addresses.relay();
    config.listen = hosting.addresses.listen;
    config.advertise = hosting.addresses.advertise;
    config.password = hosting.password;
    let (server, server_handle) = open_host(&config, !hosting.new, None).map_err(cannot_host)?;
    let Some(opened) = stop.run_until_cancelled(open_relay(server, relay)).await else {
        return Ok(());
    };
    let (server, relay_news) = opened.map_err(cannot_host)?;
    let invite = server.invite().clone();
    ui.show(listening(server.address(), invite.clone())).await;
    let following = follow_relay(relay_news, server.address(), invite.clone(), ui.updates.clone());
    let _following = AbortOnDropHandle::new(tokio::spawn(following));
    let (on_joined, joined) = oneshot::channel();
    ui.on_joined = Some(on_joined);

    let serving = async {
        // The host sits first. An early guest waits in the listener's backlog.
        let _ = joined.await;
        let served = server.try_run(stop.cancelled()).await;
        stop.cancel();
        served.map_err(cannot_host)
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

/// Passes the relay's news on to the host, with the new invite if that has changed.
async fn follow_relay(
    mut news: mpsc::Receiver<RelayNews>,
    address: SocketAddr,
    mut invite: Invite,
    updates: mpsc::Sender<Update>,
) {
    while let Some(news) = news.recv().await {
        let _ = updates.send(Update::Notice(Notice::Warning(news.to_string()))).await;
        if let RelayNews::Moved(public) = news
            && public != invite.address
        {
            invite.address = public;
            let _ = updates.send(listening(address, invite.clone())).await;
        }
    }
}

fn cannot_host(why: craps_server::Error) -> Failure {
    Failure::new(Kind::CannotHost, why.to_string())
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
