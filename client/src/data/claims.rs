//! The names that we have claimed on one server. Each has a file of its own, so that two commands
//! at once lose nothing.

use std::{cmp::Reverse, fs, path::PathBuf};

use craps_protocol::{ClaimCode, Name, Token, limits, private_files::try_lock};
use serde::{Deserialize, Serialize};

use super::{
    files,
    json_file::{load, save_in_folder},
    remove_drafts,
};
use crate::failure::Failure;

pub(crate) struct Claims {
    pub(super) folder: PathBuf,
    /// The code of an ssh guest, which all their new claims share.
    pub(super) own_code: Option<ClaimCode>,
}

pub(crate) struct SavedClaim {
    pub name: Name,
    pub code: ClaimCode,
    /// Whether the server has yet to say that the name is ours.
    pub pending: bool,
    automatic: bool,
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct ClaimFile {
    name: Name,
    #[serde(deserialize_with = "read_code", serialize_with = "write_code")]
    code: ClaimCode,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pending: bool,
    /// Whether a first visit made it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    automatic: bool,
}

/// Which lobby of a data folder goes by an automatic claim.
pub(crate) enum LobbyLock {
    Held {
        _file: fs::File,
    },
    Busy,
    /// There is no such claim, or the disk has no locks.
    Absent,
}

fn read_code<'de, D: serde::Deserializer<'de>>(from: D) -> Result<ClaimCode, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

fn write_code<S: serde::Serializer>(code: &ClaimCode, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(code)
}

impl Claims {
    /// Newest first.
    pub(crate) fn all(&self) -> Result<Vec<SavedClaim>, Failure> {
        self.paths()?.into_iter().filter_map(|path| read(path).transpose()).collect()
    }

    /// The newest, up to the number whose proofs a server takes. A damaged file must not keep its owner from
    /// playing, so it is left for `craps claim` to report.
    pub(crate) fn in_use(&self) -> impl Iterator<Item = SavedClaim> {
        let paths = self.paths().unwrap_or_default();
        paths.into_iter().filter_map(|path| read(path).ok()?).take(limits::PROOFS)
    }

    pub(crate) fn proofs(&self) -> Vec<Token> {
        let codes = self.in_use().map(|claim| claim.code).chain(self.own_code.clone());
        codes.map(|code| code.token()).take(limits::PROOFS).collect()
    }

    pub(crate) fn lock_for_lobby(&self, name: &Name) -> LobbyLock {
        let claim = self.in_use().find(|claim| claim.automatic && claim.name.key() == name.key());
        match claim.map(|claim| try_lock(&claim.path.with_extension("lock"))) {
            Some(Ok(Some(_file))) => LobbyLock::Held { _file },
            Some(Ok(None)) => LobbyLock::Busy,
            _ => LobbyLock::Absent,
        }
    }

    /// Saves a claim that the server has confirmed.
    pub(crate) fn add(
        &self,
        name: Name,
        code: ClaimCode,
        automatic: bool,
    ) -> Result<SavedClaim, Failure> {
        self.save(ClaimFile { name, code, pending: false, automatic })
    }

    /// Saves a claim that is yet to be made.
    pub(crate) fn begin(&self, name: Name) -> Result<SavedClaim, Failure> {
        let code = self.own_code.clone().unwrap_or_else(|| ClaimCode::random(&mut rand::rng()));
        self.save(ClaimFile { name, code, pending: true, automatic: false })
    }

    fn save(&self, file: ClaimFile) -> Result<SavedClaim, Failure> {
        let path = self.folder.join(format!("{:016x}.json", rand::random::<u64>()));
        save_in_folder(&path, &file)?;
        Ok(file.at(path))
    }

    fn paths(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = files(&self.folder, "json")?;
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|m| m.modified()).ok()));
        Ok(paths)
    }
}

fn read(path: PathBuf) -> Result<Option<SavedClaim>, Failure> {
    Ok(load::<ClaimFile>(&path)?.map(|file| file.at(path)))
}

impl ClaimFile {
    fn at(self, path: PathBuf) -> SavedClaim {
        SavedClaim {
            name: self.name,
            code: self.code,
            pending: self.pending,
            automatic: self.automatic,
            path,
        }
    }
}

impl SavedClaim {
    /// If this fails, the server is shown a code that it ignores.
    pub(crate) fn forget(&self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
        remove_drafts(&self.path);
    }
}
