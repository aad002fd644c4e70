//! Tells the host what a ban covers, and what to do about the rest.

use crate::core::{Account, Client, SavedBan};

/// True whether or not the server has a password already.
const NEW_PASSWORD: &str =
    "restart the server, and any gateway, with a --password that they do not know";

/// `clients` are those who went by the banned name.
pub(super) fn describe(ban: &SavedBan, clients: &[Client]) -> String {
    let name = &ban.name;
    let mut covered: Vec<_> = ban.accounts().map(|account| account.to_string()).collect();
    covered.dedup();
    let mut said = match covered.is_empty() {
        true => {
            format!("{name} is banned by name only, since no address is known to be theirs alone.")
        }
        false => format!("{name} is banned, and so is {}.", covered.join(", and ")),
    };
    if ban.accounts().all(|account| matches!(account, Account::GuestKey { .. })) {
        let key = if covered.is_empty() { "" } else { ", with another key or none" };
        said += &format!(" If they come back under another name{key}, {NEW_PASSWORD}.");
    }
    let mut gateways = clients.iter().filter_map(|client| client.origin.own_address());
    if let Some(gateway) = gateways.find(|address| !ban.addresses.contains(address)) {
        said += &format!(
            " They came through a gateway at {gateway}, whose other guests can still play. If you \
             know of no gateway there, ban them again with --gateway, which bans that address."
        );
    }
    said
}
