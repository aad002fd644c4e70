//! Lists and finds our own copies of matches.

use crate::failure::shown;
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    time::SystemTime,
};

use craps_protocol::{
    Code, Event, Fact, ListedMatch, MatchId, Seat, printable,
    record::{self, Reader, RecordError},
    trimmed,
};

use super::{DataDir, files};
use crate::failure::{Failure, Kind};

/// Enough of a file's end to hold its last event.
const TAIL: u64 = 1024;

/// Our copy of one match.
#[derive(Clone, Debug)]
pub(crate) struct OwnCopy {
    pub path: PathBuf,
    pub row: ListedMatch,
    /// Where we sat; nothing if we watched.
    pub seat: Option<Seat>,
    events: u64,
    written: Option<SystemTime>,
}

impl OwnCopy {
    /// In milliseconds. A server's clock may be fast, but no match began after we last wrote of it.
    fn started(&self) -> i64 {
        let written = self.written.and_then(|time| jiff::Timestamp::try_from(time).ok());
        self.row.at.millis().min(written.map_or(i64::MAX, |time| time.as_millisecond()))
    }
}

/// Every match we have a copy of, each once.
pub(crate) struct History {
    /// Newest first.
    pub copies: Vec<OwnCopy>,
    /// Files that could not be read, and why.
    pub damaged: Vec<(PathBuf, RecordError)>,
}

impl DataDir {
    pub(crate) fn history(&self) -> Result<History, Failure> {
        let mut by_id = BTreeMap::<MatchId, OwnCopy>::new();
        let mut damaged = Vec::new();
        for path in files(&self.matches(), "jsonl")? {
            match read(&path) {
                // A client is about to write its first line, or was killed just then.
                Err(RecordError::Empty) => {}
                Err(why) => damaged.push((path, why)),
                Ok(copy) => {
                    // Two terminals of one user each keep a copy; the longer one stands for both.
                    let kept = by_id.entry(copy.row.id).or_insert_with(|| copy.clone());
                    let seat = kept.seat.or(copy.seat);
                    if copy.events > kept.events {
                        *kept = copy;
                    }
                    kept.seat = seat;
                }
            }
        }
        let mut copies: Vec<_> = by_id.into_values().collect();
        copies.sort_by_key(|copy| Reverse((copy.started(), copy.written)));
        Ok(History { copies, damaged })
    }
}

/// What to say of a file that a list has to leave out.
pub(crate) fn skipped(path: &Path, why: &RecordError) -> String {
    printable(&format!("Skipped {}: {why}.", shown(path)))
}

impl History {
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.damaged.iter().map(|(path, why)| skipped(path, why))
    }

    /// The one match whose id starts with `start`, or without that, the one played last.
    pub(crate) fn find(&self, start: Option<&str>) -> Result<&OwnCopy, Failure> {
        let Some(start) = start.map(|start| trimmed(start).to_ascii_lowercase()) else {
            let none = "You have no logged matches yet. Play one with `craps play`.";
            let last = self.copies.iter().min_by_key(|copy| Reverse(copy.written));
            return last.ok_or_else(|| Failure::refused(Code::NoMatch, none));
        };
        let mut found = self.copies.iter().filter(|copy| copy.row.id.as_str().starts_with(&start));
        let named = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&start))
        };
        match (found.next(), found.count(), self.damaged.iter().find(|(path, _)| named(path))) {
            (Some(copy), 0, _) => Ok(copy),
            (Some(_), more, _) => Err(Failure::new(
                Kind::Ambiguous,
                format!(
                    "{} of your matches start with \"{start}\". Give more of the id.",
                    more + 1
                ),
            )),
            (None, _, Some((path, why))) => {
                Err(Failure::new(Kind::BadRecord, format!("{}: {why}.", shown(path))))
            }
            (None, _, None) => Err(Failure::refused(
                Code::NoMatch,
                format!(
                    "\"{start}\" is no file, and starts none of your matches' ids. See `craps matches`."
                ),
            )),
        }
    }
}

fn read(path: &Path) -> Result<OwnCopy, RecordError> {
    let file = File::open(path).map_err(RecordError::Unreadable)?;
    let written = file.metadata().and_then(|about| about.modified()).ok();
    let mut moments = Reader::new(file);
    let first = moments.next().ok_or(RecordError::Empty)??;
    let ending = result(path)
        .and_then(|last| Some((ListedMatch::between(&first.event, &last).ok()?, last.seq)));
    let (row, last) = ending.unwrap_or_else(|| {
        let at = first.event.at;
        let last = moments.map_while(Result::ok).last().unwrap_or(first);
        (ListedMatch::of(&last.after, at), last.event.seq)
    });
    let role = path.file_name().and_then(|name| name.to_str()?.split('.').nth(1));
    let seat = Seat::BOTH.into_iter().find(|seat| role == Some(&format!("seat{seat}")));
    Ok(OwnCopy { path: path.to_owned(), row, seat, events: last.saturating_add(1), written })
}

/// The result at the end of a file, so that a list need not read every roll.
fn result(path: &Path) -> Option<Event> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL))).ok()?;
    let mut tail = Vec::new();
    file.take(TAIL).read_to_end(&mut tail).ok()?;
    let event =
        record::from_line(String::from_utf8_lossy(&tail).trim_end().lines().last()?).ok()?;
    matches!(event.fact, Fact::MatchEnded(_)).then_some(event)
}
