//! Uses the player's disk on another thread, and waits for it when it stalls or fails.

use std::{
    io::{self, ErrorKind},
    path::PathBuf,
    pin::pin,
    sync::Arc,
    time::Duration,
};

use craps_protocol::{Code, Request};
use tokio::{
    sync::Mutex,
    task::spawn_blocking,
    time::{Instant, interval_at, sleep},
};

use super::{ServerChannel, UiChannels};
use crate::{
    computer::Controller,
    data::{MatchWriter, shown},
    failure::{Failure, Kind},
    session::{Action, Arrival, Effect, End, Notice, Update},
};

/// The pause between tries to write to a disk that has failed, and between pings meanwhile.
const SAVE_AGAIN: Duration = Duration::from_millis(500);
/// A save that takes this long is reported as a pause.
const STALLED: Duration = Duration::from_secs(1);
/// How long to try when the fault will hardly pass by itself, or the player is leaving.
const BRIEFLY: Duration = Duration::from_secs(2);
/// How long to try when the cause is unknown.
const AT_LENGTH: Duration = Duration::from_secs(30);
/// How many events of a copy are in memory while it is shown.
const BATCH: usize = 256;

/// Runs `work` where it holds up no task, not even those of a host's server.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    Ok(spawn_blocking(work).await?)
}

pub(super) struct Saver {
    writer: Arc<Mutex<MatchWriter>>,
    folder: PathBuf,
    pub has_ticket: bool,
}

impl Saver {
    pub(super) fn new(writer: MatchWriter) -> Self {
        let (folder, has_ticket) = (writer.folder().to_owned(), writer.has_ticket());
        Self { writer: Arc::new(Mutex::new(writer)), folder, has_ticket }
    }

    pub(super) async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut MatchWriter) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let mut writer = self.writer.clone().lock_owned().await;
        blocking(move || work(&mut writer)).await?
    }

    /// Writes what `effect` needs on disk. The session waits for that, or ends.
    pub(super) async fn save(
        &self,
        effect: &Effect,
        leaving: bool,
        ui: &mut UiChannels,
        mut channel: Option<&mut ServerChannel>,
    ) -> Result<(), End> {
        if !matches!(effect, Effect::AppendEvent(_) | Effect::SaveTicket(_)) {
            return Ok(());
        }
        let started = Instant::now();
        let mut ticks = interval_at(started + STALLED, SAVE_AGAIN);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let mut attempt = pin!(self.attempt(effect, false));
        let (mut failing_since, mut told) = (None, None);
        loop {
            let trouble = tokio::select! {
                biased;
                result = &mut attempt => {
                    let Err(why) = result else { break };
                    if leaving {
                        return Err(End::QuitUnsaved);
                    }
                    let since = *failing_since.get_or_insert_with(Instant::now);
                    let (advice, patience) = remedy(&why);
                    if since.elapsed() >= patience {
                        return Err(self.give_up(&why));
                    }
                    attempt.set(self.attempt(effect, true));
                    Some((cause(&why), advice))
                }
                _ = ticks.tick() => {
                    // Only a seat is worth keeping a player who leaves waiting.
                    if leaving && (!self.has_ticket || started.elapsed() >= BRIEFLY) {
                        return Err(End::QuitUnsaved);
                    }
                    if let Some(channel) = &mut channel {
                        // Keeps the connection alive. If it has broken, the next read says so.
                        let _ = channel.send(&Request::Ping).await;
                    }
                    told.is_none().then(|| ("the disk does not answer".to_owned(), CHECK_DISK))
                }
                Some(action) = ui.actions.recv(), if told.is_some() => {
                    if action == Action::Quit {
                        return Err(End::QuitUnsaved);
                    }
                    let why = "That was not sent, because your copy of the match cannot be saved.";
                    ui.show(Update::Refused(Failure::refused(Code::OutOfTurn, why))).await;
                    None
                }
            };
            if let Some((why, advice)) = trouble.filter(|(why, _)| told.as_ref() != Some(why)) {
                told = Some(why.clone());
                ui.show(Update::Notice(Notice::CannotSave { why, advice })).await;
            }
        }
        if told.is_some() {
            ui.show(Update::Notice(Notice::Saved)).await;
        }
        Ok(())
    }

    async fn attempt(&self, effect: &Effect, again: bool) -> io::Result<()> {
        if again {
            sleep(SAVE_AGAIN).await;
        }
        match effect.clone() {
            Effect::AppendEvent(event) => self.with(move |writer| writer.append(&event)).await,
            Effect::SaveTicket(ticket) if self.has_ticket => {
                self.with(move |writer| writer.save_ticket(&ticket)).await
            }
            // This only notes the seat, and touches no disk.
            Effect::SaveTicket(ticket) => self.writer.lock().await.save_ticket(&ticket),
            _ => Ok(()),
        }
    }

    /// Shows the copy from its start, as fast as the frontend takes it.
    pub(super) async fn show_copy(
        &self,
        ui: &UiChannels,
        controller: &mut Controller,
    ) -> Result<(), End> {
        let showing = async {
            let mut reader = self.with(|writer| writer.read()).await?;
            loop {
                let batch: Vec<_>;
                (batch, reader) =
                    blocking(move || (reader.by_ref().take(BATCH).collect(), reader)).await?;
                if batch.is_empty() {
                    return Ok(());
                }
                for moment in batch {
                    let moment = Box::new(moment.map_err(io::Error::other)?);
                    controller.follow(&moment);
                    ui.show(Update::Event(moment, Arrival::Recalled)).await;
                }
            }
        };
        showing.await.map_err(|why| End::DiskFailed(Failure::data(&self.folder, &why)))
    }

    fn give_up(&self, why: &io::Error) -> End {
        let (folder, (advice, _)) = (shown(&self.folder), remedy(why));
        let then = if self.has_ticket { " Then run the same command to go on." } else { "" };
        let message = format!(
            "Stopped, because your copy of the match cannot be saved in {folder}: {}. {advice}{then}",
            cause(why)
        );
        End::DiskFailed(Failure::new(Kind::Io, message))
    }
}

const CHECK_DISK: &str = "Check the disk of your data folder.";

fn cause(why: &io::Error) -> String {
    match why.kind() {
        ErrorKind::NotFound => "its folder or file has been deleted or moved".to_owned(),
        _ => why.to_string(),
    }
}

/// What the player can do about a fault, and how long to go on trying.
fn remedy(why: &io::Error) -> (&'static str, Duration) {
    match why.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            ("Free some disk space.", Duration::MAX)
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => ("Put it back if you can.", BRIEFLY),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            ("Make your data folder writable.", BRIEFLY)
        }
        _ => (CHECK_DISK, AT_LENGTH),
    }
}
