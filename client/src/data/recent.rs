//! The name and the servers that were used last. These only save typing, so a file that cannot be
//! read or written stops nothing.

use craps_protocol::{Address, Invite, Name, ServerKey};
use serde::{Deserialize, Serialize};

use super::{
    DataDir,
    json_file::{load, save_in_folder},
};
use crate::failure::{Failure, Kind};

const NAME_FILE: &str = "name.json";
const LOGIN_FILE: &str = "login.json";
const SERVERS_FILE: &str = "recent.json";
const MOST_SERVERS: usize = 8;

#[derive(Serialize, Deserialize)]
struct NameFile {
    name: Name,
}

#[derive(Serialize, Deserialize)]
struct ServersFile {
    servers: Vec<String>,
}

impl DataDir {
    pub(crate) fn remembered_name(&self) -> Option<Name> {
        Some(load::<NameFile>(&self.folder.join(NAME_FILE)).ok()??.name)
    }

    pub(crate) fn remember_name(&self, name: &Name) {
        if self.remembered_name().as_ref() != Some(name) {
            let _ = save_in_folder(&self.folder.join(NAME_FILE), &NameFile { name: name.clone() });
        }
    }

    /// The name that an ssh guest logged in under when they were first asked to choose one.
    pub(crate) fn first_login(&self) -> Option<Name> {
        Some(load::<NameFile>(&self.folder.join(LOGIN_FILE)).ok()??.name)
    }

    pub(crate) fn remember_first_login(&self, name: &Name) {
        let _ = save_in_folder(&self.folder.join(LOGIN_FILE), &NameFile { name: name.clone() });
    }

    /// Newest first, each with its key and without a table.
    pub(crate) fn recent_servers(&self) -> Vec<Invite> {
        let file = load::<ServersFile>(&self.folder.join(SERVERS_FILE)).ok().flatten();
        file.iter().flat_map(|file| &file.servers).filter_map(|text| text.parse().ok()).collect()
    }

    pub(crate) fn remember_server(&self, address: &Address, key: ServerKey) {
        let (newest, recent) = (Invite::new(address.clone(), None, key), self.recent_servers());
        if recent.first() == Some(&newest) {
            return;
        }
        let others = recent.iter().filter(|other| other.address != *address);
        let servers = [&newest].into_iter().chain(others).take(MOST_SERVERS);
        let file = ServersFile { servers: servers.map(Invite::to_string).collect() };
        let _ = save_in_folder(&self.folder.join(SERVERS_FILE), &file);
    }

    /// The server that was `given`, or else the last one used.
    pub(crate) fn server_or_last(&self, given: Option<Invite>) -> Result<Invite, Failure> {
        given.or_else(|| self.recent_servers().into_iter().next()).ok_or_else(|| {
            let why = "No server has been used yet. Add one: an invite, or HOST[:PORT].";
            Failure::new(Kind::Usage, why)
        })
    }

    /// The key in the invite, or else the one that its address had last.
    pub(crate) fn key_of(&self, server: &Invite) -> Option<ServerKey> {
        let last_key =
            || self.recent_servers().into_iter().find(|used| used.address == server.address)?.key;
        server.key.or_else(last_key)
    }

    /// The name that was last claimed at `server`.
    pub(crate) fn claimed_name(&self, server: &Invite) -> Option<Name> {
        Some(self.claims_at(self.key_of(server)?).in_use().next()?.name)
    }
}

#[cfg(test)]
mod tests {
    use crate::data::golden;

    #[test]
    fn the_name_and_the_server_that_the_second_release_remembered_are_found() {
        let data = golden("v2/club/Ana");
        assert_eq!(data.remembered_name(), Some("Ana".parse().unwrap()));
        let server = "craps://127.0.0.1:35983/7f4dxt3mgr2ds3txx2jh4euqka";
        assert_eq!(data.recent_servers(), [server.parse().unwrap()]);
    }
}
