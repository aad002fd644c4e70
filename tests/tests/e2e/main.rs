//! Runs the real programs as their users do.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "how a test fails")]

#[cfg(unix)]
mod admin;
mod arena;
#[cfg(unix)]
mod arena_bots;
#[cfg(unix)]
mod backups;
mod bad_answers;
mod bad_connections;
mod bad_disks;
mod bad_links;
mod bad_requests;
mod bad_starts;
mod claims;
mod computer;
mod crashes;
mod dishonest;
mod edited_records;
mod exports;
#[cfg(unix)]
mod first_visits;
#[cfg(target_os = "linux")]
mod full_disks;
mod golden;
mod history;
mod house_rules;
#[cfg(unix)]
mod in_a_terminal;
mod learning;
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod lobby;
mod lobby_people;
#[cfg(unix)]
mod lobby_restarts;
#[cfg(unix)]
mod lobby_screen;
mod local_play;
#[cfg(target_os = "linux")]
mod lost_output;
mod manual;
mod metrics;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod players_disks;
#[cfg(unix)]
mod private_files;
mod records;
mod relay;
mod sealed_bets;
mod seats;
mod secrecy;
#[cfg(unix)]
mod server_log;
mod simulate;
#[cfg(unix)]
mod ssh_clients;
#[cfg(unix)]
mod ssh_codes;
#[cfg(unix)]
mod ssh_guards;
#[cfg(unix)]
mod ssh_limits;
#[cfg(unix)]
mod ssh_output;
#[cfg(unix)]
mod ssh_play;
mod stalled_matches;
mod standings;
mod strategies;
mod support;
#[cfg(unix)]
mod terminal_slips;
#[cfg(unix)]
mod tournament_screen;
mod tournament_server;
mod tournaments;
mod typed_bets;
mod typed_match;
#[cfg(unix)]
mod vanishing_stores;
mod watching;
mod web;
