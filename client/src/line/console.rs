//! Standard input and output, a line at a time.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use craps_protocol::{limits, trimmed};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tokio::sync::mpsc;

use crate::failure::{Failure, Kind};

const LINE: u64 = limits::COMMAND_LINE as u64;

/// Prints a line, and flushes it.
pub(crate) fn print(line: impl AsRef<str>) -> Result<(), Failure> {
    // Rust's standard output writes at every line end, also into a pipe.
    io::stdout().write_all(format!("{}\n", line.as_ref()).as_bytes()).map_err(|why| {
        match why.kind() {
            io::ErrorKind::BrokenPipe => Failure::new(Kind::OutputClosed, ""),
            _ => Failure::new(Kind::Io, format!("Cannot write the output: {why}.")),
        }
    })
}

/// Prints a line on standard error, if anyone is reading that.
pub(crate) fn warn(line: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", craps_protocol::printable(line.as_ref()));
}

/// Whether a person is there to see output and to answer.
pub(crate) fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The lines of standard input. Nothing is read until one is asked for.
#[derive(Default)]
pub(crate) struct Input(Option<mpsc::Receiver<String>>);

impl Input {
    /// The next line, trimmed, or nothing at the end. Cancelling this loses nothing.
    pub(crate) async fn next(&mut self) -> Option<String> {
        self.0.get_or_insert_with(start_reading).recv().await
    }
}

/// On a thread of its own, which a blocked read cannot keep from exiting.
fn start_reading() -> mpsc::Receiver<String> {
    let (lines, receiver) = mpsc::channel(1);
    // If no thread can start, the input has ended.
    let _ = std::thread::Builder::new().spawn(move || {
        let mut stdin = io::stdin().lock();
        // The decoder waits for three bytes, which would hold back a first line such as "5".
        let marked = stdin.fill_buf().is_ok_and(|start| matches!(start.first(), Some(0xff | 0xfe)));
        let mut input: Box<dyn BufRead> = if marked {
            Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(stdin)))
        } else {
            Box::new(stdin)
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
