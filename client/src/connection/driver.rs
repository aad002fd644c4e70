//! The event loop that feeds a session its replies, actions and time.

use std::{future::pending, time::Duration};

use craps_protocol::{Event, Invite, Reply, channel::ChannelError, wire::Message};
use futures_util::{StreamExt, future::OptionFuture, stream::FuturesUnordered};
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, timeout_at},
};

use super::{Remote, ServerChannel, UiChannels, outputs::Outputs, saving::Saver};
use crate::{
    computer::Controller,
    data::{MatchWriter, shown},
    failure::{Failure, Kind},
    future::sleep_until_some,
    session::{Effect, End, Notice, Session, Update},
    text::plural::count,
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
        self.run_from(Some(channel)).await
    }

    /// Without a channel, the session starts by dialling, as if it had just lost one.
    pub(crate) async fn run_from(self, channel: Option<ServerChannel>) -> Result<End, Failure> {
        let Self { session, writer, controller, remote, invite, ui } = self;
        let mut session = if remote.is_some() { session } else { session.in_process() };
        let is_remote = remote.is_some();
        let mut outputs = Outputs { controller, invite, is_remote, ui, delayed_answer: None };
        match &channel {
            Some(channel) => session.connected(channel.version()),
            None => session.disconnected(&ChannelError::Closed, Duration::ZERO),
        }
        let saver = writer.map(Saver::new);
        let end = event_loop(&mut session, &mut outputs, saver.as_ref(), remote, channel).await;
        finish(end, outputs, saver.as_ref()).await
    }
}

/// Runs `session` at `remote` for someone who keeps no files and never acts, as in a benchmark.
pub async fn idle_at(
    remote: &Remote,
    session: Session,
    updates: mpsc::Sender<Update>,
) -> Result<End, Failure> {
    let (_, actions) = mpsc::unbounded_channel();
    let ui = &mut UiChannels { updates, actions, on_joined: None, hurry: Default::default() };
    let (channel, controller) = (remote.connect().await?, Controller::Person);
    SessionDriver { session, writer: None, controller, remote: Some(remote), invite: None, ui }
        .run(channel)
        .await
}

async fn event_loop(
    session: &mut Session,
    outputs: &mut Outputs<'_>,
    saver: Option<&Saver>,
    remote: Option<&Remote>,
    mut channel: Option<ServerChannel>,
) -> End {
    let started = Instant::now();
    let mut dials = FuturesUnordered::new();
    loop {
        while let Some(effect) = session.next_effect(started.elapsed()) {
            if let Some(saver) = saver {
                let done = match effect {
                    Effect::ShowCopy => saver.show_copy(outputs.ui, &mut outputs.controller).await,
                    _ => {
                        saver
                            .save(&effect, session.is_leaving(), outputs.ui, channel.as_mut())
                            .await
                    }
                };
                if let Err(end) = done {
                    return end;
                }
            }
            match effect {
                Effect::AppendEvent(_) | Effect::SaveTicket(_) | Effect::ShowCopy => {}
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
                    session.connected(opened.version());
                    channel = Some(opened);
                }
                Err(failure) => {
                    tracing::debug!(%failure, "not back yet");
                    session.dial_failed(failure);
                }
            },
            Some(action) = outputs.ui.actions.recv() => session.act(action),
            () = pause(outputs.delayed_answer.as_ref().map(|&(until, _)| until), &outputs.ui.hurry),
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

/// Waits until an automatic player's answer is due, or the person is tired of waiting for it.
async fn pause(until: Option<Instant>, hurry: &Notify) {
    let Some(until) = until else { return pending().await };
    let _ = timeout_at(until, hurry.notified()).await;
}

/// The next reply. Without a connection, it never comes.
async fn receive(channel: Option<&mut ServerChannel>) -> Result<Reply, ChannelError> {
    match channel {
        Some(channel) => channel.receive().await,
        None => pending().await,
    }
}

/// Puts `end` into words, and deletes a ticket that is of no more use.
async fn finish(end: End, outputs: Outputs<'_>, saver: Option<&Saver>) -> Result<End, Failure> {
    let keeps_ticket = end.keeps_ticket();
    let result = match end {
        End::Done | End::SeatGone => Ok(end),
        End::QuitUnsaved if !saver.is_some_and(|saver| saver.has_ticket) => {
            let why = "Your copy of the match stops where it could not be saved.";
            outputs.notice(Notice::Warning(why.into())).await;
            Ok(end)
        }
        End::LeaveUnconfirmed | End::QuitUnsaved => {
            let why =
                "The server was not told that you left, so your seat is held for the grace time.";
            outputs.notice(Notice::Warning(why.into())).await;
            Ok(end)
        }
        End::ServerLost { why, tried_for } => Err(server_lost(&why, tried_for)),
        End::DialFailed(failure) | End::DiskFailed(failure) => Err(failure),
        End::Refused(refusal) => Err(refusal.into()),
        End::Cheated { why, event } => Err(dishonest(&why, event, saver).await),
    };
    if let Some(saver) = saver.filter(|_| !keeps_ticket) {
        // If this fails, the next `join` learns from the server that the seat is gone.
        let _ = saver.with(MatchWriter::forget_seat).await;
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
async fn dishonest(why: &str, event: Option<Box<Event>>, saver: Option<&Saver>) -> Failure {
    let kept = saver.map(|saver| saver.with(move |writer| writer.keep_evidence(event.as_deref())));
    let evidence = match OptionFuture::from(kept).await {
        Some(Ok(Some(path))) => format!("The evidence is in {}.", shown(&path)),
        Some(Err(why)) => format!("The evidence could not be saved: {why}."),
        _ => "No match had started.".to_owned(),
    };
    Failure::new(
        Kind::Dishonest,
        format!("Stopped, because the server cannot be trusted: {why}. {evidence}"),
    )
}
