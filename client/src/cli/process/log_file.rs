//! `craps.log`, which makes way for a new one when it is full.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use craps_protocol::private_files::private_file;

/// The size from which the log becomes `craps.log.old`, in place of the last one.
const FULL: u64 = 1 << 20;

/// Opened for each write, since another process may have begun a new log.
pub(super) struct LogFile(PathBuf);

impl LogFile {
    pub(super) fn create(path: PathBuf) -> io::Result<Self> {
        let log = Self(path);
        log.open()?;
        Ok(log)
    }

    fn open(&self) -> io::Result<File> {
        if fs::metadata(&self.0).is_ok_and(|log| log.len() >= FULL) {
            fs::rename(&self.0, self.0.with_extension("log.old"))?;
        }
        private_file().create(true).append(true).open(&self.0)
    }
}

impl Write for LogFile {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.open()?.write(lines)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_lines_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile::create(folder.path().join("craps.log")).unwrap();
        for byte in 0..9 {
            log.write_all(&vec![byte; FULL as usize / 2]).unwrap();
        }
        let kept = ["craps.log.old", "craps.log"].map(|name| {
            let mut bytes = fs::read(folder.path().join(name)).unwrap();
            bytes.dedup();
            bytes
        });
        assert_eq!(kept, [vec![6, 7], vec![8]]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
