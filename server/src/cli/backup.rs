//! `craps-server backup`: the copy gets its name only once it is whole, checked and on disk.

use std::{io, path::Path};

use anyhow::{anyhow, bail};
use craps_protocol::private_files::Draft;

use super::signal::stop_requested;
use crate::store::{self, BackupError, Store};

/// Copies the store in `folder` to the new file `copy`.
pub(super) fn run(folder: &Path, copy: &Path) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let done = runtime.block_on(async {
        tokio::select! {
            biased;
            () = stop_requested()? => bail!("The backup was interrupted, and no copy was made."),
            done = write(folder, copy) => done,
        }
    });
    // An interrupted copy is still being written, to a file that has been deleted.
    runtime.shutdown_background();
    done
}

async fn write(folder: &Path, copy: &Path) -> anyhow::Result<()> {
    let (path, name) = (Store::path_in(folder), copy.display());
    let unwritable = |why: io::Error| match why.kind() {
        io::ErrorKind::AlreadyExists => {
            anyhow!("{name} exists already, and a backup overwrites nothing. Choose a new name.")
        }
        _ => anyhow!("Cannot write {name}: {why}. Choose another place."),
    };
    if copy.symlink_metadata().is_ok() {
        return Err(unwritable(io::ErrorKind::AlreadyExists.into()));
    }
    let whole_name = std::path::absolute(copy).map_err(unwritable)?;
    let place = whole_name.parent().unwrap_or(&whole_name);
    // A folder, so that SQLite's own files go with it.
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let scratch = builder.prefix("unfinished-backup-").tempdir_in(place).map_err(unwritable)?;
    let draft = Draft::beside(&scratch.path().join("copy")).map_err(unwritable)?;

    let (from, to, within) = (path.clone(), draft.path().to_owned(), scratch.path().to_owned());
    let copied = tokio::task::spawn_blocking(move || store::backup(&from, &to, &within)).await?;
    let path = path.display();
    copied.map_err(|error| match error {
        BackupError::NoDatabase => {
            anyhow!("There is no database at {path}. Name the server's folder with --data.")
        }
        BackupError::Read(why) => anyhow!("No backup was made: the database {path} {why}."),
        BackupError::Write(why) => unwritable(why),
    })?;
    draft.create(copy).map_err(unwritable)
}
