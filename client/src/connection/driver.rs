//! The event loop that feeds a session its replies, actions and time.

use std::{future::pending, time::Duration};

use craps_protocol::{Event, Invite, Reply, channel::ChannelError, wire::Message};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::time::Instant;

use super::{Remote, ServerChannel, UiChannels, effects::Outputs};
use crate::{
    computer::Controller,
    data::MatchWriter,
    deadline::sleep_until_some,
    failure::{Failure, Kind},
    session::{Effect, End, Notice, Session},
    text::narration::count,
};

pub(crate) struct SessionDriver<'a> {
    pub session: Session,
    /// Of the clients at one keyboard, only the first keeps a copy.
    pub writer: Option<MatchWriter>,
    pub controller: Controller,
    /// Where to reconnect; nothing for a server in this process.
    pub remote: Option<&'a Remote>,
    /// The server's invite. For a remote server, the table's id is added before it is shown.
    pub invite: Option<Invite>,
    pub ui: &'a mut UiChannels,
}

impl SessionDriver<'_> {
    /// Runs the session to its end. An end that the user must hear of as an error is a `Failure`.
    pub(crate) async fn run(self, channel: ServerChannel) -> Result<End, Failure> {
        let Self { session, writer, controller, remote, invite, ui } = self;
        let mut session = if remote.is_some() { session } else { session.in_process() };
        let is_remote = remote.is_some();
        let mut outputs =
            Outputs { writer, controller, invite, is_remote, ui, delayed_answer: None };
        session.connected();
        let end = event_loop(&mut session, &mut outputs, remote, channel).await;
        finish(end, outputs).await
    }
}

async fn event_loop(
    session: &mut Session,
    outputs: &mut Outputs<'_>,
    remote: Option<&Remote>,
    channel: ServerChannel,
) -> End {
    let started = Instant::now();
    let mut channel = Some(channel);
    let mut dials = FuturesUnordered::new();
    loop {
        while let Some(effect) = session.next_effect(started.elapsed()) {
            if outputs.save(&effect, channel.as_mut()).await.is_break() {
                return End::LeaveUnconfirmed;
            }
            match effect {
                Effect::AppendEvent(_) | Effect::SaveTicket(_) => {}
                Effect::Send(request) => {
                    if let Some(channel) = &mut channel {
                        channel.queue(&request.frame());
                    }
                }
                Effect::Show(update) => outputs.show(update, session).await,
                Effect::Dial => dials.extend(remote.map(Remote::connect)),
                Effect::Disconnect => channel = None,
                Effect::End(end) => return end,
            }
        }
        if let Some(open) = &mut channel
            && let Err(error) = open.flush().await
        {
            channel = None;
            session.disconnected(&error, started.elapsed());
            continue;
        }
        tokio::select! {
            reply = receive(channel.as_mut()) => match reply {
                Ok(reply) => session.receive(reply, started.elapsed()),
                Err(error) => {
                    channel = None;
                    session.disconnected(&error, started.elapsed());
                }
            },
            Some(dialled) = dials.next() => match dialled {
                Ok(opened) => {
                    dials.clear();
                    channel = Some(opened);
                    session.connected();
                }
                Err(failure) => {
                    tracing::debug!(%failure, "not back yet");
                    session.dial_failed(failure);
                }
            },
            Some(action) = outputs.ui.actions.recv() => session.act(action),
            () = sleep_until_some(outputs.delayed_answer.as_ref().map(|&(when, _)| when)),
                if channel.is_some() =>
            {
                if let Some((_, action)) = outputs.delayed_answer.take() {
                    session.act(action);
                }
            }
            () = sleep_until_some(session.next_deadline().map(|deadline| started + deadline)) => {}
        }
    }
}

/// The next reply. Without a connection, it never comes.
async fn receive(channel: Option<&mut ServerChannel>) -> Result<Reply, ChannelError> {
    match channel {
        Some(channel) => channel.receive().await,
        None => pending().await,
    }
}

/// Puts `end` into words, and deletes a ticket that is of no more use.
async fn finish(end: End, mut outputs: Outputs<'_>) -> Result<End, Failure> {
    let keeps_ticket = end.keeps_ticket();
    let result = match end {
        End::Done | End::SeatGone => Ok(end),
        End::LeaveUnconfirmed => {
            let why =
                "The server was not told that you left, so your seat is held for the grace time.";
            outputs.notice(Notice::Warning(why.into())).await;
            Ok(end)
        }
        End::ServerLost { why, tried_for } => Err(server_lost(&why, tried_for)),
        End::DialFailed(failure) => Err(failure),
        End::Refused(refusal) => Err(refusal.into()),
        End::Cheated { why, event } => {
            Err(dishonest(&why, event.as_deref(), outputs.writer.as_ref()))
        }
    };
    if let Some(writer) = outputs.writer.as_mut().filter(|_| !keeps_ticket) {
        writer.forget_seat();
    }
    result
}

fn server_lost(why: &str, tried_for: Option<Duration>) -> Failure {
    let message = match tried_for.map(|time| count(time.as_secs(), "second", "seconds")) {
        Some(time) => format!(
            "Lost the server and could not get back in {time}: {why}. When it can be reached \
             again, run the same command."
        ),
        None => format!("The table has stopped: {why}."),
    };
    Failure::new(Kind::ServerLost, message)
}

/// Saves the evidence against the server, and says where it is.
fn dishonest(why: &str, event: Option<&Event>, writer: Option<&MatchWriter>) -> Failure {
    let evidence = match writer.map(|writer| writer.keep_evidence(event)) {
        Some(Ok(Some(path))) => format!("The evidence is in {}.", path.display()),
        Some(Err(why)) => format!("The evidence could not be saved: {why}."),
        _ => "No match had started.".to_owned(),
    };
    Failure::new(
        Kind::Dishonest,
        format!("Stopped, because the server cannot be trusted: {why}. {evidence}"),
    )
}
