//! The classic game: each player wagers on games of their own, and the first to enough wins
//! takes the match.

mod events;
mod outcome;
mod play;

pub use events::{Opened, Rolled, Wagered};
pub use outcome::{Outcome, judge};
pub(crate) use play::Classic;
pub use play::WagerError;
