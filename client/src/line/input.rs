//! Typed or piped input, a line at a time.

use std::{
    io::{BufRead, BufReader, Read},
    sync::Arc,
};

use craps_protocol::{limits, trimmed};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tokio::sync::mpsc;

use crate::environment::Terminal;

const LINE: u64 = limits::COMMAND_LINE as u64;

/// Nothing is read until the first line is asked for.
pub(super) struct Lines {
    terminal: Arc<dyn Terminal>,
    lines: Option<mpsc::Receiver<String>>,
}

impl Lines {
    pub(super) fn new(terminal: Arc<dyn Terminal>) -> Self {
        Self { terminal, lines: None }
    }

    /// The next line, trimmed, or nothing at the end. Cancelling this loses nothing.
    pub(super) async fn next(&mut self) -> Option<String> {
        self.lines.get_or_insert_with(|| start_reading(self.terminal.input())).recv().await
    }
}

/// On a thread of its own, which a blocked read cannot keep from exiting.
fn start_reading(mut bytes: Box<dyn BufRead + Send>) -> mpsc::Receiver<String> {
    let (lines, receiver) = mpsc::channel(1);
    // If no thread can start, the input has ended.
    let _ = std::thread::Builder::new().spawn(move || {
        // The decoder waits for three bytes, which would hold back a first line such as "5".
        let marked = bytes.fill_buf().is_ok_and(|start| matches!(start.first(), Some(0xff | 0xfe)));
        let mut input: Box<dyn BufRead> = if marked {
            Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes)))
        } else {
            bytes
        };
        while let Some(line) = read_line(&mut input) {
            // A carriage return alone ends a line too.
            if line.split('\r').any(|line| lines.blocking_send(trimmed(line).to_owned()).is_err()) {
                break;
            }
        }
    });
    receiver
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.by_ref().take(LINE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    if line.len() as u64 == LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let line = line.strip_suffix(b"\n").unwrap_or(&line);
    Some(String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned())
}
