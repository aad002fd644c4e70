//! The limits that ssh guests meet. `docs/ssh.md` lists them.

use std::time::Duration;

use ratatui::layout::Size;

/// Default for a gateway's `--max-connections`.
pub(crate) const CONNECTIONS: usize = 1000;
/// Default for a gateway's `--max-per-address`.
pub(crate) const CONNECTIONS_PER_ADDRESS: usize = 64;
/// Connections at a host.
pub(crate) const HOST_CONNECTIONS: usize = 32;
/// Those of them from one address.
pub(crate) const HOST_CONNECTIONS_PER_ADDRESS: usize = 16;

/// Open files that are set aside for each connection: its sockets, its runtime and its records.
pub(super) const FILES: usize = 12;

/// From connecting to starting a command. It leaves time to compare a fingerprint and type a
/// password.
pub(super) const LOGIN: Duration = Duration::from_secs(90);
/// Refused tries to log in on one connection.
pub(super) const LOGIN_TRIES: usize = 10;
/// New connections from one address in [`LOGIN_PERIOD`].
pub(super) const LOGIN_RATE: u32 = 60;
pub(super) const LOGIN_PERIOD: Duration = Duration::from_secs(60);
/// How long a guest waits after giving a code that opens no folder.
pub(super) const WRONG_CODE: Duration = Duration::from_secs(1);
/// How often a guest's ssh is asked for a sign of life.
pub(super) const PING: Duration = Duration::from_secs(5);
/// How long it has to give one.
pub(super) const SILENCE: Duration = Duration::from_secs(15);
/// How long a guest may send no input, or take to read a finished command's output.
pub(super) const IDLE: Duration = Duration::from_secs(2 * 60 * 60);

/// The largest terminal window. A larger one is drawn in its top left corner.
pub(super) const WINDOW: Size = Size::new(320, 100);
/// Bytes in a command line.
pub(crate) const COMMAND: usize = 8 * 1024;
/// Bytes in a variable's value.
pub(super) const VARIABLE: usize = 128;
/// Bytes of text in all of a connection's requests, such as its variables and its command.
pub(super) const REQUESTS: usize = 256 * 1024;
/// Bytes of input that wait for the command. As many again may wait in the ssh channel, and
/// between the two.
pub(super) const INPUT: usize = 32 * 1024;
/// Bytes in an escape sequence.
pub(super) const ESCAPE_SEQUENCE: usize = 64;
/// Bytes of a paste that are kept.
pub(super) const PASTE: usize = 4096;
/// Bytes of output that wait for the guest.
pub(super) const OUTPUT: usize = 64 * 1024;
/// How long a guest has to take the last output of a command that was stopped.
pub(super) const STALL: Duration = Duration::from_secs(10);

/// The most for `--matches`.
pub(crate) const AUTO_MATCHES: u64 = 20;
/// The most for `--games`.
pub(crate) const GAMES: u64 = 1000;
/// The most for `--grace`, which is how long a table outlasts its guest.
pub(crate) const GRACE: u64 = 600;
/// The most for `--limit`.
pub(crate) const LISTED_MATCHES: u64 = 1000;

/// Bytes in one guest's folder.
pub(super) const FOLDER: u64 = 8 << 20;
/// How often a folder that is in use is measured.
pub(super) const FOLDER_CHECK: Duration = Duration::from_secs(5);
/// Guests' folders at a gateway.
pub(super) const FOLDERS: usize = 1000;
/// Guests' folders at a host.
pub(super) const HOST_FOLDERS: usize = 32;
