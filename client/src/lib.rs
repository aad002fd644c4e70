//! The `craps` program. Its interface is its command line; programs use `--json`, or the
//! `craps-protocol` crate.

mod arena;
mod bets;
mod cli;
mod coach;
mod computer;
mod connection;
mod data;
mod embedded;
mod environment;
mod failure;
mod future;
mod fuzzing;
mod line;
mod lobby_client;
mod plan;
mod screen;
mod session;
mod simulate;
mod ssh;
mod strategy;
mod table_client;
mod text;
mod timeline;
mod web;

#[doc(hidden)]
pub use cli::main;

/// What the tests and the load generator drive. It is no part of the public interface and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cli::{command, read_guest_command},
        computer::{Bettor, Opponent},
        connection::{Remote, ServerChannel, idle_at, introduce, secure},
        failure::{Failure, Kind},
        fuzzing::{make_calls, play_strategy_file},
        lobby_client::{Acted, Destination, LobbyEffect, LobbySession, LobbyUpdate, LobbyView},
        session::{
            Action, Answer, Arrival, Ask, Effect, End, Notice, Prompt, Session, Ticket, Update,
        },
        ssh::KeyParser,
        text::lobby_command::LobbyAction,
    };
}
