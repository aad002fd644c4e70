//! Holds the rules, dice, records and invites to figures that were worked out without them.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "how a test fails")]

mod casino;
mod chips;
mod dice;
mod diehard;
mod endings;
mod game;
mod invites;
mod odds;
mod plans;
mod readers;
mod record;
mod rematch;
mod table;
mod tampering;
mod turns;
