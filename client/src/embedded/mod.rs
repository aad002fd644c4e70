//! The server inside the client, for local play and for hosting.

mod host;
mod host_ssh;
mod local;

// A process that may run a server logs and stops as `craps-server` does.
pub(crate) use craps_server::internal::{log_to, stop_requested};
pub(crate) use host::host;
#[cfg(test)]
pub(crate) use host::listening;
pub(crate) use local::play;
