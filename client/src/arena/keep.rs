//! The folder of `--keep`, with each match's record and each bot's standard error.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use craps_protocol::Name;

use crate::failure::{Failure, Kind};

pub(crate) struct KeepFolder(PathBuf);

impl KeepFolder {
    /// Refuses a folder with anything in it, so that two contests are never mixed.
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        let listed = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
        if listed.map_err(|why| cannot_write(path, &why))?.next().is_some() {
            let why = format!("{} is not empty. Give --keep a new folder.", path.display());
            return Err(Failure::new(Kind::Usage, why));
        }
        Ok(Self(path.to_owned()))
    }

    /// `pair` has each entrant's place in the contest, and `number` counts their matches from 0.
    pub(super) fn save_record(
        &self,
        pair: [(usize, &Name); 2],
        number: u32,
        record: &str,
    ) -> Result<(), Failure> {
        let [first, second] = pair.map(label);
        self.save(&format!("{first}.{second}.{:04}.jsonl", number + 1), record.as_bytes())
    }

    pub(super) fn save_log(&self, entrant: (usize, &Name), log: &[u8]) -> Result<(), Failure> {
        self.save(&format!("{}.log", label(entrant)), log)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        let path = self.0.join(name);
        fs::write(&path, bytes).map_err(|why| cannot_write(&path, &why))
    }
}

/// The number keeps names apart, and keeps Windows from taking one such as `CON` for a device.
fn label((index, name): (usize, &Name)) -> String {
    let safe = name.as_str().chars().map(|c| if c.is_alphanumeric() { c } else { '-' });
    format!("{}-{}", index + 1, safe.collect::<String>())
}

fn cannot_write(path: &Path, why: &io::Error) -> Failure {
    Failure::new(Kind::Io, format!("Cannot write {}: {why}.", path.display()))
}
