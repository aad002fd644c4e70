//! Runs a session over a connection: carries out its effects, and keeps the link up.

mod dial;
mod query;
mod reconnect;
mod tls;

use std::{io, time::Duration};

use craps_protocol::{Code, Event, Invite, Match, Reply, Request, wire::Message};
use craps_server::internal::ChannelError;
pub use dial::{Remote, ServerChannel, introduce};
pub(crate) use query::Query;
use reconnect::Outage;
pub use tls::secure;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, sleep_until},
};

use crate::{
    failure::{Failure, Kind},
    home::Keeper,
    pilot::Pilot,
    session::{Effect, End, Session},
    update::{Action, Notice, Update},
};

/// How long a player who quits waits for the server to close the table.
const FAREWELL: Duration = Duration::from_secs(2);
/// The pause between tries to write to a disk that has failed.
const SAVE_AGAIN: Duration = Duration::from_millis(500);

/// A seat's two queues to and from its face.
pub(crate) struct Wires {
    pub updates: mpsc::Sender<Update>,
    pub actions: mpsc::UnboundedReceiver<Action>,
    /// Told when the seat is taken, for whoever must come after it.
    pub on_joined: Option<oneshot::Sender<()>>,
}

impl Wires {
    /// Waits for `work`, unless the player quits first.
    pub(crate) async fn unless_quit<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let quit = async {
            while self.actions.recv().await.is_some_and(|action| action != Action::Quit) {}
        };
        tokio::select! {
            done = work => Some(done),
            () = quit => None,
        }
    }

    pub(crate) async fn show(&self, update: Update) {
        // A face that has gone has also cancelled us.
        let _ = self.updates.send(update).await;
    }
}

pub(crate) struct Link<'a> {
    pub session: Session,
    /// Of the clients at one keyboard, only the first keeps a copy.
    pub keeper: Option<Keeper>,
    pub pilot: Pilot,
    /// Where to reconnect; a server in this process cannot be lost.
    pub remote: Option<&'a Remote>,
    /// What to show as this table's invite, given its id.
    pub invite: Option<Invite>,
    pub wires: &'a mut Wires,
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

impl Link<'_> {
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
                pending.give_up_leaving.get_or_insert_with(|| Instant::now() + FAREWELL);
            }
            tokio::select! {
                reply = channel.receive() => match reply? {
                    Reply::Stopping => return Err(Break::Lost("the server has stopped".into())),
                    reply => {
                        pending.was_paused |= reply == Reply::Paused;
                        self.session.receive(reply);
                    }
                },
                Some(action) = self.wires.actions.recv() => self.session.act(action),
                () = at(pending.thought.as_ref().map(|&(when, _)| when)) => {
                    pending.thought.take().into_iter().for_each(|(_, action)| self.session.act(action));
                }
                () = at(pending.give_up_leaving) => return Err(Break::Unheard),
            }
        }
    }

    /// Does everything that the session has decided, in order.
    async fn carry_out(
        &mut self,
        mut channel: Option<&mut ServerChannel>,
        pending: &mut Pending,
    ) -> Result<(), Break> {
        while let Some(effect) = self.session.next_effect() {
            self.save(&effect, channel.as_deref_mut()).await?;
            match (effect, &mut channel) {
                (Effect::Send(request), Some(channel)) => channel.queue(&request.frame()),
                (Effect::Show(update), _) => self.show(update, pending).await,
                (Effect::End(end), _) => return Err(Break::Ended(end)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Writes what `effect` needs on disk. If the disk fails, everything waits until it works.
    async fn save(
        &mut self,
        effect: &Effect,
        mut channel: Option<&mut ServerChannel>,
    ) -> Result<(), Break> {
        let Err(why) = self.try_to_save(effect) else { return Ok(()) };
        self.notice(Notice::CannotSave(why.to_string())).await;
        while self.try_to_save(effect).is_err() {
            self.wires.unless_quit(sleep(SAVE_AGAIN)).await.ok_or(Break::Unheard)?;
            if let Some(channel) = &mut channel {
                // A link that has broken meanwhile shows at the next read.
                let _ = channel.send(&Request::Ping).await;
            }
        }
        self.notice(Notice::Saved).await;
        Ok(())
    }

    fn try_to_save(&mut self, effect: &Effect) -> io::Result<()> {
        let Some(keeper) = &mut self.keeper else { return Ok(()) };
        match effect {
            Effect::Keep(event) => keeper.keep(event),
            Effect::Remember(ticket) => keeper.remember(ticket),
            _ => Ok(()),
        }
    }

    async fn show(&mut self, mut update: Update, pending: &mut Pending) {
        match &mut update {
            Update::Joined { invite, .. } if self.remote.is_none() => {
                invite.clone_from(&self.invite)
            }
            Update::Joined { joined, invite } => {
                invite.clone_from(&self.invite);
                invite.iter_mut().for_each(|invite| invite.table = Some(joined.table));
            }
            Update::Event(..) => pending.thought = None,
            &mut Update::Prompt(prompt) => {
                let piloted =
                    self.session.state().and_then(|state| self.pilot.answer(prompt, state));
                if let Some((answer, pause)) = piloted {
                    let action = Action::Answer(prompt, answer);
                    if pause.is_zero() {
                        self.session.act(action);
                    } else {
                        pending.thought = Some((Instant::now() + pause, action));
                    }
                    return;
                }
            }
            _ => {}
        }
        let joined = self.wires.on_joined.take_if(|_| matches!(update, Update::Joined { .. }));
        self.wires.show(update).await;
        joined.map(|joined| joined.send(()));
    }

    async fn notice(&self, notice: Notice) {
        self.wires.show(Update::Notice(notice)).await;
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
        if let Some(keeper) = self.keeper.as_mut().filter(|_| !keep_ticket) {
            keeper.forget_seat();
        }
        ended
    }

    fn accuse(&self, why: &str, event: Option<&Event>) -> Failure {
        let evidence = match self.keeper.as_ref().map(|keeper| keeper.keep_evidence(event)) {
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

/// Waits until `when`, or without one, for ever.
pub(crate) async fn at(when: Option<Instant>) {
    match when {
        Some(when) => sleep_until(when).await,
        None => std::future::pending().await,
    }
}
