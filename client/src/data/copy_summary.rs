//! What a list needs of our copy of a match, read from the two ends of its file.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use craps_protocol::{
    Event, Fact, ListedMatch,
    record::{self, Reader, RecordError},
};

/// Enough of a file's end to hold its last event.
const TAIL: u64 = 1024;

/// The match's row, and how many events the copy has.
pub(super) fn read(path: &Path) -> Result<(ListedMatch, u64), RecordError> {
    let mut moments = Reader::new(File::open(path).map_err(RecordError::Unreadable)?);
    let first = moments.next().ok_or(RecordError::Empty)??;
    let ending = result(path)
        .and_then(|last| Some((ListedMatch::between(&first.event, &last).ok()?, last.seq)));
    let (row, last) = ending.unwrap_or_else(|| {
        let at = first.event.at;
        let last = moments.map_while(Result::ok).last().unwrap_or(first);
        (ListedMatch::of(&last.after, at), last.event.seq)
    });
    Ok((row, last.saturating_add(1)))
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
