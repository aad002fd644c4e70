//! What a server is started with.

use std::{net::SocketAddr, path::PathBuf};

use craps_protocol::{Game, Password, Rules, limits};

/// A server's settings. Start from [`Config::new`] and change what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where it keeps its store. One server at a time can use a folder.
    pub folder: PathBuf,
    /// Where it listens; by default, port 7711 of every interface. Port 0 picks one.
    pub listen: Option<SocketAddr>,
    /// The `HOST[:PORT]` to put in its invite, if that is not where it listens.
    pub advertise: Option<String>,
    /// Where it serves Prometheus metrics over HTTP, with no password; by default, nowhere.
    pub metrics: Option<SocketAddr>,
    /// What guards playing, watching and history.
    pub password: Option<Password>,
    /// The rules of a classic table whose owner chooses none. A casino table takes only their time limits
    /// and dice, since it is the client that chooses the game and its length. Their `games`, which is
    /// for solo play, must be unset.
    pub rules: Rules,
    /// The game that the forms of its lobby offer first. It changes the meaning of no request.
    pub suggested: Option<Game>,
    /// The most connections at one time, if the limit on open files allows that many.
    pub max_connections: usize,
    /// The most connections from one address. Loopback is exempt.
    pub max_per_address: usize,
    /// The most open tables.
    pub max_tables: usize,
    /// The most open tables that were opened from one address; by default, `max_per_address`.
    /// Loopback is exempt.
    pub max_tables_per_address: Option<usize>,
    /// The longest clock that a table may have, in seconds. With a cap, every table needs a clock.
    pub max_clock: Option<u32>,
    /// The longest grace time that a table may have, in seconds.
    pub max_grace: Option<u32>,
    /// The size of the store, in bytes, from which new matches are refused.
    pub max_store: u64,
}

impl Config {
    /// The default settings, for a server that keeps its store in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            listen: None,
            advertise: None,
            metrics: None,
            password: None,
            rules: Rules::default(),
            suggested: None,
            max_connections: limits::CONNECTIONS,
            max_per_address: limits::CONNECTIONS_PER_ADDRESS,
            max_tables: limits::TABLES,
            max_tables_per_address: None,
            max_clock: None,
            max_grace: None,
            max_store: limits::STORE,
        }
    }
}
