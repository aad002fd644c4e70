//! The casino game.

mod bets;
mod cases;
mod chips;
mod matches;
mod plans;
mod table;
mod tampering;
