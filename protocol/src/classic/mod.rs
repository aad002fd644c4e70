//! The classic game: each player wagers on games of their own, and the first to enough wins
//! takes the match.

mod events;
mod match_state;
mod next_event;
mod outcome;
mod rules;

pub use events::{FORMAT, MatchStarted, Opened, Rolled, Wagered};
pub use match_state::{Hand, Match, Phase};
pub use next_event::WagerError;
pub use outcome::{Outcome, judge};
pub use rules::{Alternate, RuleChoices, Rules};
