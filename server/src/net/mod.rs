//! From a socket to requests for the hall, and back.

pub(crate) mod channel;
mod connection;
pub(crate) mod door;
mod handshake;
mod history;
pub(crate) mod listen;
pub(crate) mod mailbox;
pub(crate) mod socket;
pub(crate) mod switchboard;
pub(crate) mod tls;

#[cfg(test)]
mod tests;
