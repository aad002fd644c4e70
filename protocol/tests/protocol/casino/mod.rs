//! The casino game.

mod bets;
mod cases;
mod chips;
mod house_limits;
mod house_payouts;
mod house_records;
mod matches;
mod plans;
mod table;
mod tampering;
