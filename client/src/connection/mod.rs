//! Runs a session over a connection, from arriving to parting.

mod dial;
mod effects;
mod query;
mod reconnect;
mod seat;
mod tls;
mod ui_channels;

use std::time::Duration;

use craps_protocol::channel::ChannelError;
use craps_protocol::{Code, Event, Invite, Match, Reply};
pub use dial::{Remote, ServerChannel, introduce};
pub(crate) use query::Query;
use reconnect::Outage;
pub(crate) use seat::take_seat;
pub use tls::secure;
use tokio::time::Instant;
pub(crate) use ui_channels::{BACKLOG, UiChannels};

use crate::{
    computer::Controller,
    data::MatchWriter,
    deadline::sleep_until_some,
    failure::{Failure, Kind},
    session::{Action, Notice},
    session::{End, Session},
};

/// How long a player who quits waits for the server to close the table.
const FAREWELL: Duration = Duration::from_secs(2);

pub(crate) struct SessionDriver<'a> {
    pub session: Session,
    /// Of the clients at one keyboard, only the first keeps a copy.
    pub writer: Option<MatchWriter>,
    pub controller: Controller,
    /// Where to reconnect; a server in this process cannot be lost.
    pub remote: Option<&'a Remote>,
    /// What to show as this table's invite, given its id.
    pub invite: Option<Invite>,
    pub ui: &'a mut UiChannels,
}

/// How a link ends, short of failing.
#[derive(PartialEq, Eq)]
pub(crate) enum Parted {
    Done,
    /// The seat we came back for was gone.
    SeatGone,
}

/// Why a conversation stops.
enum Break {
    Ended(End),
    Lost(String),
    /// The player has quit, and the server could not be told.
    Unheard,
}

impl From<ChannelError> for Break {
    fn from(error: ChannelError) -> Self {
        match error {
            ChannelError::Malformed(_) | ChannelError::Oversized(_) => {
                let why = format!("it sent what the protocol does not allow ({error})");
                Self::Ended(End::Cheated { why, event: None })
            }
            lost => Self::Lost(lost.to_string()),
        }
    }
}

/// What is under way beside the connection.
#[derive(Default)]
struct Pending {
    /// What the computer will do, and when.
    thought: Option<(Instant, Action)>,
    give_up_leaving: Option<Instant>,
    outage: Option<Outage>,
    /// Whether the server paused play on this link, which keeps us from catching up.
    was_paused: bool,
}

impl Pending {
    fn begin_leaving(&mut self) {
        self.give_up_leaving.get_or_insert_with(|| Instant::now() + FAREWELL);
    }
}

impl SessionDriver<'_> {
    pub(crate) async fn run(mut self, mut channel: ServerChannel) -> Result<Parted, Failure> {
        let mut pending = Pending::default();
        loop {
            self.session.connected();
            let step = self.session.state().map(Match::step);
            let Err(stopped) = self.converse(&mut channel, &mut pending).await;
            let brought_events = step != self.session.state().map(Match::step);
            if std::mem::take(&mut pending.was_paused) || brought_events {
                pending.outage.iter_mut().for_each(Outage::begin_again);
            }
            let reconnected = match stopped {
                Break::Lost(why) => {
                    drop(channel);
                    self.session.disconnected();
                    self.reconnect(why, &mut pending).await?
                }
                other => Err(other),
            };
            channel = match reconnected {
                Ok(channel) => channel,
                Err(Break::Ended(end)) => return self.finish(end),
                Err(_) => {
                    let why = "The server was not told that you left, so your seat is held for the grace time.";
                    self.notice(Notice::Warning(why.into())).await;
                    return Ok(Parted::Done);
                }
            };
        }
    }

    async fn converse(
        &mut self,
        channel: &mut ServerChannel,
        pending: &mut Pending,
    ) -> Result<std::convert::Infallible, Break> {
        loop {
            self.carry_out(Some(channel), pending).await?;
            channel.flush().await?;
            if self.session.is_live() && pending.outage.take().is_some() {
                self.notice(Notice::Reconnected).await;
            }
            if self.session.is_leaving() && self.remote.is_some() {
                pending.begin_leaving();
            }
            tokio::select! {
                reply = channel.receive() => match reply? {
                    Reply::Stopping => return Err(Break::Lost("the server has stopped".into())),
                    reply => {
                        pending.was_paused |= reply == Reply::Paused;
                        self.session.receive(reply);
                    }
                },
                Some(action) = self.ui.actions.recv() => self.session.act(action),
                () = sleep_until_some(pending.thought.as_ref().map(|&(when, _)| when)) => {
                    pending.thought.take().into_iter().for_each(|(_, action)| self.session.act(action));
                }
                () = sleep_until_some(pending.give_up_leaving) => return Err(Break::Unheard),
            }
        }
    }

    fn finish(mut self, end: End) -> Result<Parted, Failure> {
        // Another client has the seat now, or the fault is the server's and may pass.
        let keep_ticket = matches!(&end, End::Refused(why) if matches!(why.code, Code::Replaced | Code::StoreFault));
        let ended = match end {
            End::Done => Ok(Parted::Done),
            End::Gone => Ok(Parted::SeatGone),
            End::Refused(refusal) => Err(refusal.into()),
            End::Cheated { why, event } => Err(self.accuse(&why, event.as_deref())),
        };
        if let Some(writer) = self.writer.as_mut().filter(|_| !keep_ticket) {
            writer.forget_seat();
        }
        ended
    }

    fn accuse(&self, why: &str, event: Option<&Event>) -> Failure {
        let evidence = match self.writer.as_ref().map(|writer| writer.keep_evidence(event)) {
            Some(Ok(Some(path))) => format!("The evidence is in {}.", path.display()),
            Some(Err(why)) => format!("The evidence could not be saved: {why}."),
            _ => "No match had started.".to_owned(),
        };
        Failure::new(
            Kind::Dishonest,
            format!("Stopped, because the server cannot be trusted: {why}. {evidence}"),
        )
    }
}
