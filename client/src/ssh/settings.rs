//! What an ssh server is set up with.

use std::path::PathBuf;

use craps_protocol::{Invite, Password};

use crate::environment::GuestProgram;

pub(crate) struct Settings {
    /// Where the host key and the guests' folders are kept.
    pub folder: PathBuf,
    /// The one server that guests can reach, by its address from this machine.
    pub server: Invite,
    /// Asked of each guest, and then given to the server for them.
    pub password: Option<Password>,
    /// Whether that server is the one table of `craps host`.
    pub is_host: bool,
    pub max_connections: usize,
    pub max_per_address: usize,
    pub program: GuestProgram,
}
