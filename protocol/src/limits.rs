//! The limits that users and peers meet. `docs/operating.md` lists them.
//!
//! A later release may change any value that is not part of the wire format, so use the names. What
//! this release writes stays readable, and a server goes on taking the frames of protocol version 1.

use std::time::Duration;

/// Bytes in a frame sent to the server, without its length prefix.
pub const REQUEST_FRAME: usize = 4 * 1024;
/// Bytes in a frame sent to a client, without its length prefix.
pub const REPLY_FRAME: usize = 64 * 1024;
/// Bytes in one line of a record.
pub const RECORD_LINE: usize = 64 * 1024;
/// Rows in one page of a list; a full page of the longest rows fits a frame. Part of the wire format.
pub const PAGE_ROWS: usize = 100;
/// Results in the recent form of a row of standings. Part of the wire format.
pub const FORM: usize = 5;

/// Characters in a name.
pub const NAME: usize = 24;
/// Characters in a line of chat.
pub const CHAT_LINE: usize = 200;
/// Characters in a tournament's name.
pub const TITLE: usize = 60;
/// Bytes in a typed or piped command. The rest of a longer line is dropped.
pub const COMMAND_LINE: usize = 4096;
/// Bytes in a password.
pub const PASSWORD: usize = 1024;

/// The largest wager, and the most chips a table starts a seat with.
pub const STAKE: u64 = 1_000_000_000;
/// The most wins a match can be played to.
pub const WINS: u32 = 99;
/// The most rolls that take bets in a casino match.
pub const ROLLS: u32 = 1000;
/// The highest multiple of a bet that a house can allow as odds.
pub const ODDS: u8 = 100;
/// Rolls in a list of practice dice.
pub const LISTED_ROLLS: usize = 1000;
/// The longest clock or grace time, in seconds.
pub const WAIT_SECONDS: u32 = 24 * 60 * 60;

/// Lines of lobby chat that a newcomer is sent.
pub const LOBBY_CHAT: usize = 50;
/// Lines of chat at a waiting table that are kept for whoever sits down.
#[doc(hidden)]
pub const WAITING_CHAT: usize = 10;
/// Watchers of a table who are named. Part of the wire format.
pub const NAMED_WATCHERS: usize = 20;
/// How long a challenge waits for its answer.
pub const CHALLENGE: Duration = Duration::from_secs(60);
/// Names in one request to avoid people; that many of the longest fit a frame. Part of the wire format.
pub const AVOID_LIST: usize = 32;
/// People whom one connection can avoid.
pub const AVOIDED: usize = 256;
/// The longest grace time, in seconds, at a table that has had no match.
pub const UNSTARTED_GRACE: u32 = 600;
/// Open tables that were opened with one ssh key.
pub const TABLES_PER_KEY: usize = 4;
/// Claims that one connection can prove. Part of the wire format.
pub const PROOFS: usize = 16;
/// Names that can be claimed on one server.
#[doc(hidden)]
pub const CLAIMS: usize = 100_000;
/// Wrong guesses at claims from one address in [`RATE_WINDOW`], and also new claims from it.
pub const CLAIM_RATE: u32 = 5;
/// How long each try at a claim waits, once an address that guests share is past [`CLAIM_RATE`].
#[doc(hidden)]
pub const CLAIM_WAIT: Duration = Duration::from_secs(1);
/// The latest arrivals whose address a ban can still cover after they have left.
#[doc(hidden)]
pub const REMEMBERED_VISITS: usize = 1000;

/// Tournaments of one server that have not ended.
pub const TOURNAMENTS: usize = 32;
/// Entrants of one tournament, with those who have left.
pub const TOURNAMENT_PLAYERS: usize = 256;
/// Rounds of a tournament, without the final.
pub const TOURNAMENT_ROUNDS: u32 = 20;
/// Pairings of one tournament: every round full, and a final that is played twice.
pub const TOURNAMENT_PAIRINGS: usize = TOURNAMENT_ROUNDS as usize * TOURNAMENT_PLAYERS / 2 + 2;
/// The longest pause between two rounds, in seconds.
pub const TOURNAMENT_PAUSE: u32 = 30 * 60;
/// How long nothing may happen in a tournament before it is cancelled.
pub const TOURNAMENT_IDLE: Duration = Duration::from_secs(60 * 60);
/// How long a round waits for a player who is on the way back, as from a table or after a restart.
pub const TOURNAMENT_RETURN: Duration = Duration::from_secs(10);
/// How often one person may enter or pause one tournament in [`RATE_WINDOW`].
pub const TOURNAMENT_RATE: u32 = 5;
/// Tournaments in one page of their list; that many of the longest fit a frame. Part of the wire format.
pub const TOURNAMENT_PAGE: usize = 25;

/// From accepting a connection to admitting it.
pub const HANDSHAKE: Duration = Duration::from_secs(10);
/// How long a client tries to reach a server.
#[doc(hidden)]
pub const CONNECTING: Duration = Duration::from_secs(10);
/// How often each end looks whether it has heard, and said, anything.
pub const HEARTBEAT: Duration = Duration::from_millis(2500);
/// How long a peer may stay silent, or refuse to read. With one more heartbeat it is under 15 s.
pub const SILENCE: Duration = Duration::from_secs(10);
/// How long a commit may take before play is paused.
#[doc(hidden)]
pub const COMMIT: Duration = Duration::from_secs(1);
/// The longest pause between two tries to reconnect.
#[doc(hidden)]
pub const RECONNECT_PAUSE: Duration = Duration::from_secs(3);

/// The time in which the rates are counted.
pub const RATE_WINDOW: Duration = Duration::from_secs(10);
/// Lines of chat from one person.
pub const CHAT_RATE: u32 = 5;
/// Lines of chat from all of a table's watchers together, so a crowd can't drown the players.
pub const WATCHER_CHAT_RATE: u32 = 30;
/// Lines of chat from everyone in the lobby together, since each goes to them all.
pub const LOBBY_CHAT_RATE: u32 = 200;
/// Requests of one connection that were not asked for, refused ones included.
pub const REQUEST_RATE: u32 = 200;
/// Pings of one connection between two heartbeats. A healthy peer sends one.
pub const PINGS: u32 = 200;

/// The wait after a wrong password. It doubles with each further one from that address.
#[doc(hidden)]
pub const FIRST_PENALTY: Duration = Duration::from_millis(250);
/// The longest such wait.
#[doc(hidden)]
pub const MOST_PENALTY: Duration = Duration::from_secs(4);

/// Messages that may wait for one reader before it is dropped.
#[doc(hidden)]
pub const QUEUED_MESSAGES: usize = 2048;
/// Requests of one connection that may wait while play is paused, or for [`CLAIM_WAIT`].
#[doc(hidden)]
pub const DEFERRED_REQUESTS: usize = 32;

/// Default for `--max-connections`.
#[doc(hidden)]
pub const CONNECTIONS: usize = 20_000;
/// Default for `--max-per-address`.
#[doc(hidden)]
pub const CONNECTIONS_PER_ADDRESS: usize = 64;
/// Default for `--max-tables`.
#[doc(hidden)]
pub const TABLES: usize = 10_000;
/// Default for `--max-store`, in bytes.
#[doc(hidden)]
pub const STORE: u64 = 10 << 30;
