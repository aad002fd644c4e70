//! What both ends of a Craps table agree on: the rules, the dice, events, records, invites and
//! messages. Nothing documented here opens a file or a socket, reads a clock or
//! makes up randomness.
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

#[cfg(feature = "io")]
#[doc(hidden)]
pub mod channel;
mod classic;
mod dice;
mod dice_kind;
mod encoding;
mod event;
mod fair_dice;
mod ids;
mod invalid;
mod invite;
pub mod limits;
mod message;
mod misfit;
mod point;
#[cfg(feature = "io")]
#[doc(hidden)]
pub mod private_files;
pub mod record;
mod seat;
mod story;
mod text;
mod time;
pub mod wire;

/// The version of `arrayvec` that [`PerSeat`] and [`PerParty`] come from.
pub use arrayvec;
/// The version of `rand` whose generators [`Token::random`] and [`Secret::random`] take.
pub use rand;

pub use classic::{
    Alternate, Hand, Match, MatchStarted, Opened, Outcome, Phase, Rolled, RuleChoices, Rules,
    WagerError, Wagered, judge,
};
pub use dice::{Dice, Die};
pub use dice_kind::{DiceKind, RollList};
pub use event::{EarlyEnd, EndReason, Event, Fact, MatchEnded};
pub use fair_dice::{Commitment, PerParty, Reveal, Secret, Share};
pub use ids::{MatchId, Step, TableId, Token, TokenHash};
pub use invalid::Invalid;
pub use invite::{Address, DEFAULT_PORT, Invite, ServerKey};
pub use message::{
    Awaited, Chat, CloseReason, Code, Joined, MatchRow, Password, Place, Refusal, Reply, Request,
    SeatStatus, Status, TableRow,
};
pub use misfit::Misfit;
pub use point::Point;
pub use seat::{PerSeat, Seat};
pub use story::{Moment, Story};
pub use text::{ChatLine, Name, printable, trimmed};
pub use time::Time;
