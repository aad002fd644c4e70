//! Automatic players, and the chance to win.

mod bettor;
mod bold;
mod bonus;
mod controller;
mod forecast;
mod win_chance;

pub use bettor::{Bettor, Opponent};
pub(crate) use controller::{Auto, Controller, Rival};
pub(crate) use win_chance::WinChance;
