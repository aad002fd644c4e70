//! The key by which guests know this server, and the words that are derived from it.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use craps_protocol::{
    Password, ServerKey,
    private_files::{Draft, create_private},
};
use data_encoding::BASE32_NOPAD;
use russh::keys::{
    HashAlg, PrivateKey,
    ssh_key::{LineEnding, private::Ed25519Keypair},
};
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Kind};

pub(super) struct HostKey(pub PrivateKey);

impl HostKey {
    /// The key is made on the first start.
    pub(super) fn open(folder: &Path) -> Result<Self, Failure> {
        let path = folder.join("host_key");
        let text = match fs::read(&path) {
            Err(why) if why.kind() == ErrorKind::NotFound => {
                create_private(folder).and_then(|()| create(&path)).and_then(|()| fs::read(&path))
            }
            read => read,
        };
        let text = text.map_err(|why| Failure::data(&path, &why))?;
        let key = PrivateKey::from_openssh(text).ok();
        key.filter(|key| key.key_data().ed25519().is_some()).map(Self).ok_or_else(|| {
            let why = "is damaged. Put a copy back, or delete it, and ssh will warn your guests";
            Failure::new(Kind::Io, format!("{} {why} of the new key.", path.display()))
        })
    }

    pub(super) fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    /// A name for this key in a guest's list of known hosts.
    pub(super) fn alias(&self) -> String {
        format!("craps-{}", word(&[self.fingerprint().as_bytes()], 8))
    }

    /// A word that is shown to nobody, and lasts as long as this key.
    pub(super) fn secret(&self) -> String {
        let secret = self.0.key_data().ed25519().map(|pair| pair.private.to_bytes());
        word(&[b"secret", &secret.unwrap_or_else(rand::random)], 52)
    }

    /// A word that cannot be guessed, and lasts as long as the invites to the server with this key.
    pub(super) fn user(&self, server: Option<ServerKey>) -> String {
        let secret = self.0.key_data().ed25519().map(|pair| pair.private.to_bytes());
        let server = server.map(|key| key.to_string()).unwrap_or_default();
        word(&[b"user", &secret.unwrap_or_else(rand::random), server.as_bytes()], 10)
    }
}

/// The path that web pages lie under. It changes with the password, but without the key in `folder`
/// it cannot be used to test guesses at that.
pub(crate) fn web_secret(folder: &Path, password: &Password) -> Result<String, Failure> {
    let secret = HostKey::open(folder)?.secret();
    Ok(word(&[b"web", &Sha256::digest(&password.0), secret.as_bytes()], 26))
}

/// The first `length` letters and digits of the hash of `parts`.
pub(super) fn word(parts: &[&[u8]], length: usize) -> String {
    let letters = BASE32_NOPAD.encode(&Sha256::digest(parts.concat()));
    letters.to_ascii_lowercase().chars().take(length).collect()
}

fn create(path: &Path) -> io::Result<()> {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
    let draft = Draft::beside(path)?;
    draft.file().write_all(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.as_bytes())?;
    match draft.create(path) {
        // Another process was first, and its key serves both.
        Err(why) if why.kind() == ErrorKind::AlreadyExists => Ok(()),
        created => created,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_and_the_user_last_and_a_damaged_key_is_not_replaced() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [first, again, other] = [0, 0, 1].map(|n| HostKey::open(folders[n].path()).unwrap());
        let [server, next] = [b"1", b"2"].map(|certificate| Some(ServerKey::of(certificate)));
        assert_eq!(first.fingerprint(), again.fingerprint());
        assert_eq!(first.user(server), again.user(server));
        assert_ne!(first.user(server), first.user(next));
        assert_ne!(first.user(server), other.user(server));
        assert_ne!(first.alias(), other.alias());

        fs::write(folders[0].path().join("host_key"), "cut off").unwrap();
        assert!(HostKey::open(folders[0].path()).err().unwrap().to_string().contains("damaged"));
    }
}
