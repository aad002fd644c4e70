//! What a client asks. The order of variants and fields is the wire format.

use serde::{Deserialize, Serialize};

use crate::{
    ChatLine, Commitment, Game, GuestOrigin, Invalid, MatchId, Name, Reveal, RuleChoices, Rules,
    StandingsFilter, Step, TableId, Time, Token, TournamentId,
    casino::{SaltedBets, Seal},
    limits, tournament, trimmed,
};

/// From a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Says that the client is still there.
    Ping,
    /// The first request. Answered by [`Reply::Welcome`](crate::Reply::Welcome).
    Hello {
        /// The server's password, if the client has one.
        password: Option<Password>,
    },
    /// Asks for a seat. If the token has one already, takes that back.
    Sit {
        /// What the seat will belong to.
        token: Token,
        /// The name to play under.
        name: Name,
        /// Where to sit.
        place: Place,
    },
    /// Takes a seat back, and never a new one.
    Resume {
        /// What the seat belongs to.
        token: Token,
        /// Where the seat is, so that the events of a table that has closed can still be sent.
        table: TableId,
        /// How far the client's own copy goes.
        seen: Option<Step>,
    },
    /// Asks to watch a table.
    Watch {
        /// The table.
        table: TableId,
        /// The name to chat under.
        name: Name,
        /// How far the watcher has seen, if it is coming back.
        seen: Option<Step>,
    },
    /// Agrees to the table's first match, or says yes to "Play again?".
    Ready {
        /// The match that has ended, if any.
        after: Option<MatchId>,
        /// With fair dice, the commitment for roll 0 from a fresh secret.
        commitment: Option<Commitment>,
    },
    /// Stakes chips.
    Wager {
        /// The step this answers.
        step: Step,
        /// How many chips.
        amount: u64,
    },
    /// Rolls.
    Roll {
        /// The step this answers.
        step: Step,
        /// With fair dice, the roller's share.
        reveal: Option<Reveal>,
    },
    /// Gives the share for the opening roll, or for the other player's roll.
    Share {
        /// The step this answers.
        step: Step,
        /// The share.
        reveal: Reveal,
    },
    /// Gives up this match, and stays at the table.
    Resign(MatchId),
    /// Resigns any match in progress and closes the table.
    Leave,
    /// Says something to the table.
    Say(ChatLine),
    /// Asks for a page of public classic tables, in the order of their ids.
    Tables {
        /// The last id of the page before.
        after: Option<TableId>,
    },
    /// Asks for a page of public classic matches, newest first.
    Matches {
        /// Only this player's.
        player: Option<Name>,
        /// The last match of the page before.
        before: Option<MatchId>,
    },
    /// Asks for the events of a match so far, which end with
    /// [`Reply::Fetched`](crate::Reply::Fetched).
    Fetch(MatchId),
    /// Since version 2: the [`Request::Hello`] of a client that holds a seat. It gets into a full
    /// server, and does not wait for the wrong passwords of others at its address.
    Return {
        /// The server's password, if the client has one.
        password: Option<Password>,
        /// What the seat belongs to. This request does not take the seat back.
        token: Token,
    },
    /// Since version 2: a [`Request::Sit`] for one game only.
    SitFor {
        /// What the seat will belong to.
        token: Token,
        /// The name to play under.
        name: Name,
        /// Where to sit.
        place: Place,
        /// The game. Its number of rolls counts only at a new table.
        game: Game,
    },
    /// Since version 2: makes a seat's bets for the next casino roll final, without showing them.
    Seal {
        /// The step this answers.
        step: Step,
        /// The seal.
        seal: Seal,
    },
    /// Since version 2: shows the sealed bets, and gives the share for their roll.
    Unseal {
        /// The step this answers, which follows the event that has every seal.
        step: Step,
        /// The bets and their salt.
        salted: SaltedBets,
        /// With fair dice, the share.
        reveal: Option<Reveal>,
    },
    /// Since version 2: a [`Request::Tables`] that covers both games.
    ListTables {
        /// The last id of the page before.
        after: Option<TableId>,
    },
    /// Since version 2: a [`Request::Matches`] that covers both games.
    ListMatches {
        /// Only this player's.
        player: Option<Name>,
        /// Only those that this player was in as well.
        versus: Option<Name>,
        /// The last match of the page before.
        before: Option<MatchId>,
    },
    /// Since version 2: shows the client's claims, before it gives a name. It has no answer.
    Prove(
        #[serde(
            deserialize_with = "crate::value::encoding::bounded::list::<_, _, { limits::PROOFS }>"
        )]
        Vec<Token>,
    ),
    /// Since version 2: claims a name. Answered by [`Reply::Claimed`](crate::Reply::Claimed).
    Claim {
        /// The name.
        name: Name,
        /// The [token](crate::ClaimCode::token) of the claim's code.
        token: Token,
        /// Whether to claim the name if nobody has. Otherwise this only checks an earlier claim.
        if_free: bool,
    },
    /// Since version 2: enters the lobby, where [`Request::Say`] then speaks.
    EnterLobby {
        /// What a seat from a challenge will belong to. It also replaces an earlier connection.
        token: Token,
        /// The name to go by.
        name: Name,
    },
    /// Since version 2: offers someone in the lobby a match.
    Challenge {
        /// Whom.
        to: Name,
        /// The game.
        game: Game,
        /// The rules that differ from the server's.
        rules: RuleChoices,
    },
    /// Since version 2: answers a challenge.
    AnswerChallenge {
        /// Whose; it may be left out if there is only one.
        from: Option<Name>,
        /// Whether to play.
        accept: bool,
    },
    /// Since version 2: asks for the lobby's changes that are still being gathered. They end with
    /// [`LobbyNews::UpToDate`](crate::LobbyNews::UpToDate).
    RefreshLobby,
    /// Since version 2: asks for a page of [`Reply::Standings`](crate::Reply::Standings).
    Standings {
        /// Which.
        filter: StandingsFilter,
        /// How many rows the pages before it had.
        skip: u32,
    },
    /// Since version 2: asks which public matches have an id that starts with this. Answered by
    /// [`Reply::Found`](crate::Reply::Found).
    FindMatch(String),
    /// Since version 3: says which ssh guest this connection is for, before it gives a name. It has
    /// no answer.
    Guest(GuestOrigin),
    /// Since version 3: answers a challenge, but only if it still has the rules that were seen.
    AnswerOffer {
        /// Whose.
        from: Name,
        /// The rules that it was made with.
        rules: Rules,
        /// Whether to play.
        accept: bool,
    },
    /// Since version 3: withdraws the client's own challenge.
    CancelChallenge,
    /// Since version 3: adds to the people with whom [`Place::Any`] never pairs this connection,
    /// whichever of the two comes first. It has no answer.
    Avoid(
        #[serde(
            deserialize_with = "crate::value::encoding::bounded::list::<_, _, { limits::AVOID_LIST }>"
        )]
        Vec<Name>,
    ),
    /// Since version 3: gives a tournament a command, from the lobby.
    Tournament(tournament::Command),
    /// Since version 3: asks for a [`Reply::TournamentList`](crate::Reply::TournamentList).
    ListTournaments {
        /// The last tournament of the page before.
        before: Option<TournamentId>,
    },
    /// Since version 3: asks for a whole tournament, in pages of
    /// [`Reply::Tournament`](crate::Reply::Tournament).
    FetchTournament(TournamentId),
    /// Since version 3: says that this connection is a shared screen, before it gives a name. It is
    /// then not listed among the people, and cannot speak, sit or be challenged. It has no answer.
    SharedScreen,
    /// Since version 3: a [`Request::Standings`] that is answered by [`Reply::League`](crate::Reply::League).
    League {
        /// Which.
        filter: StandingsFilter,
        /// Only matches that started before this time.
        until: Option<Time>,
        /// How many rows the pages before it had.
        skip: u32,
    },
}

/// A server's password, which no diagnostic prints.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password(pub String);

impl Password {
    /// Reads a password that a person gave. A variable filled from a file often ends in a line
    /// end, which is no part of it.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        match trimmed(text) {
            text if text.len() <= limits::PASSWORD => Ok(Self(text.to_owned())),
            _ => Err(Invalid::new(format!("a password can be {} bytes at most", limits::PASSWORD))),
        }
    }
}

crate::value::secret_debug!(Password);

/// Where a player wants to sit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// With whoever has waited longest, or else at a new table.
    Any,
    /// At this table.
    Table(TableId),
    /// At a new table.
    New {
        /// The rules that differ from the server's.
        rules: RuleChoices,
        /// Whether it stays out of every list.
        private: bool,
    },
}
