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
mod server;
mod settings;
mod terminal;

pub(crate) use guest_thread::serves_guests;
pub use keys::KeyParser;
pub(crate) use server::SshServer;
pub(crate) use settings::Settings;
