//! Folders and files that only their owner can read, locks on them, and writing them whole.

#[cfg(not(windows))]
use std::fs::rename;
use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

// These write through to the disk, which std's rename does not do on Windows.
#[cfg(windows)]
use atomicwrites::{move_atomic as rename_unless_taken, replace_atomic as rename};

/// Creates a folder and any missing parents, closed to other users.
pub fn create_private(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Options that create a file closed to other users. On Windows the folder's own list decides.
pub fn private_file() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Takes the lock at `path`, unless another process has it. It lasts until the file is dropped
/// or the process dies, however it dies.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = private_file().create(true).truncate(false).write(true).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// A private file that gets its name only once it is whole and on disk. Dropping it deletes it.
pub struct Draft {
    path: PathBuf,
    file: File,
}

impl Draft {
    /// An empty `STEM.RANDOM.draft` in the folder of `path`.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let path = path.with_extension(format!("{:08x}.draft", rand::random::<u32>()));
        let file = private_file().create_new(true).write(true).open(&path)?;
        Ok(Self { path, file })
    }

    /// For a library that opens the file by itself.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file to write.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Names it `path`. Whenever the power fails, that is either the old file or the new one.
    pub fn replace(self, path: &Path) -> io::Result<()> {
        sync_file(&self.file)?;
        rename(&self.path, path)?;
        sync_name(path)
    }

    /// Names it `path`, or fails with `AlreadyExists`, after which another name may be tried.
    pub fn create(&self, path: &Path) -> io::Result<()> {
        sync_file(&self.file)?;
        rename_unless_taken(&self.path, path)?;
        sync_name(path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(not(windows))]
fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    match fs::hard_link(from, to) {
        Ok(()) => fs::remove_file(from),
        Err(_) if to.symlink_metadata().is_ok() => Err(ErrorKind::AlreadyExists.into()),
        // FAT and some network shares have no hard links.
        Err(_) => rename(from, to),
    }
}

/// Waits until a file's contents are on disk. After a failure the system may have dropped them, so
/// they must be written again before the next try.
pub fn sync_file(file: &File) -> io::Result<()> {
    or_plain_fsync(file.sync_data(), file)
}

/// Waits until a new file's name is on disk, where the file system can sync a folder.
pub fn sync_name(path: &Path) -> io::Result<()> {
    let Some(folder) = path.parent().filter(|_| cfg!(unix)) else { return Ok(()) };
    let folder = File::open(Path::new(".").join(folder))?;
    match or_plain_fsync(folder.sync_all(), &folder) {
        Err(why) if matches!(why.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

/// On macOS std syncs with `F_FULLFSYNC`, which network shares do not have.
#[cfg(target_vendor = "apple")]
fn or_plain_fsync(synced: io::Result<()>, file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    match synced.as_ref().err().and_then(Errno::from_io_error) {
        Some(Errno::NOTSUP | Errno::OPNOTSUPP | Errno::NOTTY | Errno::INVAL) => {
            Ok(rustix::fs::fsync(file)?)
        }
        _ => synced,
    }
}

#[cfg(not(target_vendor = "apple"))]
fn or_plain_fsync(synced: io::Result<()>, _: &File) -> io::Result<()> {
    synced
}
