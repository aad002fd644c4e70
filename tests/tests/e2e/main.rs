//! Runs the real programs as their users do.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "how a test fails")]

mod bad_answers;
mod bad_connections;
mod bad_requests;
mod bad_starts;
mod dishonest;
mod edited_records;
mod history;
#[cfg(unix)]
mod in_a_terminal;
mod limits;
mod lobby;
mod local_play;
mod records;
mod secrecy;
#[cfg(unix)]
mod server_log;
mod support;
mod typed_match;
mod watching;
