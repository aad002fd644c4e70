//! Why a server cannot start, or cannot go on.

use std::{io, net::SocketAddr, path::PathBuf};

use craps_protocol::{DEFAULT_PORT, Invalid};

use crate::{
    net::relay::RelayError,
    store::{StoreError, WriterError},
};

/// Why a server cannot start or go on, as sentences that say what to try.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] pub(crate) Cause);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("Cannot use the folder {}: {why}. Choose another with --data.", .path.display())]
    Folder { path: PathBuf, why: io::Error },
    #[error(
        "Another server is already using the folder {}. Stop it, or give this one its own with --data.",
        .0.display()
    )]
    Locked(PathBuf),
    #[error("The database {} {why}.", .path.display())]
    Store { path: PathBuf, why: StoreError },
    #[error("{}", listening(*.address, .why))]
    Listen { address: Option<SocketAddr>, why: io::Error },
    #[error("Cannot serve metrics on {address}: {why}. Choose another address with --metrics.")]
    Metrics { address: SocketAddr, why: io::Error },
    #[error("Cannot start with these settings: {0}.")]
    Settings(Invalid),
    #[error(transparent)]
    Relay(RelayError),
    #[error("Cannot start, because its own rules are above a cap: {0}.")]
    AboveCap(String),
    #[error("Cannot start: {0}.")]
    System(String),
    #[error("Cannot start with these settings: `rules.games` is for solo play. Leave it unset.")]
    SoloRules,
    #[error("The server has stopped, because {0}.")]
    Writer(WriterError),
    #[error(
        "The server has stopped, because the task that runs its tables has died ({0}). Start it again."
    )]
    Driver(tokio::task::JoinError),
}

fn listening(address: Option<SocketAddr>, why: &io::Error) -> String {
    let place = address.map_or(format!("port {DEFAULT_PORT}"), |address| address.to_string());
    let (what, advice) = match why.kind() {
        io::ErrorKind::AddrInUse => (
            "the port is already in use".to_owned(),
            "Stop the program that has it, or choose another port with --listen (0 picks a free one)",
        ),
        io::ErrorKind::AddrNotAvailable => (
            "that is not an address of this machine".to_owned(),
            "Leave --listen out, and put a public address in --advertise",
        ),
        _ => (why.to_string(), "Choose another address, or a port above 1023, with --listen"),
    };
    format!("Cannot listen on {place}: {what}. {advice}.")
}
