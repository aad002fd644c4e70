//! Writes one client's copy of its match, and its ticket.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use craps_protocol::{
    Event, Fact, Seat, Story,
    private_files::{Draft, create_private},
    record::Reader,
};

use super::{
    DataDir, SavedTicket,
    copy_file::{CopyFile, line},
    create_numbered,
    seats::SeatFile,
};
use crate::{failure::Failure, session::Ticket};

/// Every method that fails can be called again, and then leaves no trace of the failure.
pub(crate) struct MatchWriter {
    data: DataDir,
    /// With a seat to come back to, writes wait for the disk. Watchers and local play have none.
    seat_file: Option<SeatFile>,
    seat: Option<Seat>,
    copy: Option<CopyFile>,
}

impl MatchWriter {
    pub(crate) fn new(data: &DataDir, seat_file: Option<SeatFile>) -> Result<Self, Failure> {
        create_private(&data.matches()).map_err(|why| Failure::data(&data.matches(), &why))?;
        Ok(Self { data: data.clone(), seat_file, seat: None, copy: None })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.data.path()
    }

    /// Whether there is a seat to come back to.
    pub(crate) fn has_ticket(&self) -> bool {
        self.seat_file.is_some()
    }

    /// Opens the copy that a saved seat names, to go on with it. Returns its match, if it is sound.
    pub(crate) fn reopen(&mut self, saved: &SavedTicket) -> Result<Story, Failure> {
        self.seat = saved.ticket.seat();
        let Some(name) = &saved.copy else { return Ok(Story::default()) };
        let path = self.data.matches().join(name);
        let (copy, story) =
            CopyFile::reopen(&path).map_err(|why| Failure::data(&path, &why))?.unzip();
        self.copy = copy;
        Ok(story.unwrap_or_default())
    }

    /// Reads the copy from its start.
    pub(crate) fn read(&self) -> io::Result<Reader<File>> {
        let copy = self.copy.as_ref().ok_or(io::ErrorKind::NotFound)?;
        File::open(&copy.path).map(Reader::new)
    }

    pub(crate) fn append(&mut self, event: &Event) -> io::Result<()> {
        if let Fact::MatchStarted(start) = &event.fact
            && !self.copy.as_ref().is_some_and(CopyFile::is_empty)
        {
            self.sync()?;
            let role = self.seat.map_or("watched".to_owned(), |seat| format!("seat{seat}"));
            let stem = format!("{}.{role}", start.id);
            self.copy = Some(CopyFile::create(&self.data.matches(), &stem, self.has_ticket())?);
        }
        self.copy.as_mut().map_or(Ok(()), |copy| copy.append(event))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.copy.as_mut().map_or(Ok(()), CopyFile::sync)
    }

    pub(crate) fn save_ticket(&mut self, ticket: &Ticket) -> io::Result<()> {
        self.seat = ticket.seat();
        // The copy first, or a power cut could leave a ticket that names events we lack.
        self.sync()?;
        let Some(file) = &mut self.seat_file else { return Ok(()) };
        let name = self.copy.as_ref().and_then(|copy| copy.path.file_name());
        let copy = name.map(|name| name.to_string_lossy().into_owned());
        file.save(&SavedTicket { ticket: ticket.clone(), copy })
    }

    /// Throws the ticket away, once the copy is safe.
    pub(crate) fn forget_seat(&mut self) -> io::Result<()> {
        self.sync()?;
        if let Some(file) = self.seat_file.take() {
            file.forget();
        }
        Ok(())
    }

    /// Saves our copy with the event that we refused at its end, and says where.
    pub(crate) fn keep_evidence(&self, refused: Option<&Event>) -> io::Result<Option<PathBuf>> {
        let copy = self.copy.as_ref().map(|copy| copy.path.as_path());
        if copy.is_none() && refused.is_none() {
            return Ok(None);
        }
        let name =
            copy.and_then(Path::file_prefix).map_or("unstarted".into(), |id| id.to_string_lossy());
        let folder = self.data.folder.join("evidence");
        create_private(&folder)?;
        let draft = Draft::beside(&folder.join(&*name))?;
        if let Some(copy) = copy {
            io::copy(&mut File::open(copy)?, &mut draft.file())?;
        }
        draft.file().write_all(refused.map(line).unwrap_or_default().as_bytes())?;
        let (path, ()) = create_numbered(&folder, &name, |path| draft.create(path))?;
        Ok(Some(path))
    }
}
