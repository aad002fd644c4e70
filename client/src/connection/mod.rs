//! The I/O of a session: dialling, TLS, and carrying out its effects.

mod claim;
mod dial;
mod driver;
mod gzip;
mod outputs;
pub(crate) mod page_link;
mod query;
pub(crate) mod record_source;
mod saving;
mod seat;
mod tls;
pub(crate) mod tournaments;
mod ui_channels;

pub(crate) use claim::claim;
pub use dial::{Remote, ServerChannel, introduce};
pub(crate) use dial::{lost, no_tournaments};
pub(crate) use driver::SessionDriver;
pub use driver::idle_at;
pub(crate) use query::{Query, needs_claims};
pub(crate) use seat::take_seat;
pub use tls::secure;
pub(crate) use ui_channels::{BACKLOG, UiChannels};
