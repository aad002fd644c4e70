//! Saved tickets, each locked by the client that sits on it.

use std::{fs, io, path::PathBuf, time::Duration};

use craps_protocol::{
    Game, Name, Place, TableId, Token, private_files::create_private, wire::Version,
};
use serde::{Deserialize, Serialize};

use super::{
    files,
    json_file::{load, save},
    remove_drafts,
    seat_lock::SeatLock,
};
use crate::{failure::Failure, session::Ticket};

/// A ticket's extension, by the protocol version that its game came with. A release reads every file
/// with an extension that it knows, and would take a later game's for damaged and give its seat up.
fn extension(since: Version) -> &'static str {
    match since {
        Version::V1 => "json",
        Version::V2 => "casino",
        Version::V3 => "house",
    }
}

/// The tickets for one server.
pub(crate) struct Seats(pub(super) PathBuf);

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
    _lock: SeatLock,
}

impl Seats {
    /// The tables at which we hold a seat. A ticket that cannot be read is left to [`Self::claim`].
    pub(crate) fn tables(&self) -> Vec<TableId> {
        let paths = self.paths().unwrap_or_default();
        let table = |path: PathBuf| Some(load::<SavedTicket>(&path).ok()??.ticket.joined?.table);
        paths.into_iter().filter_map(table).collect()
    }

    /// A table at which we hold a seat under `name`, and no running client sits on it.
    pub(crate) fn free_table_of(&self, name: &Name) -> Option<TableId> {
        let mut held = self.suiting(&Place::Any, None, name).ok()?;
        held.retain(|(_, ticket)| ticket.name.key() == name.key());
        held.into_iter().find_map(|(path, ticket)| {
            SeatFile::lock(path).ok()??;
            Some(ticket.joined?.table)
        })
    }

    /// The names on the seats whose grace time has not run out, or did so at most `margin` ago.
    pub(crate) fn held_within(&self, margin: Duration) -> Vec<Name> {
        let held = |path: PathBuf| {
            let SavedTicket { ticket, .. } = load(&path).ok()??;
            let used = path.metadata().ok()?.modified().ok().max(SeatLock::last_held(&path))?;
            let grace = ticket.joined.map_or(0, |joined| joined.rules.grace);
            let left = Duration::from_secs(grace.into()) + margin;
            (used.elapsed().unwrap_or_default() <= left).then_some(ticket.name)
        };
        self.paths().unwrap_or_default().into_iter().filter_map(held).collect()
    }

    /// After [`Self::take_saved`] has found nothing: the client that sits on a seat which it would
    /// have taken under `name`.
    pub(crate) fn holder(&self, place: &Place, game: Option<Game>, name: &Name) -> Option<String> {
        let (path, ticket) = self.suiting(place, game, name).ok()?.into_iter().next()?;
        (ticket.name.key() == name.key()).then(|| SeatLock::holder(&path))
    }

    /// The file names of the copies that these seats need.
    pub(super) fn copies(&self) -> Vec<String> {
        let paths = self.paths().unwrap_or_default();
        paths.iter().filter_map(|path| load::<SavedTicket>(path).ok()??.copy).collect()
    }

    /// The token of the seat that [`Self::claim`] tries first.
    pub(crate) fn token_for(
        &self,
        place: &Place,
        game: Option<Game>,
        name: &Name,
    ) -> Option<Token> {
        Some(self.suiting(place, game, name).ok()?.into_iter().next()?.1.token)
    }

    /// Whether we have a ticket for `place` under `name`.
    pub(crate) fn has_ticket(&self, place: &Place, name: &Name) -> bool {
        self.paths_of(place, name).next().is_some()
    }

    /// As [`Self::has_ticket`], if no running client sits on it.
    pub(crate) fn has_free_ticket(&self, place: &Place, name: &Name) -> bool {
        self.paths_of(place, name).any(|path| matches!(SeatFile::lock(path), Ok(Some(_))))
    }

    fn paths_of(&self, place: &Place, name: &Name) -> impl Iterator<Item = PathBuf> {
        let held = self.suiting(place, None, name).unwrap_or_default().into_iter();
        held.filter(|(_, ticket)| ticket.name.key() == name.key()).map(|(path, _)| path)
    }

    /// Takes a saved seat that suits `place` and that no other client holds. Fails if there is none,
    /// but a stopped client holds one under `name`, whose match is about to be lost on time.
    pub(crate) fn take_saved(
        &self,
        place: &Place,
        game: Option<Game>,
        name: &Name,
    ) -> Result<Option<(SeatFile, SavedTicket)>, Failure> {
        let mut stopped = None;
        for (path, ticket) in self.suiting(place, game, name)? {
            match SeatFile::lock(path.clone())? {
                // Read again, since its last holder may have written until just now.
                Some(file) => {
                    if let Some(saved) = load(&path)? {
                        return Ok(Some((file, saved)));
                    }
                }
                None if ticket.name.key() == name.key() => {
                    stopped = stopped.or_else(|| SeatLock::stopped_holder(&path))
                }
                None => {}
            }
        }
        stopped.map_or(Ok(None), Err)
    }

    /// The tickets that suit `place`, with those under `name` first.
    fn suiting(
        &self,
        place: &Place,
        game: Option<Game>,
        name: &Name,
    ) -> Result<Vec<(PathBuf, Ticket)>, Failure> {
        let mut found = Vec::new();
        for path in self.paths()? {
            // Read before locking, or two clients starting together could hide seats from each other.
            let Some(SavedTicket { ticket, .. }) = load(&path)? else { continue };
            let wanted = match (&ticket.joined, place) {
                (Some(_), _) if game.is_some_and(|game| game.kind() != ticket.played().kind()) => {
                    false
                }
                (Some(held), Place::Table(named)) => held.table == *named,
                // The same command comes back to its table; other rules ask for another.
                (Some(held), Place::New { .. }) => {
                    ticket.place == *place && held.rules.game == game.unwrap_or_default()
                }
                (Some(_), _) => true,
                // Its client died before hearing where it sat, so the same question is asked again.
                (None, _) => {
                    ticket.place == *place
                        && ticket.name == *name
                        && ticket.game.unwrap_or_default() == game.unwrap_or_default()
                }
            };
            if wanted {
                found.push((path, ticket));
            }
        }
        found.sort_by_key(|(_, ticket)| ticket.name.key() != name.key());
        Ok(found)
    }

    fn paths(&self) -> Result<Vec<PathBuf>, Failure> {
        let of = |since| files(&self.0, extension(since));
        Ok([of(Version::V1)?, of(Version::V2)?, of(Version::V3)?].concat())
    }

    /// Saves a ticket for a seat that the server keeps at `table`, which the next join there takes.
    pub(crate) fn keep(&self, token: Token, name: Name, table: TableId) -> Result<(), Failure> {
        let place = Place::Table(table);
        // We may be coming back to it, and only the ticket that we have holds its secrets.
        if self
            .suiting(&place, None, &name)?
            .iter()
            .any(|(_, held)| held.token.hash() == token.hash())
        {
            return Ok(());
        }
        let ticket = Ticket::new(token, name, place);
        self.create()?
            .save(&SavedTicket { ticket, copy: None })
            .map_err(|why| Failure::data(&self.0, &why))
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
    fn lock(path: PathBuf) -> Result<Option<Self>, Failure> {
        let lock = SeatLock::take(&path).map_err(|why| Failure::data(&path, &why))?;
        if lock.is_some() {
            // They hold the ticket's secrets.
            remove_drafts(&path);
        }
        Ok(lock.map(|_lock| Self { path, _lock }))
    }

    pub(super) fn save(&mut self, seat: &SavedTicket) -> io::Result<()> {
        let path = self.path.with_extension(extension(seat.ticket.played().since()));
        if self.path != path {
            // An invite does not name its game. Renaming first never leaves two tickets for one seat.
            if self.path.exists() {
                fs::rename(&self.path, &path)?;
            }
            self.path = path;
        }
        save(&self.path, seat)
    }

    /// If this fails, the next `join` learns from the server that the seat is gone.
    pub(crate) fn forget(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
