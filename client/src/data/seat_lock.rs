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

    /// Says which process has the lock, if that process has stopped.
    pub(super) fn stopped_holder(ticket: &Path) -> Option<Failure> {
        let path = ticket.with_extension("lock");
        // The first release leaves the file empty, and never touches it.
        let marked = fs::metadata(&path).ok().filter(|file| file.len() > 0)?;
        marked.modified().ok()?.elapsed().ok().filter(|&age| age > STALE)?;
        // Windows lets nobody read a locked file.
        let id = fs::read_to_string(&path).ok().and_then(|id| id.parse::<u32>().ok());
        // In an ssh server this is the server's own id, which is not for its guests to know.
        let id = id.filter(|&id| id != std::process::id());
        let holder = id.map_or("another craps".to_owned(), |id| format!("process {id}"));
        let why = format!(
            "Your seat on this server is held by {holder}, which is suspended or stuck. Let it go \
             on, as with `fg`, or end it and try again."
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
