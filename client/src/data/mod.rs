//! The client's data folder.
//!
//! ```text
//! matches/MATCH.ROLE.N.jsonl   our own copy of each match, as a record
//! matches.index                a cache of what is in that folder, once it is large
//! seats/KEY/ID.json            a ticket for each seat we hold on the server with that key
//! seats/KEY/ID.casino          the same for a seat at a casino table
//! seats/KEY/ID.house           the same for a seat at a table with house rules
//! servers/ADDRESS.json         the key that each plain address had
//! claims/KEY/ID.json           a name that is ours on the server with that key, and its code
//! mutes/KEY.json               the people whom we have muted there
//! name.json, recent.json       the name and the servers that were used last
//! login.json                   for an ssh guest, the user that stands for their claimed name
//! evidence/MATCH.N.jsonl       a copy that ends in the event we refused
//! craps.log                    the log of `craps host`
//! host/                        the store and the seat of `craps host`
//! gateway/, host/ssh/          an ssh server's key, and under guests/ a folder like this for each guest
//! gateway/*port.json           the gateway's last ports, its own and at a relay
//! ```

mod casino_stats;
mod claims;
mod copy_file;
mod copy_summary;
mod gateway_ports;
mod guest_contents;
mod guest_folders;
mod history;
mod history_index;
mod json_file;
mod known_servers;
mod last_chips;
mod match_writer;
mod mutes;
mod recent;
mod seat_lock;
mod seats;
mod stats;
mod totals;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub(crate) use casino_stats::CasinoStats;
use claims::Claims;
pub(crate) use claims::LobbyLock;
use craps_protocol::{Address, ClaimCode, GuestOrigin, ServerKey, private_files::create_private};
pub(crate) use gateway_ports::GatewayPort;
pub(crate) use guest_folders::{GuestFolders, shown};
pub(crate) use history::{History, OwnCopy};
pub(crate) use last_chips::LastChips;
pub(crate) use match_writer::MatchWriter;
pub(crate) use mutes::Mutes;
pub(crate) use seats::{SavedTicket, Seats};
pub(crate) use stats::Stats;
pub(crate) use totals::Totals;

use crate::failure::{Failure, Kind};

#[derive(Clone, Debug)]
pub(crate) struct DataDir {
    folder: PathBuf,
    /// In an ssh guest's folder, the one address that may be dialled with it.
    only_server: Option<Address>,
    /// In an ssh guest's folder, the code of every new claim.
    own_code: Option<ClaimCode>,
    /// In an ssh guest's folder, what the server is told of them.
    guest_origin: Option<GuestOrigin>,
    shows_proofs: bool,
}

impl DataDir {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, only_server: None, own_code: None, guest_origin: None, shows_proofs: true }
    }

    pub(crate) fn of_guest(
        folder: PathBuf,
        server: Address,
        own_code: Option<ClaimCode>,
        origin: GuestOrigin,
    ) -> Self {
        Self {
            folder,
            only_server: Some(server),
            own_code,
            guest_origin: Some(origin),
            shows_proofs: true,
        }
    }

    /// The same folder, for connections that prove no claim.
    pub(crate) fn without_proofs(self) -> Self {
        Self { shows_proofs: false, ..self }
    }

    pub(crate) fn proofs_at(&self, key: ServerKey) -> Vec<craps_protocol::Token> {
        if self.shows_proofs { self.claims_at(key).proofs() } else { Vec::new() }
    }

    pub(crate) fn guest_origin(&self) -> Option<GuestOrigin> {
        self.guest_origin
    }

    /// Every first connection asks this, whichever page or command it comes from.
    pub(crate) fn may_dial(&self, address: &Address) -> Result<(), Failure> {
        match &self.only_server {
            Some(only) if only != address => Err(Failure::new(
                Kind::Usage,
                "A guest can reach only the server that they came to.",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn gateway(&self) -> PathBuf {
        self.folder.join("gateway")
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn seats_at(&self, key: ServerKey) -> Seats {
        Seats(self.folder.join("seats").join(key.to_string()))
    }

    pub(crate) fn claims_at(&self, key: ServerKey) -> Claims {
        let folder = self.folder.join("claims").join(key.to_string());
        Claims { folder, own_code: self.own_code.clone() }
    }

    pub(crate) fn mutes_at(&self, key: ServerKey) -> Mutes {
        Mutes::open(self.folder.join("mutes").join(format!("{key}.json")))
    }

    /// Apart from other seats, so that a guest with the same data folder never takes the host's.
    pub(crate) fn host_seats(&self) -> Seats {
        Seats(self.host().join("seats"))
    }

    pub(crate) fn host(&self) -> PathBuf {
        self.folder.join("host")
    }

    /// Where to put the log of `craps host`, which is also where diagnostics go while the screen is up.
    pub(crate) fn diagnostics(&self) -> io::Result<PathBuf> {
        create_private(&self.folder)?;
        Ok(self.folder.join("craps.log"))
    }

    pub(crate) fn has_matches(&self) -> bool {
        self.matches().exists()
    }

    fn matches(&self) -> PathBuf {
        self.folder.join("matches")
    }
}

/// Deletes the drafts of `path` that a client left when it was killed while saving.
fn remove_drafts(path: &Path) {
    let drafts = path.parent().and_then(|folder| files(folder, "draft").ok());
    for draft in drafts.iter().flatten() {
        if draft.with_extension("").file_stem() == path.file_stem() {
            let _ = fs::remove_file(draft);
        }
    }
}

/// Has `create` make `STEM.N.jsonl` with the first `N` that is free, so that nothing is overwritten.
fn create_numbered<T>(
    folder: &Path,
    stem: &str,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    create_private(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}.{number}.jsonl"));
        match create(&path) {
            Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((path, created?)),
        }
    }
}

/// The files in `folder` with this extension. A folder that is not there yet has none.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Failure> {
    let entries = match fs::read_dir(folder) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|why| Failure::data(folder, &why))?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|has| has == extension)).collect();
    paths.sort();
    Ok(paths)
}

/// A data folder among the golden fixtures, which a test may only read.
#[cfg(test)]
fn golden(folder: &str) -> DataDir {
    DataDir::new(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/golden").join(folder),
    )
}
