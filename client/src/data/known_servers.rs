//! Trust on first use: the key that each address had.

use std::path::PathBuf;

use craps_protocol::{Address, ServerKey};
use serde::{Deserialize, Serialize};

use super::{
    DataDir,
    json_file::{load, save_in_folder},
};
use crate::failure::Failure;

#[derive(Serialize, Deserialize)]
struct Known {
    key: String,
}

impl DataDir {
    /// Whether `key` is the one remembered for `address`; nothing if none is.
    pub(crate) fn knows(&self, address: &Address, key: ServerKey) -> Result<Option<bool>, Failure> {
        Ok(load::<Known>(&self.known(address))?.map(|known| known.key.parse() == Ok(key)))
    }

    pub(crate) fn trust(&self, address: &Address, key: ServerKey) -> Result<(), Failure> {
        if self.knows(address, key) == Ok(Some(true)) {
            return Ok(());
        }
        save_in_folder(&self.known(address), &Known { key: key.to_string() })
    }

    fn known(&self, address: &Address) -> PathBuf {
        // Windows allows no colon in a name, and no host has a plus.
        let host = address.host().trim_end_matches('.').replace(':', "+");
        self.folder.join("servers").join(format!("{}+{host}.json", address.port()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::golden;

    #[test]
    fn a_key_that_the_first_release_remembered_is_known() {
        let address = Address::parse("dice.example", 7711).unwrap();
        let knows = |key| golden("v1/Bo").knows(&address, key);
        assert_eq!(knows("v5rcfbbphzfg5aoaw27riy62uu".parse().unwrap()), Ok(Some(true)));
        assert_eq!(knows(ServerKey::of(b"another")), Ok(Some(false)));
    }
}
