//! From a socket to requests for the hall, and back.

pub(crate) mod channel;
pub(crate) mod connection;
pub(crate) mod door;
pub(crate) mod listen;
pub(crate) mod mailbox;
pub(crate) mod socket;
pub(crate) mod tls;

#[cfg(test)]
mod tests;
