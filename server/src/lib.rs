//! The authority at a Craps table: it decides every event, commits it, and then tells everyone.
//!
//! ```no_run
//! # async fn serve() -> Result<(), craps_server::Error> {
//! let server = craps_server::Server::open(&craps_server::Config::new("craps-data"))?;
//! println!("craps join {}", server.invite());
//! server.run(std::future::pending()).await;
//! # Ok(()) }
//! ```

#![warn(missing_docs)]

mod cli;
mod config;
mod dealer;
mod error;
mod folder;
mod hall;
mod journal;
mod metrics;
mod net;
mod room;
mod scribe;
mod server;
mod signal;
mod store;
mod table;

pub use config::Config;
pub use error::Error;
pub use server::Server;

/// What the `craps` client and the tests share with the server. It is no part of the public
/// interface and may change in any release, so the client depends on this exact version.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cli::{diagnostics::log_to, flags::*, main},
        folder::{create_private, private_file, try_lock},
        hall::{
            Change, Delivery, Hall, Mode, Now, Page, Peer, Recovered, Replay, SavedSeat, SavedTable,
        },
        net::{
            channel::{Channel, ChannelError, Stream},
            listen::reach_advice,
            socket::Socket,
            tls::{Identity, crypto},
        },
        room::Room,
        server::open_host,
        signal::stop_requested,
        store::{Archive, Store, StoreError},
    };
}
