//! Reads a record as a stream, however an editor, a mailer or a shell has saved it.

use std::{
    io,
    io::{BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::Deserialize;

use super::{NEWEST, parse_line};
use crate::{Event, Misfit, Moment, Story, limits, printable, trimmed};

/// Why a record cannot be read on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The bytes could not be read.
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    /// There is nothing in it.
    #[error("it is empty")]
    Empty,
    /// It is something else than a record.
    #[error(
        "it is not a match record, which has a JSON object on each line. A text transcript cannot \
         be read back; `craps export --format jsonl` prints the record"
    )]
    NoRecord,
    /// It is all that a client printed in JSON mode.
    #[error(
        "it is the output of --json, which has more than a match record. `craps export --format \
         jsonl` prints the record"
    )]
    Output,
    /// A later release wrote it.
    #[error(
        "it is in record format {0}, and this release reads formats up to {NEWEST}. Update craps"
    )]
    Newer(u64),
    /// It stops in the middle of this line. Everything before is sound.
    #[error("it is cut off in the middle of line {0}")]
    CutOff(u64),
    /// A line is no event.
    #[error("line {line} is not an event: {why}")]
    #[non_exhaustive]
    Malformed {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        why: String,
    },
    /// An event does not follow from the ones before it.
    #[error("line {line} does not fit: {why}")]
    #[non_exhaustive]
    Misfit {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        why: Misfit,
    },
}

impl RecordError {
    /// For events that come from a server, each counted as a line.
    #[doc(hidden)]
    pub fn misfit(line: u64, why: Misfit) -> Self {
        Self::Misfit { line, why }
    }
}

/// The checked events of one match. After an error it yields nothing more.
pub struct Reader<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    story: Story,
    line: u64,
    /// Blank lines after that one, passed over while looking for more.
    skipped: u64,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        let source = BufReader::new(decoded);
        Self { source, story: Story::default(), line: 0, skipped: 0, failed: false }
    }

    /// Whether the match's first event has been read.
    #[doc(hidden)]
    pub fn has_begun(&self) -> bool {
        self.story.state().is_some()
    }

    /// The match as far as it has been read.
    #[doc(hidden)]
    pub fn into_story(self) -> Story {
        self.story
    }

    fn next_moment(&mut self) -> Result<Option<Moment>, RecordError> {
        let Some((text, more_follows)) = self.next_line()? else {
            return if self.has_begun() { Ok(None) } else { Err(RecordError::Empty) };
        };
        // A cut through a character leaves a replacement for it.
        let text = if more_follows { &text } else { trimmed(&text).trim_end_matches('\u{fffd}') };
        let event = self.parse(trimmed(text), more_follows)?;
        let line = self.line;
        self.story.tell(event).map(Some).map_err(|why| RecordError::Misfit { line, why })
    }

    /// The next line that is not blank, and whether more follows it.
    fn next_line(&mut self) -> Result<Option<(String, bool)>, RecordError> {
        loop {
            let mut bytes = Vec::new();
            // Two more than the limit, for CRLF.
            let mut source = self.source.by_ref().take(limits::RECORD_LINE as u64 + 2);
            if source.read_until(b'\n', &mut bytes).map_err(RecordError::Unreadable)? == 0 {
                return Ok(None);
            }
            self.line += 1 + std::mem::take(&mut self.skipped);
            let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
            if line.strip_suffix(b"\r").unwrap_or(line).len() > limits::RECORD_LINE {
                let most = limits::RECORD_LINE / 1024;
                return Err(self.malformed(&format!("it is longer than the limit of {most} KiB")));
            }
            let text = String::from_utf8_lossy(&bytes);
            if !trimmed(&text).is_empty() {
                let more = self.more_follows().map_err(RecordError::Unreadable)?;
                return Ok(Some((text.into_owned(), more)));
            }
        }
    }

    fn more_follows(&mut self) -> io::Result<bool> {
        while let Some(&byte) = self.source.fill_buf()?.first() {
            if !byte.is_ascii_whitespace() {
                return Ok(true);
            }
            self.skipped += u64::from(byte == b'\n');
            self.source.consume(1);
        }
        Ok(false)
    }

    fn parse(&self, text: &str, more_follows: bool) -> Result<Event, RecordError> {
        #[derive(Deserialize)]
        struct FirstLine {
            event: Option<String>,
            format: Option<u64>,
        }
        if !self.has_begun() {
            // Before the rest, since a later format may lay the rest out differently.
            match serde_json::from_str(text) {
                Ok(FirstLine { format: Some(format), event: Some(_) })
                    if format > NEWEST.into() =>
                {
                    return Err(RecordError::Newer(format));
                }
                Ok(FirstLine { event: None, .. }) => return Err(RecordError::NoRecord),
                Ok(FirstLine { event: Some(event), .. })
                    if ["listening", "lobby", "seated", "watching"].contains(&event.as_str()) =>
                {
                    return Err(RecordError::Output);
                }
                _ if !text.starts_with('{') => return Err(RecordError::NoRecord),
                _ if text == "{" && more_follows => return Err(RecordError::NoRecord),
                _ => {}
            }
        }
        parse_line(text).map_err(|why| {
            let in_play = self.story.state().is_none_or(|state| state.result().is_none());
            if why.is_eof() && !more_follows && in_play {
                return RecordError::CutOff(self.line);
            }
            // Serde counts lines within this one, which would contradict our count.
            self.malformed(&why.to_string().replace(" at line 1 column ", ", at column "))
        })
    }

    fn malformed(&self, why: &str) -> RecordError {
        RecordError::Malformed { line: self.line, why: printable(why) }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Moment, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let next = self.next_moment();
        self.failed = next.is_err();
        next.transpose()
    }
}
