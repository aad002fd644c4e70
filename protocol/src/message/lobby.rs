//! What a server tells the people in its lobby, since version 2.

use serde::{Deserialize, Serialize};

use crate::{
    Game, ListedMatch, ListedTable, Name, Rules, TableId, limits::PAGE_ROWS,
    value::encoding::bounded::list,
};

/// Someone in the lobby, or at a public table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Tells them from others of the same name. It lasts as long as their connection.
    pub id: u64,
    /// Their name.
    pub name: Name,
    /// Whether they have shown that the name is theirs.
    pub claimed: bool,
    /// Where they are.
    pub doing: Doing,
}

/// Where a person is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Doing {
    /// In the lobby.
    Idle,
    /// In a seat.
    Playing,
    /// Watching a table.
    Watching,
}

/// A change in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LobbyNews {
    /// The client is in the lobby. Every person and table follows, then the recent chat, and then
    /// [`LobbyNews::UpToDate`].
    Entered {
        /// The client, whose name has a number if it was taken.
        you: Person,
        /// The rules of a table whose owner chooses none.
        defaults: Rules,
    },
    /// These people have come or changed.
    People(#[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")] Vec<Person>),
    /// The people with these ids have gone.
    PeopleGone(#[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")] Vec<u64>),
    /// These tables have opened or changed.
    Tables(#[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")] Vec<ListedTable>),
    /// These tables have closed.
    TablesGone(#[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")] Vec<TableId>),
    /// The client has heard how the lobby stood when it entered, or when it sent
    /// [`Request::RefreshLobby`](crate::Request::RefreshLobby).
    UpToDate,
    /// A challenge has been made. Both people are told.
    Challenged(Challenge),
    /// A challenge will not become a table. Both people are told.
    ChallengeOver {
        /// Who made it.
        from: Name,
        /// Whom it was made to.
        to: Name,
        /// Why.
        end: ChallengeEnd,
    },
    /// The client has left the lobby for a seat at this table, which is kept for the token that it
    /// entered with. [`Request::Sit`](crate::Request::Sit) takes that seat.
    Seated(TableId),
    /// Since version 3: these public matches for two have ended.
    Results(#[serde(deserialize_with = "list::<_, _, PAGE_ROWS>")] Vec<ListedMatch>),
    /// Since version 3: the game that the host would have a form offer first. It follows `Entered`.
    Suggested(Game),
}

/// An offer of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// Who makes it.
    pub from: Name,
    /// Whom it is made to.
    pub to: Name,
    /// The rules of the table.
    pub rules: Rules,
}

/// Why a challenge came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChallengeEnd {
    /// It was declined.
    Declined,
    /// It was not answered in time.
    Lapsed,
    /// Whoever made it has cancelled it, has left the lobby, or has made another.
    Withdrawn,
    /// The person who was challenged has left the lobby.
    Absent,
}
