//! Automatic players, and the chance to win.

mod controller;
mod win_chance;

pub(crate) use controller::{Auto, Controller};
pub(crate) use win_chance::WinChance;
