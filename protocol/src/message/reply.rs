//! What a server tells. The order of variants and fields is the wire format.

use serde::{Deserialize, Serialize};

use crate::{
    Awaited, ChatLine, Event, LeagueRow, ListedMatch, ListedTable, LobbyNews, MatchId, MatchRow,
    Name, PerSeat, Refusal, Rules, Seat, StandingsRow, Step, TableId, TableRow, TournamentId,
    limits::{NAMED_WATCHERS, PAGE_ROWS, TOURNAMENT_PAGE},
    tournament,
    value::encoding,
};

/// From the server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reply {
    /// Says that the server is still there.
    Ping,
    /// The client is admitted.
    Welcome,
    /// A request changed nothing.
    Refused(Refusal),
    /// The client is at a table. The events it has missed follow, and then a [`Reply::Status`].
    Joined(Joined),
    /// The next event.
    Event(Event),
    /// Who is there and what the table waits for. Sent on arrival and when that changes unusually.
    Status(Status),
    /// Someone spoke.
    Chat(Chat),
    /// The server cannot store events, so nothing moves and no clock runs.
    Paused,
    /// Play goes on after [`Reply::Paused`].
    Resumed,
    /// The table is gone. The connection ends.
    Closed(CloseReason),
    /// The server is stopping, and holds every seat until it is back. The connection ends.
    Stopping,
    /// A page of tables; one that is not full is the last.
    Tables(#[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<TableRow>),
    /// A page of matches; one that is not full is the last.
    Matches(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<MatchRow>,
    ),
    /// Every event of a fetched match has been sent.
    Fetched,
    /// Since version 2: a page of tables of both games; one that is not full is the last.
    TableList(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<ListedTable>,
    ),
    /// Since version 2: a page of matches of both games; one that is not full is the last.
    MatchList(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<ListedMatch>,
    ),
    /// Since version 2: the name is the client's, in the spelling that it was first claimed in.
    Claimed(Name),
    /// Since version 2: a change in the lobby.
    Lobby(LobbyNews),
    /// Since version 2: the server or its host has something to say.
    Notice(ChatLine),
    /// Since version 2: the names of the table's watchers, up to a limit, whenever they change.
    Watchers(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, NAMED_WATCHERS>")] Vec<Name>,
    ),
    /// Since version 2: a page of standings; one that is not full is the last.
    Standings(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<StandingsRow>,
    ),
    /// Since version 2: the public matches whose ids start as asked, or the first two of them.
    Found(#[serde(deserialize_with = "encoding::bounded::list::<_, _, 2>")] Vec<MatchId>),
    /// Since version 3: a change in a tournament, or a page of a whole one.
    Tournament(Box<tournament::Update>),
    /// Since version 3: the client's command to this tournament is carried out, and has been told.
    Obeyed(TournamentId),
    /// Since version 3: a page of tournaments, newest first; one that is not full is the last.
    TournamentList(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, TOURNAMENT_PAGE>")]
        Vec<tournament::Heading>,
    ),
    /// Since version 3: follows [`Reply::Joined`] at a tournament's table, which closes after one match.
    AtTournament(Box<tournament::Brief>),
    /// Since version 3: this watcher has been paired, and finds its seat by entering the lobby. The
    /// connection ends.
    CalledToSeat,
    /// Since version 3: a page of standings with titles; one that is not full is the last.
    League(
        #[serde(deserialize_with = "encoding::bounded::list::<_, _, PAGE_ROWS>")] Vec<LeagueRow>,
    ),
}

/// Where a client has arrived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined {
    /// The table.
    pub table: TableId,
    /// The client's seat; a watcher has none.
    pub seat: Option<Seat>,
    /// The client's name here, which has a number if it was taken.
    pub name: Name,
    /// The rules of the table's first match.
    pub rules: Rules,
}

/// How a table stands, beyond its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The table's next event, if it has had a match.
    pub step: Option<Step>,
    /// The seats that are taken.
    pub seats: PerSeat<SeatStatus>,
    /// How many are watching.
    pub watchers: u32,
    /// Milliseconds left on the turn's clock, if there is one.
    pub clock_ms: Option<u32>,
    /// Whether the clock is running.
    pub clock_runs: bool,
}

/// How one seat stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    /// Who sits there.
    pub name: Name,
    /// Whether they are connected.
    pub present: bool,
    /// What the server awaits from them.
    pub awaited: Option<Awaited>,
    /// Milliseconds of grace left, while it is running out.
    pub grace_ms: Option<u32>,
}

/// A line of chat, and who said it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    /// The speaker's seat; a watcher has none.
    pub seat: Option<Seat>,
    /// The speaker.
    pub name: Name,
    /// What they said.
    pub text: ChatLine,
}

/// Why a table closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CloseReason {
    /// A player left during a match, or before the first.
    Left,
    /// A player said no to another match.
    Declined,
    /// A player's grace time ran out.
    Timeout,
    /// The solo match, or the match of a tournament, is over.
    Finished,
    /// The server has no room to store another match.
    StoreFull,
    /// The table closed while this client was away, or never was, or the host has closed it.
    Gone,
}
