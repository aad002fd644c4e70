//! The server's certificate and private key, kept in the store so that a backup keeps invites working.

use std::io;

use rusqlite::Connection;

use super::{Result, Store, StoreError, encoding::checksum, settings};

/// A certificate and its private key.
type Pair = (Vec<u8>, Vec<u8>);

const CERTIFICATE: &str = "certificate";
const PRIVATE_KEY: &str = "private_key";
/// Release 0.1.0 stores none, so its stores gain one on their next start.
const CHECKSUM: &str = "identity_checksum";

impl Store {
    /// The certificate and the private key, which `generate` makes on the first start.
    pub(crate) fn identity(&mut self, generate: fn() -> io::Result<Pair>) -> Result<Pair> {
        let pair = read(&self.db)?.map_or_else(generate, Ok)?;
        if self.setting::<Vec<u8>>(CHECKSUM)?.is_none() {
            self.set(&[(CERTIFICATE, &pair.0), (PRIVATE_KEY, &pair.1), (CHECKSUM, &sum(&pair))])?;
        }
        Ok(pair)
    }
}

pub(super) fn read(db: &Connection) -> Result<Option<Pair>> {
    let stored: Option<Vec<u8>> = settings::read(db, CHECKSUM)?;
    let pair = match (settings::read(db, CERTIFICATE)?, settings::read(db, PRIVATE_KEY)?) {
        (None, None) if stored.is_none() => return Ok(None),
        (certificate, private_key) => certificate.zip(private_key),
    };
    match pair {
        Some(pair) if stored.is_none_or(|stored| stored == sum(&pair)) => Ok(Some(pair)),
        _ => Err(StoreError::damaged("the server's key has changed since it was stored")),
    }
}

fn sum((certificate, private_key): &Pair) -> Vec<u8> {
    [checksum(certificate), checksum(private_key)].concat()
}
