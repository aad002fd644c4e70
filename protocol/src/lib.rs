//! What both ends of a Craps table agree on: the rules, the dice, events, records, invites and
//! messages. Nothing here opens a file or a socket, reads a clock or makes up randomness.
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

mod bounded;
mod bytes32;
mod dice;
mod event;
mod fair;
mod fold;
mod game;
mod ids;
mod invalid;
mod invite;
pub mod limits;
mod message;
pub mod record;
mod rules;
mod seat;
mod story;
mod text;
mod time;
pub mod wire;

/// The version of `arrayvec` that [`PerSeat`] and [`PerParty`] come from.
pub use arrayvec;
/// The version of `rand` whose generators [`Token::random`] and [`Secret::random`] take.
pub use rand;

pub use dice::{Dice, Die};
pub use event::{EndReason, Event, Fact, MatchEnded, MatchStarted, Opened, Rolled, Wagered};
pub use fair::{Commitment, PerParty, Reveal, Secret, Share};
pub use fold::{Hand, Match, Misfit, Phase, Stop, WagerError};
pub use game::{Outcome, Point, judge};
pub use ids::{MatchId, Step, TableId, Token, TokenHash};
pub use invalid::Invalid;
pub use invite::{Address, DEFAULT_PORT, Invite, ServerKey};
pub use message::{
    Awaited, Chat, CloseReason, Code, Joined, MatchRow, Password, Place, Refusal, Reply, Request,
    SeatStatus, Status, TableRow,
};
pub use rules::{Alternate, DiceKind, RollList, RuleChoices, Rules};
pub use seat::{PerSeat, Seat};
pub use story::{Moment, Story};
pub use text::{ChatLine, Name, printable, trimmed};
pub use time::Time;
