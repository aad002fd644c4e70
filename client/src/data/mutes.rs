//! The people on one server whose chat and challenges are hidden.

use std::path::PathBuf;

use craps_protocol::{Code, Name};
use serde::{Deserialize, Serialize};

use super::json_file::{load, save_in_folder};
use crate::failure::Failure;

pub(crate) struct Mutes {
    path: PathBuf,
    file: MutesFile,
}

#[derive(Default, Serialize, Deserialize)]
struct MutesFile {
    names: Vec<Name>,
}

impl Mutes {
    /// A damaged file mutes nobody, and is reported by the next change.
    pub(super) fn open(path: PathBuf) -> Self {
        Self { file: load(&path).ok().flatten().unwrap_or_default(), path }
    }

    pub(crate) fn names(&self) -> Vec<Name> {
        self.file.names.clone()
    }

    pub(crate) fn has(&self, name: &Name) -> bool {
        let key = name.key();
        self.file.names.iter().any(|muted| muted.key() == key)
    }

    /// Mutes `name`, or unmutes them, for the user who goes by `own`.
    pub(crate) fn set(&mut self, name: &Name, muted: bool, own: &Name) -> Result<(), Failure> {
        // Another client may have changed the file.
        self.file = load(&self.path)?.unwrap_or_default();
        if muted && name.key() == own.key() {
            return Err(Failure::refused(Code::BadRequest, "You cannot mute yourself."));
        }
        if !muted && !self.has(name) {
            return Err(Failure::refused(Code::NoPerson, format!("You have not muted {name}.")));
        }
        let others = self.file.names.iter().filter(|other| other.key() != name.key());
        let file = MutesFile { names: others.chain(muted.then_some(name)).cloned().collect() };
        save_in_folder(&self.path, &file)?;
        self.file = file;
        Ok(())
    }
}
