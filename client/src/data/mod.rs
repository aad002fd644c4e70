//! The client's data folder.
//!
//! ```text
//! matches/MATCH.ROLE.N.jsonl   our own copy of each match, as a record
//! seats/KEY/ID.json            a ticket for each seat we hold on the server with that key
//! servers/ADDRESS.json         the key that each plain address had
//! evidence/MATCH.N.jsonl       a copy that ends in the event we refused
//! craps.log                    the log of `craps host`
//! host/                        the store and the seat of `craps host`
//! ```

mod history;
mod known_servers;
mod match_writer;
mod seats;
mod stats;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use craps_protocol::ServerKey;
use craps_protocol::private_files::{create_private, private_file};
pub(crate) use match_writer::MatchWriter;
pub(crate) use seats::{SavedTicket, Seats};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
pub(crate) use stats::Stats;

use crate::failure::{Failure, Kind};

/// The version of every JSON file here that is no record.
const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct DataDir(PathBuf);

impl DataDir {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub(crate) fn seats_at(&self, key: ServerKey) -> Seats {
        Seats::new(self.0.join("seats").join(key.to_string()))
    }

    /// Apart from other seats, so that a guest with the same data folder never takes the host's.
    pub(crate) fn host_seats(&self) -> Seats {
        Seats::new(self.host().join("seats"))
    }

    pub(crate) fn host(&self) -> PathBuf {
        self.0.join("host")
    }

    /// Where to put the log of `craps host`, which is also where diagnostics go while the screen is up.
    pub(crate) fn diagnostics(&self) -> io::Result<PathBuf> {
        create_private(&self.0)?;
        Ok(self.0.join("craps.log"))
    }

    fn matches(&self) -> PathBuf {
        self.0.join("matches")
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

fn save(path: &Path, value: &impl Serialize) -> io::Result<()> {
    replace(path, &serde_json::to_vec(&Versioned { version: VERSION, value })?)
}

/// Nothing if there is no such file.
fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Failure> {
    let bytes = match fs::read(path) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|why| Failure::data(path, &why))?,
    };
    let text = String::from_utf8_lossy(&bytes);
    let text = craps_protocol::trimmed(&text);
    // Serde's own message could quote a secret.
    let fault = match serde_json::from_str(text) {
        Ok(Versioned { version, value: () }) if version > VERSION => {
            "is from a newer release. Update craps"
        }
        _ => match serde_json::from_str::<Versioned<T>>(text) {
            Ok(file) => return Ok(Some(file.value)),
            Err(_) => "is damaged. Delete it",
        },
    };
    Err(Failure::new(Kind::Io, format!("{} {fault}.", path.display())))
}

/// Writes a file so that, whenever the power fails, it is either the old one or the new one.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension(format!("{:08x}.draft", rand::random::<u32>()));
    let mut file = private_file().create(true).truncate(true).write(true).open(&draft)?;
    file.write_all(bytes)?;
    file.sync_data()?;
    fs::rename(draft, path)?;
    sync_name(path)
}

/// A new file's name is on disk only once its folder is. Windows has no such call, and needs none.
fn sync_name(path: &Path) -> io::Result<()> {
    match path.parent().filter(|_| cfg!(unix)) {
        Some(folder) => File::open(folder)?.sync_all(),
        None => Ok(()),
    }
}

/// Creates `STEM.N.jsonl` with the first `N` that is free, so that nothing is ever overwritten.
fn create_numbered(folder: &Path, stem: &str) -> io::Result<(PathBuf, File)> {
    create_private(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}.{number}.jsonl"));
        match private_file().create_new(true).write(true).open(&path) {
            Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
            opened => return Ok((path, opened?)),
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
