//! What a player must save to get a seat back, and to check the server against what was asked.

use craps_protocol::{
    Game, Joined, Match, MatchId, Name, Place, Seat, Secret, Token,
    casino::{SaltedBets, Seal},
};
use serde::{Deserialize, Serialize};

/// Saved as JSON, so its field names are part of the client's state format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub token: Token,
    /// The name that was asked for.
    pub name: Name,
    /// The place that was asked for.
    pub place: Place,
    /// What the server gave us; nothing until it has seated us.
    pub joined: Option<Joined>,
    /// The latest match.
    pub playing: Option<MatchId>,
    /// How many of its events we had when this was saved, as it is before every share.
    pub(super) seen: u64,
    /// Our secret for that match, and for no other.
    pub(super) secret: Option<Secret>,
    /// The secret we have committed to for the next match, of which no share has left.
    pub(super) fresh: Option<Secret>,
    /// The last wager we asked for.
    pub(super) wager: Option<SentWager>,
    /// Whether we have asked to resign or leave.
    pub(super) resigning: bool,
    /// The game that was asked for, if only one will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    /// The last bets we sealed. A seal is final, so they are never chosen a second time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) bets: Option<SealedBets>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Wager")]
pub(super) struct SentWager {
    pub seq: u64,
    pub amount: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SealedBets {
    /// The number of their roll.
    pub roll: u64,
    pub salted: SaltedBets,
}

impl Ticket {
    pub fn new(token: Token, name: Name, place: Place) -> Self {
        Self {
            token,
            name,
            place,
            joined: None,
            seen: 0,
            playing: None,
            secret: None,
            fresh: None,
            wager: None,
            resigning: false,
            game: None,
            bets: None,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.joined.as_ref()?.seat
    }

    /// The game of the seat's table, or else the one that was asked for.
    pub fn played(&self) -> Game {
        self.joined.as_ref().map(|joined| joined.rules.game).or(self.game).unwrap_or_default()
    }

    /// What opens our seal for `roll`, if we have made one.
    pub(super) fn salted(&self, roll: u64) -> Option<&SaltedBets> {
        self.bets.as_ref().filter(|bets| bets.roll == roll).map(|bets| &bets.salted)
    }

    pub(super) fn seal(&self, roll: u64) -> Option<Seal> {
        let SaltedBets { bets, salt } = self.salted(roll)?;
        Some(Seal::of(roll, self.seat()?, salt, bets))
    }

    /// Binds the fresh secret to the match that has named its commitment.
    pub(super) fn begin(&mut self, id: MatchId) {
        (self.playing, self.secret, self.wager) = (Some(id), self.fresh.take(), None);
        self.bets = None;
    }

    /// Whether `copy` is the history that this ticket was saved with, or more of it.
    pub(super) fn fits(&self, copy: Option<&Match>) -> bool {
        copy.map(Match::id) == self.playing && copy.is_none_or(|copy| copy.step().seq >= self.seen)
    }
}
