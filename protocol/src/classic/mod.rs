//! The classic game: each player wagers on games of their own, and the first to three wins.

mod facts;
mod fold;
mod next_event;
mod outcome;
mod rules;

pub use facts::{MatchStarted, Opened, Rolled, Wagered};
pub use fold::{Hand, Match, Phase};
pub use next_event::WagerError;
pub use outcome::{Outcome, judge};
pub use rules::{Alternate, RuleChoices, Rules};
