//! The data folders of ssh guests, which are bounded in number and in size.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use craps_protocol::private_files::{create_private, private_file};

use super::{DataDir, Seats};
use crate::failure::{Failure, Kind};

/// How the name of a guest's folder starts.
const GUEST_FOLDER: &str = "ssh-guest-";
/// The least that a file takes on disk.
const BLOCK: u64 = 4096;
/// An empty file, changed at each visit.
const LAST_VISIT: &str = "last-visit";

pub(crate) struct GuestFolders {
    parent: PathBuf,
    most: usize,
}

impl GuestFolders {
    pub(crate) fn new(parent: PathBuf, most: usize) -> Self {
        Self { parent, most }
    }

    /// The folder of `guest`. A new one may take the place of one whose guest is not here.
    pub(crate) fn open(
        &self,
        guest: &str,
        is_here: impl Fn(&str) -> bool,
    ) -> Result<PathBuf, Failure> {
        let folder = self.parent.join(format!("{GUEST_FOLDER}{guest}"));
        let visit = || -> io::Result<File> {
            if !folder.exists() {
                self.make_room(is_here)?;
                create_private(&folder)?;
            }
            private_file().create(true).append(true).open(folder.join(LAST_VISIT))
        };
        let noted = visit().and_then(|file| file.set_modified(SystemTime::now()).or(Ok(())));
        noted.map_err(|why| Failure::data(&folder, &why))?;
        Ok(folder)
    }

    /// Folders with the least to lose go first, so that passers-by push out only each other.
    fn make_room(&self, is_here: impl Fn(&str) -> bool) -> io::Result<()> {
        let mut folders = entries(&self.parent);
        folders.retain(|folder| guest_of(folder).is_some());
        let excess = (folders.len() + 1).saturating_sub(self.most);
        if excess == 0 {
            return Ok(());
        }
        folders.retain(|folder| guest_of(folder).is_some_and(|guest| !is_here(guest)));
        folders.sort_by_cached_key(|folder| {
            let has = |part| folder.join(part).exists();
            (has("claims"), has("seats"), has("matches"), changed(&folder.join(LAST_VISIT)))
        });
        folders.iter().take(excess).try_for_each(fs::remove_dir_all)
    }
}

impl DataDir {
    /// Deletes the oldest records until the folder takes at most `bytes`, and says whether it does.
    /// The copies that seats need stay, and so does the newest record if it is `being_written`.
    pub(crate) fn shrink_to(&self, bytes: u64, being_written: bool) -> bool {
        let mut taken = size(&self.folder);
        if taken <= bytes {
            return true;
        }
        let seats = entries(&self.folder.join("seats")).into_iter().map(Seats);
        let needed: Vec<_> = seats.flat_map(|seats| seats.copies()).collect();
        let mut records =
            [entries(&self.matches()), entries(&self.folder.join("evidence"))].concat();
        records.sort_by_cached_key(|record| changed(record));
        records.truncate(records.len().saturating_sub(being_written.into()));
        for record in
            records.iter().filter(|record| !needed.iter().any(|name| record.ends_with(name)))
        {
            let freed = size(record);
            if taken > bytes && fs::remove_file(record).is_ok() {
                taken = taken.saturating_sub(freed);
            }
        }
        taken <= bytes
    }
}

impl Failure {
    /// A file in a data folder cannot be used.
    pub(crate) fn data(path: &Path, why: &io::Error) -> Self {
        let advice = match within_guest_folder(path) {
            Some(_) => "Tell the host",
            None => "Fix that, or choose another folder with --data",
        };
        Self::new(Kind::Io, format!("Cannot use {}: {why}. {advice}.", shown(path)))
    }
}

/// A path in a data folder, for a message. A guest is not told where their folder is.
pub(crate) fn shown(path: &Path) -> String {
    match within_guest_folder(path) {
        Some(rest) if rest.as_os_str().is_empty() => "your folder".to_owned(),
        rest => rest.unwrap_or(path).display().to_string(),
    }
}

fn within_guest_folder(path: &Path) -> Option<&Path> {
    path.strip_prefix(path.ancestors().find(|folder| guest_of(folder).is_some())?).ok()
}

fn guest_of(folder: &Path) -> Option<&str> {
    folder.file_name()?.to_str()?.strip_prefix(GUEST_FOLDER)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn changed(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn size(path: &Path) -> u64 {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => entries(path).iter().map(|entry| size(entry)).sum(),
        Ok(found) => found.len().max(BLOCK),
        Err(_) => 0,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_newcomer_takes_the_place_of_an_absent_guest_with_the_least_to_lose() {
        let parent = tempfile::tempdir().unwrap();
        let folders = GuestFolders::new(parent.path().to_owned(), 3);
        let open = |guest| folders.open(guest, |guest| guest == "here").unwrap();
        let [claimed, here, passing] = ["claimed", "here", "passing"].map(open);
        fs::create_dir(claimed.join("claims")).unwrap();
        assert_eq!(open("passing"), passing);
        let new = open("new");
        assert_eq!(
            [claimed, here, passing, new].map(|folder| folder.exists()),
            [true, true, false, true]
        );
    }

    #[test]
    fn the_oldest_records_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::new(folder.path().to_owned());
        fs::create_dir(data.matches()).unwrap();
        let records = [3, 2, 1].map(|age| {
            let path = data.matches().join(format!("{age}.jsonl"));
            let changed = SystemTime::now() - Duration::from_secs(age * 60);
            File::create(&path).unwrap().set_modified(changed).unwrap();
            path
        });
        let left = || records.each_ref().map(|record| record.exists());
        assert!(data.shrink_to(2 * BLOCK, true) && left() == [false, true, true]);
        assert!(!data.shrink_to(0, true) && left() == [false, false, true]);
        assert!(data.shrink_to(0, false) && left() == [false; 3]);
    }

    #[test]
    fn a_guest_is_shown_no_path_of_the_host() {
        let parent = tempfile::tempdir().unwrap();
        let blocked = parent.path().join("private-place");
        fs::write(&blocked, "").unwrap();
        let why = GuestFolders::new(blocked, 1).open("id", |_| false).unwrap_err().to_string();
        assert!(why.starts_with("Cannot use your folder: ") && !why.contains("--data"), "{why}");
    }
}
