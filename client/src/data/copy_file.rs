//! The open file of our copy of one match.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use craps_protocol::{
    Event, Story,
    private_files::{Draft, create_private, private_file, sync_file, sync_name},
    record::{self, Reader, RecordError},
};

use super::{create_numbered, remove_drafts};

/// The most bytes that wait in memory for a sync, as they do in a long catch-up.
const MOST_UNSYNCED: usize = 256 * 1024;

pub(super) struct CopyFile {
    pub path: PathBuf,
    file: File,
    /// Up to the end of the last whole line.
    length: u64,
    /// Whether to wait for the disk at all.
    durable: bool,
    /// The end of the file, since the last sync.
    unsynced: Vec<u8>,
    /// After a failed sync the system may have dropped those bytes, and the next would succeed.
    sync_failed: bool,
    name_synced: bool,
}

impl CopyFile {
    pub(super) fn create(folder: &Path, stem: &str, durable: bool) -> io::Result<Self> {
        let create =
            |path: &Path| private_file().create_new(true).read(true).write(true).open(path);
        let (path, file) = create_numbered(folder, stem, create)?;
        Ok(Self::new(path, file, 0, durable))
    }

    /// Opens a copy to go on with it, and returns its match. Nothing if it is missing or damaged.
    pub(super) fn reopen(path: &Path) -> io::Result<Option<(Self, Story)>> {
        remove_drafts(path);
        let mut bytes = match File::open(path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened?),
        };
        let (mut length, mut as_written) = (0, true);
        let story = each_line(path, |line| {
            let mut found = Vec::new();
            bytes.by_ref().take(line.len() as u64).read_to_end(&mut found)?;
            as_written &= found == line.as_bytes() || found == line.trim_end().as_bytes();
            length += line.len() as u64;
            Ok(())
        })?;
        drop(bytes);
        let Some(story) = story else { return Ok(None) };
        if !as_written {
            rewrite(path)?;
        }
        let mut file = open(path)?;
        let found = file.seek(SeekFrom::End(0))?;
        if found > length {
            file.set_len(length)?;
        } else if found < length {
            file.write_all(b"\n")?;
        }
        Ok(Some((Self::new(path.to_owned(), file, length, true), story)))
    }

    fn new(path: PathBuf, file: File, length: u64, durable: bool) -> Self {
        let unsynced = Vec::new();
        Self { path, file, length, durable, unsynced, sync_failed: false, name_synced: false }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(super) fn append(&mut self, event: &Event) -> io::Result<()> {
        if self.unsynced.len() > MOST_UNSYNCED {
            self.sync()?;
        }
        let line = line(event);
        // From the end of the last whole line, which writes over half of a failed one.
        self.write_at(self.length, line.as_bytes())?;
        self.length += line.len() as u64;
        if self.durable {
            self.unsynced.extend(line.as_bytes());
        }
        Ok(())
    }

    /// Waits until a durable copy is on disk.
    pub(super) fn sync(&mut self) -> io::Result<()> {
        if !self.durable {
            return Ok(());
        }
        // A file that has been deleted still takes writes and syncs.
        if !fs::exists(&self.path)? {
            self.restore()?;
        }
        if self.unsynced.is_empty() && self.name_synced {
            return Ok(());
        }
        if self.sync_failed {
            self.write_unsynced()?;
        }
        let synced = sync_file(&self.file);
        self.sync_failed = synced.is_err();
        synced?;
        self.unsynced.clear();
        if !self.name_synced {
            sync_name(&self.path)?;
            self.name_synced = true;
        }
        Ok(())
    }

    /// Writes a deleted copy again from the open file, unless the whole data folder has gone.
    fn restore(&mut self) -> io::Result<()> {
        let folder = self.path.parent().filter(|folder| folder.parent().is_some_and(Path::exists));
        create_private(folder.ok_or(io::ErrorKind::NotFound)?)?;
        self.write_unsynced()?;
        let draft = Draft::beside(&self.path)?;
        self.file.rewind()?;
        io::copy(&mut (&self.file).take(self.length), &mut draft.file())?;
        let restored = open(draft.path())?;
        let named = draft.replace(&self.path);
        // It may have its name although the folder could not be synced.
        if named.is_ok() || self.path.exists() {
            (self.file, self.name_synced) = (restored, named.is_ok());
        }
        named
    }

    fn write_unsynced(&self) -> io::Result<()> {
        self.write_at(self.length - self.unsynced.len() as u64, &self.unsynced)
    }

    fn write_at(&self, place: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = &self.file;
        file.seek(SeekFrom::Start(place))?;
        file.write_all(bytes)
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// Writes a copy anew, after an editor has changed its encoding or layout.
fn rewrite(path: &Path) -> io::Result<()> {
    let draft = Draft::beside(path)?;
    let mut lines = BufWriter::new(draft.file());
    each_line(path, |line| lines.write_all(line.as_bytes()))?.ok_or(io::ErrorKind::InvalidData)?;
    lines.flush()?;
    drop(lines);
    draft.replace(path)
}

/// Gives `take` each event of a copy as we write it. Returns its match, unless it is damaged.
fn each_line(
    path: &Path,
    mut take: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<Option<Story>> {
    let mut moments = Reader::new(File::open(path)?);
    for moment in &mut moments {
        match moment {
            Ok(moment) => take(&line(&moment.event))?,
            // Half a line can be dropped: a share is sent only once its event is wholly saved.
            Err(RecordError::CutOff(_)) => break,
            Err(RecordError::Unreadable(why)) => return Err(why),
            Err(_) => return Ok(None),
        }
    }
    Ok(Some(moments.into_story()))
}

pub(super) fn line(event: &Event) -> String {
    record::to_line(event) + "\n"
}
