//! What both ends of a Craps table agree on: the rules, the dice, events, records, invites and
//! messages. Nothing documented here opens a file or a socket, reads a clock or makes up randomness.
//!
//! Start at [`Match`], the one fold that every event goes through. To check a record:
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! for moment in craps_protocol::record::Reader::new(std::fs::File::open("match.jsonl")?) {
//!     println!("{:?}", moment?.event.fact);
//! }
//! # Ok(()) }
//! ```

#![warn(missing_docs)]

pub mod casino;
#[cfg(feature = "io")]
#[doc(hidden)]
pub mod channel;
mod claim_code;
mod classic;
mod dice;
mod dice_source;
mod encoding;
mod event;
mod event_fold;
mod event_mismatch;
mod fair_dice;
mod game;
mod ids;
mod invite;
pub mod limits;
mod match_end;
mod match_start;
mod match_state;
mod message;
mod point;
mod printable;
#[cfg(feature = "io")]
#[doc(hidden)]
pub mod private_files;
pub mod record;
mod rules;
mod rules_format;
mod seat;
mod text;
mod time;
mod value_error;
pub mod wire;

/// The version of `arrayvec` that [`PerSeat`] and [`PerParty`] come from.
pub use arrayvec;
/// The version of `rand` whose generators [`Token::random`] and [`Secret::random`] take.
pub use rand;

pub use claim_code::ClaimCode;
pub use classic::{Opened, Outcome, Rolled, WagerError, Wagered, judge};
pub use dice::{Dice, Die};
pub use dice_source::{DiceKind, RollList};
pub use event::{EarlyEnd, EndReason, Event, Fact, MatchEnded};
pub use event_fold::{Moment, Story};
pub use event_mismatch::Misfit;
pub use fair_dice::{Commitment, PerParty, Reveal, Secret, Share};
pub use game::{Game, GameKind};
pub use ids::{MatchId, Step, TableId, Token, TokenHash};
pub use invite::{Address, DEFAULT_PORT, Invite, ServerKey};
pub use match_start::MatchStarted;
pub use match_state::{Hand, Match, Phase};
pub use message::{
    Awaited, Challenge, ChallengeEnd, Chat, CloseReason, Code, Doing, FormEntry, Joined,
    ListedMatch, ListedTable, LobbyNews, MatchRow, Password, Person, Place, Refusal, Reply,
    Request, SeatStatus, StandingsFilter, StandingsRow, Status, TableRow,
};
pub use point::Point;
pub use printable::printable;
pub use rules::{Alternate, RuleChoices, Rules};
pub use seat::{PerSeat, Seat};
pub use text::{ChatLine, Name, trimmed};
pub use time::Time;
pub use value_error::Invalid;
