//! Carries requests from each socket to the driver, and replies back.

mod accept;
pub(crate) mod admin;
pub(crate) mod admission;
mod connection;
mod handshake;
mod history;
pub(crate) mod incoming;
pub(crate) mod listen;
pub(crate) mod metrics_page;
pub(crate) mod port_sharing;
pub(crate) mod relay;
pub(crate) mod shared_state;
#[cfg(test)]
mod tests;
pub(crate) mod tls;
