//! The small JSON files of the data folder, which each carry a version and are replaced whole.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use craps_protocol::private_files::{Draft, create_private};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::shown;
use crate::failure::{Failure, Kind};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

pub(super) fn save(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let draft = Draft::beside(path)?;
    draft.file().write_all(&serde_json::to_vec(&Versioned { version: VERSION, value })?)?;
    draft.replace(path)
}

/// Like [`save`], and makes the folder if need be.
pub(super) fn save_in_folder(path: &Path, value: &impl Serialize) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), create_private);
    folder.and_then(|()| save(path, value)).map_err(|why| Failure::data(path, &why))
}

/// Nothing if there is no such file.
pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Failure> {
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
    Err(Failure::new(Kind::Io, format!("{} {fault}.", shown(path))))
}
