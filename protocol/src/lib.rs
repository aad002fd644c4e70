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
mod classic;
mod dice;
mod event;
pub mod limits;
mod message;
#[cfg(feature = "io")]
#[doc(hidden)]
pub mod private_files;
pub mod record;
mod rules;
mod state;
pub mod tournament;
mod value;
pub mod wire;

/// The version of `arrayvec` that [`PerSeat`] and [`PerParty`] come from.
pub use arrayvec;
/// The version of `rand` whose generators [`Token::random`] and [`Secret::random`] take.
pub use rand;

pub use classic::{Opened, Outcome, Rolled, WagerError, Wagered, judge};
pub use dice::{
    Dice, Die,
    fair::{Commitment, PerParty, Reveal, Secret, Share},
    point::Point,
    source::{DiceKind, RollList},
};
pub use event::{
    EarlyEnd, EndReason, Event, Fact, MatchEnded, misfit::Misfit, start::MatchStarted,
};
pub use message::{
    Awaited, Challenge, ChallengeEnd, Chat, CloseReason, Code, Doing, FormEntry, GuestKey,
    GuestOrigin, Joined, LeagueRow, ListedMatch, ListedTable, LobbyNews, MatchRow, Password,
    Person, Place, Refusal, Reply, Request, SeatStatus, StandingsFilter, StandingsRow, Status,
    TableRow,
};
pub use rules::{
    Alternate, RuleChoices, Rules,
    game::{Game, GameKind},
};
pub use state::{
    Hand, Match, Phase,
    story::{Moment, Story},
};
pub use value::{
    claim_code::ClaimCode,
    ids::{MatchId, Step, TableId, Token, TokenHash, TournamentId},
    invalid::Invalid,
    invite::{Address, DEFAULT_PORT, Invite, ServerKey},
    printable::printable,
    seat::{PerSeat, Seat},
    text::{ChatLine, Name, Title, trimmed},
    time::Time,
};
