//! `craps host`: a server with one table, and its host as a client in the same process.

use std::{net::SocketAddr, sync::Arc};

use craps_protocol::{Code, Invite, Place};
use craps_server::{
    Config,
    internal::{RelayNews, open_host, open_relay, reach_advice},
};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::host_ssh;
use crate::{
    connection::{SessionDriver, UiChannels, introduce, take_seat},
    environment::ssh_invite::SshInvite,
    failure::{Failure, Kind},
    plan::{Hosting, User},
    session::{End, Notice, Update},
    ssh::{SshServer, limits},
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
    let relayed = relay.is_some();
    let (to_ssh, ssh_guests) = mpsc::channel(limits::HOST_CONNECTIONS);
    let (server, server_handle) =
        open_host(&config, !hosting.new, hosting.ssh.map(|_| to_ssh)).map_err(cannot_host)?;
    let Some(opened) = stop.run_until_cancelled(open_relay(server, relay)).await else {
        return Ok(());
    };
    let (server, relay_news) = opened.map_err(cannot_host)?;
    let invite = server.invite().clone();
    let open_ssh = |program| host_ssh::open(program, &server, relayed, config.password, &user.data);
    let ssh = hosting.ssh.map(open_ssh).transpose()?.map(Arc::new);
    ui.show(listening(server.address(), invite.clone(), ssh.as_ref().map(|ssh| ssh.invite())))
        .await;
    let following =
        follow_relay(relay_news, server.address(), invite.clone(), ssh.clone(), ui.updates.clone());
    let _following = AbortOnDropHandle::new(tokio::spawn(following));
    let (on_joined, joined) = oneshot::channel();
    ui.on_joined = Some(on_joined);

    // Cancelled when the host's table is over too, after which `stop` may still come.
    let ended = stop.child_token();
    let serving = async {
        // The host sits first. An early guest waits in the listener's backlog.
        let _ = joined.await;
        let served = server.try_run(ended.cancelled()).await;
        ended.cancel();
        served.map_err(cannot_host).inspect_err(|_| stop.cancel())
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
        let played = ended.run_until_cancelled(playing).await;
        ended.cancel();
        played.unwrap_or(Ok(())).inspect_err(|_| stop.cancel())
    };
    let (served, played, ()) =
        tokio::join!(serving, playing, host_ssh::serve(ssh.as_deref(), ssh_guests, &ended, stop));
    // When the server fails, the host's own client knows only that it has gone.
    served.and(played)
}

/// Passes the relay's news on to the host, with the new invite if that has changed.
async fn follow_relay(
    mut news: mpsc::Receiver<RelayNews>,
    address: SocketAddr,
    mut invite: Invite,
    ssh: Option<Arc<SshServer>>,
    updates: mpsc::Sender<Update>,
) {
    while let Some(news) = news.recv().await {
        let is_open = matches!(news, RelayNews::Back | RelayNews::Moved(_));
        let _ =
            updates.send(Update::Notice(Notice::Relay { news: news.to_string(), is_open })).await;
        if let RelayNews::Moved(public) = news
            && public != invite.address
        {
            ssh.as_ref().inspect(|ssh| ssh.move_to(public.clone()));
            invite.address = public;
            let ssh = ssh.as_ref().map(|ssh| ssh.invite());
            let _ = updates.send(listening(address, invite.clone(), ssh)).await;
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
pub(crate) fn listening(address: SocketAddr, invite: Invite, ssh: Option<SshInvite>) -> Update {
    Update::Listening {
        address,
        advice: reach_advice("invite", &invite.address, address),
        invite,
        ssh: ssh.map(Box::new),
    }
}
