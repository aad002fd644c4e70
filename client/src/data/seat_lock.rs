//! The lock on a ticket, which also shows whether its holder is running.
//!
//! It is a file of its own, because saving replaces the ticket's. It has the holder's process id,
//! and the holder keeps its time of change fresh.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    sync::Arc,
    time::{Duration, SystemTime},
};

use craps_protocol::private_files::{private_file, try_lock};
use tokio::{
    runtime::Handle,
    task::{JoinHandle, spawn_blocking},
    time::sleep,
};

use crate::failure::{Failure, Kind};

const TOUCH: Duration = Duration::from_secs(1);
/// A holder that has not touched its lock for this long counts as stopped.
const STALE: Duration = Duration::from_secs(5);

pub(super) struct SeatLock {
    file: File,
    touching: Option<JoinHandle<()>>,
}

impl SeatLock {
    /// Nothing if another client has the lock.
    pub(super) fn take(ticket: &Path) -> io::Result<Option<Self>> {
        let path = ticket.with_extension("lock");
        let Some(mut file) = try_lock(&path)? else { return Ok(None) };
        // The id only improves a message, so a full disk is no reason to fail here.
        let _ = file.set_len(0).and_then(|()| write!(file, "{}", std::process::id()));
        // Opened anew, since a clone would keep the lock until the task has been dropped.
        let unlocked = private_file().write(true).open(&path).ok();
        let touching = Handle::try_current()
            .ok()
            .zip(unlocked)
            .map(|(runtime, file)| runtime.spawn(keep_fresh(Arc::new(file))));
        Ok(Some(Self { file, touching }))
    }

    /// When a client last had the lock.
    pub(super) fn last_held(ticket: &Path) -> Option<SystemTime> {
        fs::metadata(ticket.with_extension("lock")).ok()?.modified().ok()
    }

    /// The client that has the lock, in words.
    pub(super) fn holder(ticket: &Path) -> String {
        // Windows lets nobody read a locked file.
        let id = fs::read_to_string(ticket.with_extension("lock")).ok();
        // In an ssh server this is the server's own id, which is not for its guests to know.
        let id = id.and_then(|id| id.parse::<u32>().ok()).filter(|&id| id != std::process::id());
        id.map_or("another craps".to_owned(), |id| format!("process {id}"))
    }

    /// Says which process has the lock, if that process has stopped.
    pub(super) fn stopped_holder(ticket: &Path) -> Option<Failure> {
        // The first release leaves the file empty, and never touches it.
        fs::metadata(ticket.with_extension("lock")).ok().filter(|file| file.len() > 0)?;
        Self::last_held(ticket)?.elapsed().ok().filter(|&age| age > STALE)?;
        let why = format!(
            "Your seat on this server is held by {}, which is suspended or stuck. Let it go \
             on, as with `fg`, or end it and try again.",
            Self::holder(ticket)
        );
        Some(Failure::new(Kind::Io, why))
    }
}

impl Drop for SeatLock {
    fn drop(&mut self) {
        self.touching.iter().for_each(JoinHandle::abort);
        let _ = self.file.set_len(0);
    }
}

async fn keep_fresh(file: Arc<File>) {
    loop {
        sleep(TOUCH).await;
        let file = Arc::clone(&file);
        let _ = spawn_blocking(move || file.set_modified(SystemTime::now())).await;
    }
}
