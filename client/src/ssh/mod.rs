//! An ssh server whose only program is this client.
//!
//! Connections have a runtime of their own, and each guest's command has a thread of its own, so
//! that neither a panic nor a stall in one reaches another guest or a host's match.

mod connection;
mod full_screen;
mod guest_thread;
mod guests;
mod handler;
mod host_key;
mod input;
mod keys;
pub(crate) mod limits;
mod line_editor;
mod login;
mod login_rate;
mod output;
mod register;
mod server;
mod terminal;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use connection::Settings;
pub(crate) use guest_thread::serves_guests;
pub(crate) use host_key::web_secret;
pub use keys::KeyParser;
pub(crate) use server::SshServer;

/// A guest's panic must not stop the others who share a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
