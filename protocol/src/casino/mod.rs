//! The casino game: both players bet on every roll, under seal, and the most chips take the match.
//!
//! [`Betting`] says which [`Layout`] a seat may seal, and [`TableState::fate`] what a roll does to a bet.
//! The match itself is a [`Match`](crate::Match), as in the classic game.
//!
//! A set number of rolls take bets, and the *last call* is the last of them. After it, the dice roll
//! on until the bets that are left have been decided.

mod betting;
mod events;
mod hop;
mod house;
mod house_edge;
mod kind;
mod layout;
mod payout;
mod play;
mod run;
mod seal;
mod solo;
mod spot;

pub use betting::{BetError, Betting};
pub use events::{SaltedBets, Sealed, Thrown};
pub use hop::Hop;
pub use house::{Bets, House, Odds};
pub use house_edge::Edge;
pub use kind::{BetKind, FIRE_PAYS, Side, Terms};
pub use layout::Layout;
pub use payout::{Fate, Settlement, TableState, point_after};
pub(crate) use play::Casino;
pub use run::Run;
pub use seal::{Salt, Seal};
pub use solo::Solo;
pub use spot::Spot;
