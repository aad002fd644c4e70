//! What a client and a server say to each other.
//!
//! The order of variants and fields is the wire format, so nothing here may move or be inserted.
//! That is why the structs are exhaustive: a later version brings new types.

mod awaited;
mod guest;
mod listed;
mod lobby;
mod refusal;
mod reply;
mod request;
mod rows;
mod standings;

pub use awaited::Awaited;
pub use guest::{GuestKey, GuestOrigin};
pub use listed::{ListedMatch, ListedTable};
pub use lobby::{Challenge, ChallengeEnd, Doing, LobbyNews, Person};
pub use refusal::{Code, Refusal};
pub use reply::{Chat, CloseReason, Joined, Reply, SeatStatus, Status};
pub use request::{Password, Place, Request};
pub use rows::{MatchRow, TableRow};
pub use standings::{FormEntry, LeagueRow, StandingsFilter, StandingsRow};
