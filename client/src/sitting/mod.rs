//! One visit to one table, of any kind, as a face sees it: updates out, actions in.

mod local;
mod remote;
mod transcript;

use std::path::PathBuf;

use craps_protocol::{Invite, Name, Password, Place, Rules, Seat};
use craps_server::Config;
use tokio::{sync::mpsc, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};
use transcript::Transcript;

use crate::{
    failure::Failure,
    home::Home,
    link::Wires,
    pilot::{Auto, Pilot},
    update::{Action, Update},
};

/// Updates that may wait for a face. Past that, the link waits, and the server may drop it.
const BACKLOG: usize = 256;

/// Which table to go to.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    Solo(Rules),
    /// If `paced`, the computer takes the time that a person would.
    Computer {
        rules: Rules,
        paced: bool,
    },
    Hotseat {
        rules: Rules,
        second: Name,
    },
    /// With `new`, an unfinished match is abandoned.
    Host {
        config: Box<Config>,
        new: bool,
    },
    Join {
        server: Invite,
        place: Place,
    },
    /// The invite's table, or else the server's only one.
    Watch(Invite),
}

impl Plan {
    /// Whether everything happens in this process.
    pub(crate) fn is_local(&self) -> bool {
        matches!(self, Self::Solo(_) | Self::Computer { .. } | Self::Hotseat { .. })
    }
}

/// Who goes there, and how.
#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    pub home: Home,
    pub name: Name,
    pub password: Option<Password>,
    pub auto: Option<Auto>,
    /// Where to append a transcript.
    pub log: Option<PathBuf>,
}

impl Visitor {
    fn pilot(&self) -> Pilot {
        self.auto.map_or(Pilot::Person, Pilot::Auto)
    }
}

pub(crate) struct Sitting {
    updates: mpsc::Receiver<Update>,
    /// One for each seat played at this keyboard.
    actions: Vec<mpsc::UnboundedSender<Action>>,
    transcript: Transcript,
    task: JoinHandle<()>,
    get_up: DropGuard,
}

impl Sitting {
    /// Sets out for the table. Whatever goes wrong on the way comes as [`Update::Failed`].
    pub(crate) fn start(plan: Plan, visitor: Visitor) -> Result<Self, Failure> {
        let transcript = Transcript::open(visitor.log.as_deref())?;
        let (sender, updates) = mpsc::channel(BACKLOG);
        let (first, actions) = mpsc::unbounded_channel();
        let (second, second_actions) = mpsc::unbounded_channel();
        let hotseat = matches!(plan, Plan::Hotseat { .. });
        let wires = Wires { updates: sender.clone(), actions, on_joined: None };
        let stop = CancellationToken::new();
        let get_up = stop.clone().drop_guard();
        let task = tokio::spawn(async move {
            let done = match plan {
                // A host has guests to tell, so it stops in its own time.
                Plan::Host { config, new } => {
                    Some(remote::host(&config, new, &visitor, wires, &stop).await)
                }
                Plan::Join { server, place } => {
                    stop.run_until_cancelled(remote::join(&server, place, &visitor, wires)).await
                }
                Plan::Watch(server) => {
                    stop.run_until_cancelled(remote::watch(&server, &visitor, wires)).await
                }
                local => {
                    stop.run_until_cancelled(local::play(local, &visitor, wires, second_actions))
                        .await
                }
            };
            if let Some(Err(failure)) = done {
                let _ = sender.send(Update::Failed(failure)).await;
            }
        });
        let actions = [first].into_iter().chain(hotseat.then_some(second)).collect();
        Ok(Self { updates, actions, transcript, task, get_up })
    }

    /// The next update, or nothing once the visit is over. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self) -> Option<Update> {
        if let Some(warning) = self.transcript.take_warning() {
            return Some(warning);
        }
        let update = self.updates.recv().await?;
        self.transcript.note(&update);
        Some(update)
    }

    /// How many updates wait to be shown.
    pub(crate) fn waiting(&self) -> usize {
        self.updates.len()
    }

    /// Acts for the player. `seat` matters only where two share the keyboard.
    pub(crate) fn act(&self, seat: Seat, action: Action) {
        // A link that has ended says so through its updates.
        let _ = self.actions[seat.index().min(self.actions.len() - 1)].send(action);
    }

    /// Stops without a word to the table, which holds any seat. A host's server tells its guests.
    pub(crate) async fn finish(self) {
        drop((self.get_up, self.updates));
        let _ = self.task.await;
    }
}
