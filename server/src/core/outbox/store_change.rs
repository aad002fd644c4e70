//! What the tables ask the store to keep, and what they get back after a restart.

use std::{collections::BTreeSet, net::IpAddr, sync::Arc};

use craps_protocol::{
    Event, Match, MatchId, MatchStarted, Name, PerSeat, Rules, Secret, TableId, Time, TokenHash,
    TournamentId, tournament::Update,
};
use serde::{Deserialize, Serialize};

use crate::core::Account;

/// One write to the store.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every change is an event")]
#[doc(hidden)]
pub enum Change {
    /// A table has opened, seated someone or started a match.
    Table(Box<SavedTable>),
    /// The next event of the match that began with `start`.
    Event { table: TableId, start: Arc<MatchStarted>, event: Event },
    /// Match `of` is followed at its table by match `is`.
    Rematch { of: MatchId, is: MatchId },
    /// A table is gone. Its matches stay.
    Closed(TableId),
    /// A match that has ended counts in no standings. Its record stays.
    Void(MatchId),
    /// Neither the matches nor the titles of this player so far count in any standings.
    VoidPlayer(Name),
    /// A name has an owner.
    Claimed(SavedClaim),
    /// The relay has opened this public port.
    RelayPort(u16),
    /// A name has no owner.
    Released(Name),
    /// A name is banned or muted, in place of whatever held for it before.
    Banned(SavedBan),
    /// A name is neither banned nor muted.
    Pardoned(Name),
    /// A tournament is new or has changed.
    Tournament(Box<Update>),
}

/// What an open table needs, beyond the events of its match, to outlive a crash.
///
/// The store keeps this as JSON, so its field names are part of the store's format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct SavedTable {
    pub id: TableId,
    /// The rules of its first match.
    pub rules: Rules,
    pub seats: PerSeat<SavedSeat>,
    /// Its latest match.
    pub latest: Option<MatchId>,
    /// The house's secret for that match, if the dice are fair.
    pub secret: Option<Secret>,
    /// When that match started. Versions 1 and 2 of the store do not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<Time>,
    /// The tournament whose pairing is played here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct SavedSeat {
    pub name: Name,
    pub token: TokenHash,
}

/// An open table as the store had it, with the events of its latest match folded.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Recovered {
    pub table: SavedTable,
    pub state: Option<Match>,
}

/// A claimed name, in the spelling that it was claimed in.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct SavedClaim {
    pub name: Name,
    pub token: TokenHash,
}

/// A name that the host has banned, with the addresses that it came from.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct SavedBan {
    pub name: Name,
    /// Whether it is only muted.
    pub only_chat: bool,
    pub addresses: BTreeSet<IpAddr>,
    /// The keys and addresses that it had as a gateway's guest.
    pub guests: BTreeSet<Account>,
}

impl SavedBan {
    pub(crate) fn accounts(&self) -> impl Iterator<Item = Account> {
        let addresses = self.addresses.iter().map(|&address| Account::Origin(address.into()));
        self.guests.iter().copied().chain(addresses)
    }
}
