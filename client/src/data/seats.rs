//! Saved tickets, each locked by the client that sits on it.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
};

use craps_protocol::private_files::{create_private, try_lock};
use craps_protocol::{Name, Place};
use serde::{Deserialize, Serialize};

use super::{files, load, remove_drafts, save};
use crate::{failure::Failure, session::Ticket};

/// The tickets for one server.
pub(crate) struct Seats(PathBuf);

/// The contents of a ticket's file.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTicket {
    pub ticket: Ticket,
    /// The file name of our copy of the ticket's match.
    pub copy: Option<String>,
}

/// A ticket's file, which no other client will use while this one lives.
pub(crate) struct SeatFile {
    path: PathBuf,
    _lock: File,
}

impl Seats {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Takes a saved seat that suits `place` and that no running client holds. Of several, one
    /// under `name` comes first.
    pub(crate) fn claim(
        &self,
        place: &Place,
        name: &Name,
    ) -> Result<Option<(SeatFile, SavedTicket)>, Failure> {
        let mut found = Vec::new();
        for path in files(&self.0, "json")? {
            // Read before locking, or two clients starting together could hide seats from each other.
            let Some(SavedTicket { ticket, .. }) = load(&path)? else { continue };
            let wanted = match (&ticket.joined, place) {
                (Some(held), Place::Table(named)) => held.table == *named,
                // The same command comes back to its table; other rules ask for another.
                (Some(_), Place::New { .. }) => ticket.place == *place,
                (Some(_), _) => true,
                // Its client died before hearing where it sat, so the same question is asked again.
                (None, _) => ticket.place == *place && ticket.name == *name,
            };
            if wanted {
                found.push((ticket.name.key() != name.key(), path));
            }
        }
        found.sort();
        for (_, path) in found {
            // Read again, since its last holder may have written until just now.
            if let Some(file) = SeatFile::lock(path)?
                && let Some(saved) = load(&file.path)?
            {
                return Ok(Some((file, saved)));
            }
        }
        Ok(None)
    }

    /// The file for a new seat.
    pub(crate) fn create(&self) -> Result<SeatFile, Failure> {
        create_private(&self.0).map_err(|why| Failure::data(&self.0, &why))?;
        loop {
            let path = self.0.join(format!("{:016x}.json", rand::random::<u64>()));
            if let Some(file) = SeatFile::lock(path)? {
                return Ok(file);
            }
        }
    }
}

impl SeatFile {
    /// The lock is a file of its own, because saving replaces the ticket's.
    fn lock(path: PathBuf) -> Result<Option<Self>, Failure> {
        let lock =
            try_lock(&path.with_extension("lock")).map_err(|why| Failure::data(&path, &why))?;
        if lock.is_some() {
            // They hold the ticket's secrets.
            remove_drafts(&path);
        }
        Ok(lock.map(|_lock| Self { path, _lock }))
    }

    pub(super) fn save(&self, seat: &SavedTicket) -> io::Result<()> {
        save(&self.path, seat)
    }

    /// If this fails, the next `join` learns from the server that the seat is gone.
    pub(crate) fn forget(self) {
        let _ = fs::remove_file(&self.path);

        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
