//! What a server's host can ask of it, and what comes back.

use std::{collections::BTreeSet, net::IpAddr};

use craps_protocol::{ChatLine, Doing, GuestOrigin, Name, Refusal, TableId, TournamentId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum AdminAction {
    Who,
    Say(ChatLine),
    /// A private table's [label](TableId::label) is enough.
    Close(TableId),
    Cancel(TournamentId),
    Mute(Name),
    Kick(Name),
    Ban(Name),
    /// Also bans the address of the gateway that they came through.
    BanWithGateway(Name),
    Pardon(Name),
    Release(Name),
    /// Each match's id, or the start of it.
    Void(Vec<String>),
    VoidPlayer(Name),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum AdminAnswer {
    Who(Census),
    /// What has been done, in sentences.
    Done(String),
}

pub(crate) type AdminResult = Result<AdminAnswer, Refusal>;

/// Everyone and every table. Tables go by their labels, since a private one's id is its invite.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Census {
    pub people: Vec<CensusPerson>,
    pub tables: Vec<CensusTable>,
    pub muted: Vec<Name>,
    pub banned: Vec<CensusBan>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CensusPerson {
    pub name: Name,
    pub claimed: bool,
    pub doing: Doing,
    pub table: Option<String>,
    pub address: Option<IpAddr>,
    /// What the gateway at `address` says of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guest: Option<GuestOrigin>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CensusTable {
    pub table: String,
    pub private: bool,
    pub game: String,
    pub players: Vec<Name>,
    pub watchers: u32,
    pub clock: u32,
    pub grace: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CensusBan {
    pub name: Name,
    pub addresses: BTreeSet<IpAddr>,
    /// What it covers at gateways, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guests: Vec<String>,
}
