//! What must hold for any bytes that an ssh guest sends.
//!
//! The property tests and the targets in `fuzz/` both run this file.

use craps::internal::{KeyParser, read_guest_command};
use crossterm::event::{Event, KeyCode};

/// The bytes of a paste that are kept, by `docs/ssh.md`. Each becomes at most one character.
const PASTE: usize = 4096;

/// Where `bytes` are split changes nothing, a paste is bounded, and after a pause a key is a key.
pub fn keys(bytes: &[u8], sizes: &[usize]) {
    let (mut parser, mut events, mut rest) = (KeyParser::default(), Vec::new(), bytes);
    for &size in sizes.iter().cycle() {
        let Some((piece, later)) = rest.split_at_checked(size) else { break };
        events.extend(parser.parse(piece));
        rest = later;
    }
    events.extend(parser.parse(rest));
    assert_eq!(events, KeyParser::default().parse(bytes));

    // As the full screen does, which gives up only if the parser has asked it to wait.
    if parser.patience().is_some() {
        events.extend(parser.give_up());
    }
    assert_eq!(parser.parse(b"r"), [Event::Key(KeyCode::Char('r').into())]);
    for event in events {
        if let Event::Paste(text) = event {
            assert!(text.chars().count() <= PASTE);
        }
    }
}

/// A line that is accepted names no path, log, data folder or other server.
pub fn command(line: &[u8]) {
    let reached = read_guest_command(line).unwrap_or_default();
    assert!(reached.is_empty(), "{:?} reaches {reached:?}", String::from_utf8_lossy(line));
}
