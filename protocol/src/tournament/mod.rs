//! A Swiss tournament as everyone sees it, since version 3: who plays, who met whom, and the ranking.
//!
//! A server sends [`Update`]s, and [`Tournament::apply`] turns them into the same [`Tournament`] as
//! the server's own. The order of variants and fields is the wire format.

mod command;
mod ranking;
mod update;

pub use command::Command;
pub use ranking::Row;
use serde::{Deserialize, Serialize};
pub use update::{Brief, Update};

use crate::{
    ChatLine, Game, MatchId, Name, PerSeat, Rules, Seat, TableId, Time, Title, TournamentId,
};

/// The rounds of a tournament whose organiser chooses no number.
pub const USUAL_ROUNDS: u32 = 4;
/// The seconds between two rounds, if the organiser chooses none.
pub const USUAL_PAUSE: u32 = 10;

/// The rules of a tournament whose organiser chooses none.
pub fn usual_rules() -> Rules {
    Rules { clock: 20, grace: 45, ..Rules::default().for_game(Game::Casino { rolls: Some(15) }) }
}

/// All that is known of one tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tournament {
    /// What it is, and how far it has come.
    pub heading: Heading,
    /// Everyone who has entered, in that order. Nobody is ever taken out.
    pub entrants: Vec<Entrant>,
    /// The pairings of all rounds so far, round by round.
    pub pairings: Vec<Pairing>,
}

/// What a tournament is, and how far it has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// Its id.
    pub id: TournamentId,
    /// Its name.
    pub name: Title,
    /// Who created it.
    pub organiser: Name,
    /// When it was created.
    pub at: Time,
    /// The rules of every match.
    pub rules: Rules,
    /// How many rounds come before the final.
    pub rounds: u32,
    /// The seconds between two rounds.
    pub pause: u32,
    /// How far it has come.
    pub state: State,
    /// The latest round that has been paired: 0 before the first, and `rounds` + 1 for the final.
    pub round: u32,
    /// What the next round waits for; nothing while matches are played, or if none is to come.
    pub wait: Option<Wait>,
    /// Whether the organiser holds back the next round.
    pub paused: bool,
    /// How many have entered.
    pub players: u32,
    /// What the organiser has pinned.
    pub notice: Option<ChatLine>,
    /// Who has won it.
    pub champion: Option<Name>,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum State {
    /// It has not been started.
    Open,
    /// Its rounds are under way.
    Playing,
    /// Its last round is over.
    Final,
    /// It has a champion.
    Finished,
    /// It has ended without a champion.
    Cancelled,
}

impl State {
    /// Whether nothing more will happen.
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

/// What the next round, or the final, waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wait {
    /// The pause between rounds, of which this many milliseconds were left when this was sent.
    Pause(u32),
    /// Players: fewer than two are there, or one is still on the way back from a table.
    Players,
}

/// Someone who has entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Their name, which is claimed.
    pub name: Name,
    /// Why they are no longer paired, if they are not.
    pub out: Option<Out>,
}

/// Why an entrant is no longer paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Out {
    /// They have left, and may enter again.
    Left,
    /// The organiser has removed them.
    Removed,
}

/// A match of a round, or a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// The round, from 1.
    pub round: u32,
    /// The places in [`Tournament::entrants`] of the players, by seat. A bye has one.
    pub players: PerSeat<u16>,
    /// Where it is played. A bye has no table.
    pub table: Option<TableId>,
    /// The match, once both have come.
    pub match_id: Option<MatchId>,
    /// How it ended. A bye is won from the start.
    pub outcome: Option<Outcome>,
    /// The chips or, in the classic game, the wins at the end of the match; empty without one.
    pub score: PerSeat<u64>,
}

/// How a pairing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// This seat won, which is worth 2 points.
    Won(Seat),
    /// It was drawn, which is worth 1 to each.
    Drawn,
    /// Neither stayed, which is worth nothing.
    Abandoned,
}

impl Pairing {
    /// The winner's place in [`Tournament::entrants`].
    pub fn winner(&self) -> Option<u16> {
        match self.outcome? {
            Outcome::Won(seat) => self.players.get(seat.index()).copied(),
            Outcome::Drawn | Outcome::Abandoned => None,
        }
    }
}

impl Tournament {
    /// One that nobody has entered yet.
    pub fn new(heading: Heading) -> Self {
        Self { heading, entrants: Vec::new(), pairings: Vec::new() }
    }

    /// The place of `name` in [`Self::entrants`].
    pub fn find(&self, name: &Name) -> Option<u16> {
        let places = || (0..).zip(&self.entrants);
        // A name is nearly always spelled as it was entered, and keys are slow to make.
        let found = places().find(|(_, them)| them.name == *name).or_else(|| {
            let key = name.key();
            places().find(|(_, them)| them.name.key() == key)
        });
        found.map(|(at, _)| at)
    }

    /// The name at a place in [`Self::entrants`].
    pub fn name(&self, entrant: u16) -> Option<&Name> {
        self.entrants.get(usize::from(entrant)).map(|entrant| &entrant.name)
    }

    /// Whether `name` has entered, and has neither left nor been removed.
    pub fn has_player(&self, name: &Name) -> bool {
        let entrant = self.find(name).and_then(|at| self.entrants.get(usize::from(at)));
        entrant.is_some_and(|them| them.out.is_none())
    }

    /// The pairings of the latest round.
    pub fn latest_pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(|pairing| pairing.round == self.heading.round)
    }
}
