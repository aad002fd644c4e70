//! The data folders of ssh guests, which are bounded in number and in size.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use craps_protocol::{
    ClaimCode, Code, Name,
    private_files::{create_private, private_file},
};

use super::{
    DataDir,
    guest_contents::{Contents, Worth, entries},
};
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
        let folder = self.folder(guest);
        if !folder.exists() {
            self.make_room(is_here)?;
        }
        let visit = || -> io::Result<File> {
            create_private(&folder)?;
            private_file().create(true).append(true).open(folder.join(LAST_VISIT))
        };
        let noted = visit().and_then(|file| file.set_modified(SystemTime::now()).or(Ok(())));
        noted.map_err(|why| Failure::data(&folder, &why))?;
        Ok(folder)
    }

    pub(crate) fn has(&self, guest: &str) -> bool {
        self.folder(guest).exists()
    }

    /// The guest who has a claim with `code`. Of several, the one with a seat, or else with records.
    pub(crate) fn with_claim(&self, code: &ClaimCode) -> Option<String> {
        let holders = self.all().into_iter().filter(|folder| Contents(folder).has_claim(code));
        let best = holders.max_by_key(|folder| {
            (Contents(folder).worth(), entries(&folder.join("matches")).len(), last_visit(folder))
        });
        Some(guest_of(&best?)?.to_owned())
    }

    /// The guests who have a seat in play under `name`.
    pub(crate) fn seated_as(&self, name: &Name) -> Vec<String> {
        let mut folders = self.all();
        folders.retain(|folder| {
            Contents(folder).seats_in_play().iter().any(|held| held.key() == name.key())
        });
        folders.iter().filter_map(|folder| Some(guest_of(folder)?.to_owned())).collect()
    }

    /// Only folders with something in them count, so a passer-by pushes nobody out.
    fn make_room(&self, is_here: impl Fn(&str) -> bool) -> Result<(), Failure> {
        let folders = self.all();
        if folders.len() < self.most {
            return Ok(());
        }
        let weigh = |folder: PathBuf| (Contents(&folder).worth(), last_visit(&folder), folder);
        let mut folders: Vec<_> = folders.into_iter().map(weigh).collect();
        let mut counted = folders.iter().filter(|(worth, ..)| *worth > Worth::Nothing).count();
        folders.retain(|(.., folder)| guest_of(folder).is_some_and(|guest| !is_here(guest)));
        folders.sort();
        let in_play = folders.iter().filter(|(worth, ..)| *worth == Worth::SeatInPlay).count();
        if in_play >= self.most {
            let why = "There is no room for a new guest, since every place here is kept for someone \
                       with a seat in play. Try again later.";
            return Err(Failure::refused(Code::Limit, why));
        }
        for (worth, _, folder) in folders {
            match worth {
                Worth::Nothing => {}
                _ if worth == Worth::SeatInPlay || counted <= self.most => break,
                _ => counted -= 1,
            }
            fs::remove_dir_all(&folder).map_err(|why| Failure::data(&folder, &why))?;
        }
        Ok(())
    }

    fn folder(&self, guest: &str) -> PathBuf {
        self.parent.join(format!("{GUEST_FOLDER}{guest}"))
    }

    fn all(&self) -> Vec<PathBuf> {
        entries(&self.parent).into_iter().filter(|folder| guest_of(folder).is_some()).collect()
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
        let needed: Vec<_> =
            Contents(&self.folder).seats().flat_map(|seats| seats.copies()).collect();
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

fn last_visit(folder: &Path) -> Option<SystemTime> {
    changed(&folder.join(LAST_VISIT))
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

    use craps_protocol::{ServerKey, Token};

    use super::*;

    struct Gateway(GuestFolders, tempfile::TempDir);

    impl Gateway {
        fn with_room_for(most: usize) -> Self {
            let parent = tempfile::tempdir().unwrap();
            Self(GuestFolders::new(parent.path().to_owned(), most), parent)
        }

        fn visit(&self, guest: &str) -> Result<DataDir, Failure> {
            self.0.open(guest, |guest| guest == "here").map(DataDir::new)
        }

        fn claim(&self, guest: &str) -> ClaimCode {
            self.visit(guest).unwrap().claims_at(key()).begin(Name::player(1)).unwrap().code
        }

        /// Gives `guest` a seat that was last used `minutes` ago.
        fn seat(&self, guest: &str, minutes: u64) {
            let seats = self.visit(guest).unwrap().seats_at(key());
            let token = Token::random(&mut rand::rng());
            seats.keep(token, Name::player(1), "7KQ2MD".parse().unwrap()).unwrap();
            for file in entries(&seats.0) {
                let used = SystemTime::now() - Duration::from_secs(minutes * 60);
                File::options().write(true).open(file).unwrap().set_modified(used).unwrap();
            }
        }

        fn left(&self) -> Vec<String> {
            let folders = entries(self.1.path());
            let mut left: Vec<_> = folders.iter().map(|at| guest_of(at).unwrap().into()).collect();
            left.sort();
            left
        }
    }

    fn key() -> ServerKey {
        ServerKey::of(b"server")
    }

    #[test]
    fn passers_by_and_refused_claims_push_nobody_out() {
        let gateway = Gateway::with_room_for(2);
        gateway.claim("claimed");
        gateway.seat("seated", 0);
        for guest in ["x", "y", "z"] {
            gateway.visit(guest).unwrap().claims_at(key()).begin(Name::player(2)).unwrap().forget();
        }
        assert_eq!(gateway.left(), ["claimed", "seated", "z"]);
    }

    #[test]
    fn claims_push_out_a_seat_that_is_long_over_but_no_other_and_nobody_who_is_here() {
        let gateway = Gateway::with_room_for(4);
        for (guest, age) in [("playing", 1), ("recent", 60), ("old", 3000)] {
            gateway.seat(guest, age);
        }
        for guest in ["here", "w", "x", "y", "z"] {
            gateway.claim(guest);
        }
        assert_eq!(gateway.left(), ["here", "playing", "recent", "y", "z"]);
    }

    #[test]
    fn a_newcomer_is_told_when_every_folder_has_a_seat_in_play() {
        let gateway = Gateway::with_room_for(2);
        gateway.seat("a", 1);
        gateway.seat("b", 1);
        assert!(gateway.visit("new").unwrap_err().to_string().starts_with("There is no room"));
        gateway.visit("a").unwrap();
        assert_eq!(gateway.left(), ["a", "b"]);
    }

    #[test]
    fn the_code_of_a_claim_finds_the_folder_with_the_seat() {
        let gateway = Gateway::with_room_for(9);
        let code = gateway.claim("first");
        gateway.seat("first", 1);
        gateway
            .visit("later")
            .unwrap()
            .claims_at(key())
            .add(Name::player(1), code.clone(), false)
            .unwrap();
        assert_eq!(gateway.0.with_claim(&code).as_deref(), Some("first"));
        assert_eq!(gateway.0.with_claim(&ClaimCode::random(&mut rand::rng())), None);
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
