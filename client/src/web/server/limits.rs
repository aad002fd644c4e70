//! The limits that readers of web pages meet. `docs/web.md` lists them.

use std::time::Duration;

pub(super) const CONNECTIONS: usize = 4000;
/// Behind a proxy on this machine, this counts the requests for the address that it names.
pub(super) const CONNECTIONS_PER_ADDRESS: usize = 128;
/// A connection takes one open file, and is counted as more to leave most of them to ssh guests.
pub(super) const FILES: usize = 3;

/// Bytes in a request's line and headers.
pub(super) const REQUEST: usize = 16 * 1024;
/// How long a connection has to send its next request.
pub(super) const SENDING: Duration = Duration::from_secs(10);
/// How long a request waits for its page.
pub(super) const ANSWERING: Duration = Duration::from_secs(15);
/// Bytes that go to a reader at a time.
pub(super) const PIECE: usize = 16 * 1024;
/// Bytes that the system is asked to hold for one reader.
pub(super) const SEND_BUFFER: usize = 64 * 1024;
/// How long a reader may take over one piece.
pub(super) const STALL: Duration = Duration::from_secs(30);
/// How often a quiet stream says that it is there.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(10);

/// How long what the server has said, or its silence, counts as current.
pub(super) const FRESH: Duration = Duration::from_secs(1);
/// The least time between two updates of a live page.
pub(super) const FRAME: Duration = Duration::from_millis(100);
/// Matches and tournaments that wait to be looked up at the server.
pub(super) const LOOKUPS: usize = 64;
pub(super) const LOOKUPS_PER_ADDRESS: usize = 16;
/// Tables that are watched. This leaves ssh guests half of what a server allows one address.
pub(super) const WATCHERS: usize = craps_protocol::limits::CONNECTIONS_PER_ADDRESS / 2;
/// Threads that check matches and make pages.
pub(super) const RENDERING: usize = 2;

/// Events in a match that has a page.
pub(super) const MATCH_EVENTS: usize = 20_000;
/// Matches that are kept.
pub(super) const MATCHES: usize = 256;
/// Their events, from which on no further match is taken in.
pub(super) const EVENTS: usize = 50_000;
/// Tournaments that are kept.
pub(super) const TOURNAMENTS: usize = 32;
/// Updates of one match that are kept, for pages that have got to different events.
pub(super) const UPDATES: usize = 4;
/// Bytes of all pages and updates that are kept or on their way.
pub(super) const OUTPUT: usize = 256 << 20;
