//! Writes one client's copy of its match, and its ticket.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use craps_protocol::private_files::create_private;
use craps_protocol::{
    Event, Fact, Seat,
    record::{self, Reader, RecordError},
};

use super::{DataDir, SavedTicket, create_numbered, replace, seats::SeatFile, sync_name};
use crate::{failure::Failure, session::Ticket};

/// Every method that fails can be called again, and then leaves no trace of the failure.
pub(crate) struct MatchWriter {
    data: DataDir,
    /// With a seat to come back to, writes wait for the disk. Watchers and local play have none.
    seat_file: Option<SeatFile>,
    seat: Option<Seat>,
    copy: Option<OpenCopy>,
}

struct OpenCopy {
    path: PathBuf,
    file: File,
    length: u64,
    synced: u64,
}

impl MatchWriter {
    pub(crate) fn new(data: &DataDir, seat_file: Option<SeatFile>) -> Result<Self, Failure> {
        create_private(&data.matches()).map_err(|why| Failure::data(&data.matches(), &why))?;
        Ok(Self { data: data.clone(), seat_file, seat: None, copy: None })
    }

    /// Opens the copy that a saved seat names, to go on with it. Returns its events.
    pub(crate) fn reopen(&mut self, saved: &SavedTicket) -> Result<Vec<Event>, Failure> {
        self.seat = saved.ticket.seat();
        let Some(name) = &saved.copy else { return Ok(Vec::new()) };
        let path = self.data.matches().join(name);
        let unusable = |why| Failure::data(&path, &why);
        let file = match File::open(&path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            opened => opened.map_err(unusable)?,
        };
        let mut events = Vec::new();
        for moment in Reader::new(file) {
            match moment {
                Ok(moment) => events.push(moment.event),
                // Half a line can be dropped: a share is sent only once its event is wholly saved.
                Err(RecordError::CutOff(_)) => break,
                Err(RecordError::Unreadable(why)) => return Err(unusable(why)),
                Err(_) => return Ok(Vec::new()),
            }
        }
        // Written anew, in case it ends mid-line or an editor has changed its encoding.
        let text: String = events.iter().map(line).collect();
        replace(&path, text.as_bytes()).map_err(unusable)?;
        let file = File::options().write(true).open(&path).map_err(unusable)?;
        let length = text.len() as u64;
        self.copy = Some(OpenCopy { path, file, length, synced: length });
        Ok(events)
    }

    pub(crate) fn append(&mut self, event: &Event) -> io::Result<()> {
        if let Fact::MatchStarted(start) = &event.fact
            && self.copy.as_ref().is_none_or(|copy| copy.length > 0)
        {
            self.sync()?;
            let role = self.seat.map_or("watched".to_owned(), |seat| format!("seat{seat}"));
            let (path, file) =
                create_numbered(&self.data.matches(), &format!("{}.{role}", start.id))?;
            self.copy = Some(OpenCopy { path, file, length: 0, synced: 0 });
        }
        let Some(copy) = &mut self.copy else { return Ok(()) };
        let line = line(event);
        // From the end of the last whole line, which writes over half of a failed one.
        copy.file.seek(SeekFrom::Start(copy.length))?;
        copy.file.write_all(line.as_bytes())?;
        copy.length += line.len() as u64;
        Ok(())
    }

    /// Waits until the copy is on disk.
    fn sync(&mut self) -> io::Result<()> {
        let durable = self.seat_file.is_some();
        if let Some(copy) = self.copy.as_mut().filter(|copy| durable && copy.synced < copy.length) {
            copy.file.sync_data()?;
            if copy.synced == 0 {
                sync_name(&copy.path)?;
            }
            copy.synced = copy.length;
        }
        Ok(())
    }

    pub(crate) fn save_ticket(&mut self, ticket: &Ticket) -> io::Result<()> {
        self.seat = ticket.seat();
        // The copy first, or a power cut could leave a ticket that names events we lack.
        self.sync()?;
        let Some(file) = &self.seat_file else { return Ok(()) };
        let name = self.copy.as_ref().and_then(|copy| copy.path.file_name());
        let copy = name.map(|name| name.to_string_lossy().into_owned());
        file.save(&SavedTicket { ticket: ticket.clone(), copy })
    }

    /// Throws the ticket away, once the copy is safe.
    pub(crate) fn forget_seat(&mut self) {
        if self.sync().is_ok()
            && let Some(file) = self.seat_file.take()
        {
            file.forget();
        }
    }

    /// Saves our copy with the event that we refused at its end, and says where.
    pub(crate) fn keep_evidence(&self, refused: Option<&Event>) -> io::Result<Option<PathBuf>> {
        let copy = self.copy.as_ref().map(|copy| copy.path.as_path());
        if copy.is_none() && refused.is_none() {
            return Ok(None);
        }
        let name =
            copy.and_then(Path::file_prefix).map_or("unstarted".into(), |id| id.to_string_lossy());
        let (path, mut file) = create_numbered(&self.data.0.join("evidence"), &name)?;
        file.write_all(&copy.map(fs::read).transpose()?.unwrap_or_default())?;
        file.write_all(refused.map(line).unwrap_or_default().as_bytes())?;
        file.sync_all()?;
        Ok(Some(path))
    }
}

fn line(event: &Event) -> String {
    record::to_line(event) + "\n"
}
