//! Keeps a connection to the lobby up. A server of protocol version 1 has none, and is asked for
//! its tables instead.

use std::{convert::Infallible, time::Duration};

use craps_protocol::{
    Code, ListedTable, Reply, Request, channel::ChannelError, limits::RECONNECT_PAUSE,
    wire::Version,
};
use tokio::{sync::mpsc, time::sleep};

use super::claim_answers::{Answer, ClaimAnswers};
use crate::{
    connection::{Query, lost},
    failure::{Failure, Kind},
};

const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// How often an old server is asked for its tables.
const REFRESH: Duration = Duration::from_secs(1);
/// The refusals that put us out of the lobby. Any other is about one request.
const FINAL: [Code; 3] = [Code::Replaced, Code::Kicked, Code::Banned];

/// What the lobby client passes to the connection.
pub(super) enum Outgoing {
    /// Its answer is [`Received`] like any other news.
    Request(Request),
    Claim(Request, Answer),
}

/// What the connection passes to the lobby client.
pub(super) enum Received {
    Reply(Box<Reply>),
    /// Every table of an old server.
    Tables(Vec<ListedTable>),
    NotSent(Failure),
    /// The answer to a `RefreshLobby` that cannot be sent.
    NothingNewer,
    Lost,
    Failed(Failure),
}

/// Runs until it is aborted, or dialling again cannot help.
pub(super) async fn run(
    mut query: Query,
    enter: Request,
    mut requests: mpsc::UnboundedReceiver<Outgoing>,
    inbox: mpsc::Sender<Received>,
) {
    let mut pause = FIRST_PAUSE;
    loop {
        let began = tokio::time::Instant::now();
        let Err(mut failure) = match query.channel.version() {
            Version::V1 => poll(&mut query, &mut requests, &inbox).await,
            _ => exchange(&mut query, &enter, &mut requests, &inbox).await,
        };
        if began.elapsed() > RECONNECT_PAUSE {
            pause = FIRST_PAUSE;
        }
        if failure.is_temporary() {
            let _ = inbox.send(Received::Lost).await;
        }
        query.channel = loop {
            if !failure.is_temporary() {
                let _ = inbox.send(Received::Failed(failure)).await;
                return;
            }
            let dialling = async {
                // Jitter keeps the lobby of a restarted server from dialling at one instant.
                sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
                query.remote.connect().await
            };
            let down = Failure::new(Kind::ServerLost, "The link is down, so that was not sent.");
            match refusing(dialling, &down, &mut requests, &inbox).await {
                Ok(channel) => break channel,
                Err(why) => failure = why,
            }
            pause = (pause * 2).min(RECONNECT_PAUSE);
        };
    }
}

async fn exchange(
    query: &mut Query,
    enter: &Request,
    requests: &mut mpsc::UnboundedReceiver<Outgoing>,
    inbox: &mpsc::Sender<Received>,
) -> Result<Infallible, Failure> {
    query.channel.send(enter).await.map_err(lost)?;
    let mut claims = ClaimAnswers::default();
    loop {
        tokio::select! {
            Some(outgoing) = requests.recv() => {
                let request = match outgoing {
                    Outgoing::Request(request) => {
                        claims.note(&request);
                        request
                    }
                    Outgoing::Claim(request, answer) => {
                        query.channel.send(&claims.expect(answer)).await.map_err(lost)?;
                        request
                    }
                };
                query.channel.send(&request).await.map_err(lost)?
            }
            reply = query.channel.receive() => match reply {
                Err(why) => return Err(lost(why)),
                Ok(Reply::Stopping) => return Err(lost(ChannelError::Closed)),
                Ok(Reply::Refused(why)) if FINAL.contains(&why.code) => return Err(why.into()),
                Ok(reply) => if let Some(reply) = claims.take(reply) {
                    let _ = inbox.send(Received::Reply(Box::new(reply))).await;
                },
            },
        }
    }
}

async fn poll(
    query: &mut Query,
    requests: &mut mpsc::UnboundedReceiver<Outgoing>,
    inbox: &mpsc::Sender<Received>,
) -> Result<Infallible, Failure> {
    let too_old = Failure::new(
        Kind::Version,
        "This server is too old for lobby chat and challenges. Ask its host to update.",
    );
    loop {
        let _ = inbox.send(Received::Tables(query.tables().await?)).await;
        refusing(sleep(REFRESH), &too_old, requests, inbox).await;
    }
}

/// Waits for `work`, and meanwhile answers every request with `why`.
async fn refusing<T>(
    work: impl Future<Output = T>,
    why: &Failure,
    requests: &mut mpsc::UnboundedReceiver<Outgoing>,
    inbox: &mpsc::Sender<Received>,
) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        tokio::select! {
            done = &mut work => return done,
            Some(outgoing) = requests.recv() => match outgoing {
                Outgoing::Request(Request::RefreshLobby) => drop(inbox.send(Received::NothingNewer).await),
                Outgoing::Request(_) => drop(inbox.send(Received::NotSent(why.clone())).await),
                Outgoing::Claim(_, answer) => drop(answer.send(Err(why.clone()))),
            },
        }
    }
}
