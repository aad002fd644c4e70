//! The authority at a Craps table: it decides every event, commits it, and then tells everyone.
//!
//! ```no_run
//! # async fn serve() -> Result<(), craps_server::Error> {
//! let server = craps_server::Server::open(&craps_server::Config::new("craps-data"))?;
//! println!("craps join {}", server.invite());
//! server.try_run(std::future::pending()).await?;
//! # Ok(()) }
//! ```

#![warn(missing_docs)]

mod cli;
mod config;
mod core;
mod driver;
mod error;
mod handle;
mod metrics;
mod net;
mod server;
mod store;

pub use config::Config;
pub use error::Error;
pub use server::Server;

/// What the `craps` client and the tests share with the server. It is no part of the public
/// interface and may change in any release, so the client depends on this exact version.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cli::{command, flags::*, logging::log_to, main, signal::stop_requested},
        core::{
            Caps, CatchUp, Change, Core, Delivery, EventPage, Mode, Now, Origin, Peer, Recovered,
            SavedClaim, SavedSeat, SavedTable, pair_round,
        },
        handle::ServerHandle,
        net::{
            admission::{Admission, Permit},
            incoming::{Accepted, Incoming, Source},
            listen::{bind, bind_everywhere, reach_advice, reachable},
            port_sharing::{SshGuests, turn_ssh_away},
            relay::{Relay, RelayError, RelayNews, RelaySecret, RelaySettings},
            tls::Identity,
        },
        server::{open_host, open_relay},
        store::{Store, StoreError, StoreReader},
    };
}
