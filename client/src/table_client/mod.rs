//! A frontend's handle on one table, local or remote: it gives updates and takes actions.

mod alerts;
mod command;
mod lay_out;
mod remote;
mod timers;
mod transcript;
mod view;

use std::{collections::VecDeque, sync::Arc};

pub(crate) use alerts::Alerts;
pub(crate) use command::{BetCommand, TableCommand, TypedAnswer, is_all_in};
use craps_protocol::{Code, Name, Seat};
use lay_out::LayOut;
pub(crate) use timers::Timers;
use tokio::{
    sync::{Notify, mpsc},
    task::JoinHandle,
};
use tokio_util::sync::{CancellationToken, DropGuard};
use transcript::Transcript;
pub(crate) use view::TableView;

use crate::{
    connection::{BACKLOG, UiChannels},
    data::{DataDir, Mutes},
    embedded,
    failure::Failure,
    future::boxed,
    plan::{Plan, User},
    session::{Action, Notice, Update},
};

pub(crate) struct TableClient {
    updates: mpsc::Receiver<Update>,
    lay_out: LayOut,
    /// Updates that come before any more of `updates`.
    ready: VecDeque<Update>,
    /// One for each seat played at this keyboard.
    actions: Vec<mpsc::UnboundedSender<Action>>,
    /// Ends the pause that the computer takes before it answers.
    hurry: Arc<Notify>,
    transcript: Transcript,
    data: DataDir,
    /// Whom we have muted on this server, and our own name there, once we are at a table that others can reach.
    mutes: Option<(Mutes, Name)>,
    task: JoinHandle<()>,
    /// Whether the first seat, which keeps the copy, waits for the disk.
    cannot_save: bool,
    /// A shared screen stays for one match, and then this is true.
    has_seen_match: Option<bool>,
    stop: CancellationToken,
    stop_on_drop: DropGuard,
}

impl TableClient {
    /// Starts the task that plays `plan`. Any later failure comes as [`Update::Failed`].
    pub(crate) fn start(plan: Plan, user: User) -> Result<Self, Failure> {
        let transcript = Transcript::open(user.log.as_deref())?;
        let (data, has_seen_match) = (user.data.clone(), user.is_shared_screen.then_some(false));
        let lay_out = LayOut::new(&plan, &user);
        let (sender, updates) = mpsc::channel(BACKLOG);
        let (first, actions) = mpsc::unbounded_channel();
        let (second, second_actions) = mpsc::unbounded_channel();
        let hotseat = matches!(plan, Plan::Hotseat { .. });
        let ui =
            UiChannels { updates: sender.clone(), actions, on_joined: None, hurry: Arc::default() };
        let hurry = Arc::clone(&ui.hurry);
        let stop = CancellationToken::new();
        let (stop_on_drop, stop_task) = (stop.clone().drop_guard(), stop.clone());
        let task = tokio::spawn(async move {
            // A host is not cancelled from here: it must first tell its guests that it stops.
            let is_host = matches!(plan, Plan::Host(_));
            let visit = async {
                match plan {
                    Plan::Host(hosting) => {
                        boxed(|| embedded::host(hosting, &user, ui, &stop)).await
                    }
                    Plan::Join { server, place, game } => {
                        boxed(|| remote::join(&server, place, game, &user, ui)).await
                    }
                    Plan::Watch(server) => boxed(|| remote::watch(&server, &user, ui)).await,
                    local => boxed(|| embedded::play(local, &user, ui, second_actions)).await,
                }
            };
            let done =
                if is_host { Some(visit.await) } else { stop.run_until_cancelled(visit).await };
            if let Some(Err(failure)) = done {
                let _ = sender.send(Update::Failed(failure)).await;
            }
        });
        let actions = [first].into_iter().chain(hotseat.then_some(second)).collect();
        Ok(Self {
            updates,
            lay_out,
            ready: VecDeque::new(),
            actions,
            hurry,
            transcript,
            data,
            mutes: None,
            task,
            cannot_save: false,
            has_seen_match,
            stop: stop_task,
            stop_on_drop,
        })
    }

    /// The next update, or nothing once the session is over. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self) -> Option<Update> {
        if let Some(warning) = self.transcript.take_warning() {
            return Some(warning);
        }
        if self.has_seen_match == Some(true) {
            return None;
        }
        while self.ready.is_empty() {
            match (self.updates.recv().await?, &self.mutes) {
                (Update::Chat(chat), Some((mutes, own)))
                    if chat.name != *own && mutes.has(&chat.name) => {}
                (update, _) => self.ready.extend(self.lay_out.around(update)),
            }
        }
        let update = self.ready.pop_front()?;
        self.transcript.note(&update);
        match &update {
            Update::Joined { joined, invite } => {
                let key = invite.as_ref().and_then(|invite| invite.key);
                self.mutes = key.map(|key| (self.data.mutes_at(key), joined.name.clone()));
            }
            Update::Event(moment, _) => {
                self.has_seen_match = self.has_seen_match.and(Some(moment.after.result().is_some()))
            }
            Update::Notice(Notice::CannotSave { .. }) => self.cannot_save = true,
            Update::Notice(Notice::Saved) => self.cannot_save = false,
            _ => {}
        }
        Some(update)
    }

    /// Hides someone's chat and challenges on this server, or shows them again.
    pub(crate) fn mute(&mut self, name: &Name, muted: bool) -> Result<(), Failure> {
        let alone = || Failure::refused(Code::NoPerson, "Nobody else can talk at this table.");
        let (mutes, own) = self.mutes.as_mut().ok_or_else(alone)?;
        mutes.set(name, muted, own)
    }

    /// How many updates wait to be shown.
    pub(crate) fn waiting(&self) -> usize {
        self.updates.len() + self.ready.len()
    }

    /// Acts for the player. `seat` matters only where two share the keyboard.
    pub(crate) fn act(&self, seat: Seat, action: Action) {
        // The first seat would not hear that the second has quit, and would go on waiting.
        let seat = if self.cannot_save && action == Action::Quit { Seat::ZERO } else { seat };
        // A session that has ended says so through its updates.
        let _ = self.actions[seat.index().min(self.actions.len() - 1)].send(action);
    }

    /// Has the computer give at once the answer that it is pausing over, if there is one.
    pub(crate) fn hurry_computer(&self) {
        self.hurry.notify_waiters();
    }

    /// Ends local play for Ctrl-C. Nobody can come back, so a lone player quits. Two at one keyboard
    /// leave the match unfinished, since neither has given up. So does a player who was `cut_off`.
    pub(crate) fn interrupt(&self, cut_off: bool) {
        match self.actions.len() {
            1 if !cut_off => self.act(Seat::ZERO, Action::Quit),
            _ => self.stop.cancel(),
        }
    }

    /// Stops without leaving the table, so any seat stays held. A host's server tells its guests.
    pub(crate) async fn finish(self) {
        drop((self.stop_on_drop, self.updates));
        let _ = self.task.await;
    }
}
