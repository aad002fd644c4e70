//! Which copies of matches there are, newest first, without opening each.
//!
//! A long history is remembered in a file. That is only a cache: it counts while the folder has not
//! changed, is mended when it has, and is made afresh if it is missing or damaged.

use std::{
    cmp::Reverse,
    collections::HashMap,
    fmt::Write as _,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use craps_protocol::{MatchId, private_files::Draft, record::RecordError};

use super::{copy_summary, files};
use crate::failure::Failure;

/// A shorter history is read quickly enough without the file.
const WORTH_KEEPING: usize = 100;
/// A file system may give two changes this close together the same time, in microseconds.
const CLOCK_STEP: u64 = 2_000_000;

/// One copy of a match. Times are in microseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub id: MatchId,
    started: u64,
    pub written: u64,
    events: u64,
    /// A finished copy never changes again.
    finished: bool,
    pub name: String,
}

#[derive(Default)]
pub(super) struct Index {
    /// Newest match first, with the copies of one match together and the longest first.
    pub entries: Vec<Entry>,
    /// Files that could not be read, and why.
    pub damaged: Vec<(PathBuf, RecordError)>,
}

/// What the file holds.
#[derive(Default, PartialEq, Eq)]
struct Cache {
    /// When the folder last changed; 0 if that was too recent to rely on.
    folder_changed: u64,
    entries: Vec<Entry>,
    /// The names of files without an entry, which are tried again every time.
    unread: Vec<String>,
}

impl Index {
    pub(super) fn of(folder: &Path, file: &Path) -> Result<Self, Failure> {
        let cache =
            fs::read_to_string(file).ok().and_then(|text| Cache::parse(&text)).unwrap_or_default();
        let settled = |changed: &u64| changed + CLOCK_STEP < micros(SystemTime::now());
        let folder_changed = modified(folder).filter(settled).unwrap_or(0);
        let is_current = |entry: &Entry| {
            entry.finished || modified(&folder.join(&entry.name)) == Some(entry.written)
        };
        let mut index = Self::default();
        if folder_changed != 0
            && folder_changed == cache.folder_changed
            && cache.entries.iter().all(is_current)
        {
            cache.unread.iter().for_each(|name| index.read(folder.join(name)));
            if index.entries.is_empty() {
                return Ok(Self { entries: cache.entries, ..index });
            }
        }

        let known: HashMap<_, _> =
            cache.entries.iter().map(|entry| (entry.name.as_str(), entry)).collect();
        let (mut index, mut unread) = (Self::default(), Vec::new());
        for path in files(folder, "jsonl")? {
            let (name, listed) = (name_of(&path), index.entries.len());
            match known.get(name.as_str()).filter(|entry| is_current(entry)) {
                Some(&entry) => index.entries.push(entry.clone()),
                None => index.read(path),
            }
            unread.extend((index.entries.len() == listed).then_some(name));
        }
        index.sort();
        let mended = Cache { folder_changed, entries: index.entries, unread };
        if mended.entries.len() >= WORTH_KEEPING && mended != cache {
            // A folder that cannot be written is only slower to list.
            let _ = mended.save(file);
        }
        Ok(Self { entries: mended.entries, ..index })
    }

    fn read(&mut self, path: PathBuf) {
        let written = modified(&path).unwrap_or(0);
        match copy_summary::read(&path) {
            // A client is about to write its first line, or was killed just then.
            Err(RecordError::Empty) => {}
            Err(why) => self.damaged.push((path, why)),
            Ok((row, events)) => self.entries.push(Entry {
                id: row.id,
                // A server's clock may be fast, but no match began after we last wrote of it.
                started: written.min(row.at.millis().unsigned_abs().saturating_mul(1000)),
                written,
                events,
                finished: row.reason.is_some(),
                name: name_of(&path),
            }),
        }
    }

    fn sort(&mut self) {
        self.entries.sort_by_key(|entry| (entry.id, Reverse(entry.events)));
        let mut matches: Vec<_> = self.entries.chunk_by(|a, b| a.id == b.id).collect();
        matches.sort_by_key(|copies| Reverse((copies[0].started, copies[0].written)));
        self.entries = matches.concat();
    }
}

impl Cache {
    /// The first line has the folder's time and how many entries follow. The rest are unread names.
    fn parse(text: &str) -> Option<Self> {
        // Without its last line end, the last name may be cut short.
        let mut lines = text.strip_suffix('\n')?.lines();
        let (folder_changed, count) =
            lines.next()?.strip_prefix("craps history 1 ")?.split_once(' ')?;
        let count = count.parse().ok()?;
        let entries: Vec<_> =
            lines.by_ref().take(count).map(Entry::parse).collect::<Option<_>>()?;
        let unread = lines.map(str::to_owned).collect();
        (entries.len() == count).then_some(Self {
            folder_changed: folder_changed.parse().ok()?,
            entries,
            unread,
        })
    }

    fn save(&self, file: &Path) -> io::Result<()> {
        let mut text = format!("craps history 1 {} {}\n", self.folder_changed, self.entries.len());
        for Entry { id, started, written, events, finished, name } in &self.entries {
            let _ = writeln!(text, "{id} {started} {written} {events} {finished} {name}");
        }
        self.unread.iter().for_each(|name| text.extend([name, "\n"]));
        let draft = Draft::beside(file)?;
        draft.file().write_all(text.as_bytes())?;
        draft.replace(file)
    }
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(6, ' ');
        Some(Self {
            id: fields.next()?.parse().ok()?,
            started: fields.next()?.parse().ok()?,
            written: fields.next()?.parse().ok()?,
            events: fields.next()?.parse().ok()?,
            finished: fields.next()?.parse().ok()?,
            name: fields.next()?.to_owned(),
        })
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn modified(path: &Path) -> Option<u64> {
    fs::metadata(path).and_then(|about| about.modified()).ok().map(micros)
}

fn micros(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros() as u64
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::time::Duration;

    use super::*;

    const RECORD: &str = include_str!("../../../protocol/tests/cases/record.jsonl");

    fn write(folder: &Path, number: usize, lines: usize) -> PathBuf {
        let letters = [number / 26, number % 26].map(|digit| char::from(b'a' + digit as u8));
        let id = format!("{}aaaaaaaaaaaaaa", String::from_iter(letters));
        let text: String = RECORD.split_inclusive('\n').take(lines).collect();
        let path = folder.join(format!("{id}.seat0.1.jsonl"));
        fs::write(&path, text.replace("k7f3q2mdx4b6hz5a", &id)).unwrap();
        path
    }

    fn date(path: &Path, seconds: u64) {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::open(path).unwrap().set_modified(time).unwrap();
    }

    #[test]
    fn the_cache_never_changes_what_is_listed() {
        let home = tempfile::tempdir().unwrap();
        let (folder, file) = (home.path().join("matches"), home.path().join("index"));
        fs::create_dir(&folder).unwrap();
        let paths: Vec<_> =
            (0..WORTH_KEEPING + 2).map(|number| write(&folder, number, usize::MAX)).collect();
        let list = |file: &Path| {
            let index = Index::of(&folder, file).unwrap();
            (index.entries, index.damaged.len())
        };
        let check = |change: &str| {
            let fresh = list(&home.path().join("nowhere/index"));
            assert!(list(&file) == fresh && list(&file) == fresh, "{change}");
        };
        date(&write(&folder, 200, 3), 5);
        write(&folder, 201, 0);
        fs::write(folder.join("junk.jsonl"), "junk").unwrap();
        date(&folder, 10);
        check("first");
        assert!(file.exists());

        write(&folder, 200, 9);
        check("a match went on");
        write(&folder, 201, 1);
        check("an empty file got its first line");
        fs::remove_file(&paths[3]).unwrap();
        check("a file was deleted just now");
        write(&folder, 202, usize::MAX);
        date(&folder, 20);
        check("a file was added");
        let text = fs::read_to_string(&file).unwrap();
        let last_name = text.rfind(".seat0").unwrap();
        for (damage, bytes) in [
            ("the cache was cut", &text.as_bytes()[..text.len() / 2]),
            ("it was cut in its last entry", &text.as_bytes()[..last_name]),
            ("it is no text", b"\xff\0\n"),
            ("another release wrote it", b"craps history 2 20000000 0\n"),
        ] {
            fs::write(&file, bytes).unwrap();
            check(damage);
        }

        // Only a finished copy that is not opened again can get away with this.
        fs::write(&paths[4], "junk").unwrap();
        assert_eq!(list(&file).1, 1);
    }
}
