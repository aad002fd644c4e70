//! A tournament's table: its seats are kept for names, and it decides one pairing.

use craps_protocol::{
    CloseReason, Code, EarlyEnd, EndReason, GameKind, Name, PerSeat, Refusal, Seat, TokenHash,
    tournament::Outcome,
};

use super::{Context, Table, TableNews};
use crate::core::{Result, SavedSeat};

impl Table {
    pub(super) fn is_of_tournament(&self) -> bool {
        self.tournament.is_some()
    }

    /// Whether the player called `name` is connected.
    pub(crate) fn is_attended_by(&self, name: &Name) -> bool {
        self.seat_called(name).is_some_and(|seat| self.players[seat.index()].peer.is_some())
    }

    /// Whether the seat of `name` is its present token's alone. Only the client that began a match
    /// has the secret that its rolls need.
    pub(crate) fn is_taken_by(&self, name: &Name) -> bool {
        self.is_attended_by(name) || self.state.is_some()
    }

    /// Gives the seat that is kept for a name to the token of its owner. Returns the token that it
    /// had, or nothing if no seat is kept for that name.
    pub(crate) fn hand_over_seat(
        &mut self,
        SavedSeat { name, token }: &SavedSeat,
        cx: &mut Context,
    ) -> Result<Option<TokenHash>> {
        let Some(seat) = self.seat_called(name).filter(|_| self.is_of_tournament()) else {
            return Ok(None);
        };
        if self.is_taken_by(name) {
            let why = "Another client of yours has taken your seat in this match. Go on there.";
            return Err(Refusal::new(Code::TableFull, why));
        }
        let old = std::mem::replace(&mut self.players[seat.index()].saved.token, *token);
        self.save(cx);
        Ok(Some(old))
    }

    /// The player called `name` loses, whether or not the match has started. It is recorded as a
    /// timeout, because a client takes a resignation that it has not sent for a forgery.
    pub(crate) fn forfeit(&mut self, name: &Name, cx: &mut Context) {
        if let Some(seat) = self.seat_called(name) {
            let why = format!("{name} is out of the tournament, and forfeits this match.");
            self.audience().for_each(|peer| cx.outbox.notify(peer, cx.peers, &why));
            self.end_and_close(EarlyEnd::Timeout(seat), CloseReason::Left, cx);
        }
    }

    /// Says how the pairing has ended. Without a match, it is `end` that decides.
    pub(super) fn report_pairing(&self, end: EarlyEnd, cx: &mut Context) {
        let (outcome, score) = match (self.state.as_ref().and_then(|state| state.result()), end) {
            (Some(result), _) => (
                match (result.winner, result.reason) {
                    (Some(seat), _) => Outcome::Won(seat),
                    (None, EndReason::Abandoned) => Outcome::Abandoned,
                    (None, _) => Outcome::Drawn,
                },
                match self.rules.game.kind() {
                    GameKind::Classic => result.wins.clone(),
                    GameKind::Casino => result.chips.clone(),
                },
            ),
            (None, EarlyEnd::Resign(seat) | EarlyEnd::Timeout(seat)) => {
                (Outcome::Won(seat.other()), PerSeat::new())
            }
            (None, _) => (Outcome::Abandoned, PerSeat::new()),
        };
        cx.news.push(TableNews::PairingEnded { table: self.id, outcome, score });
    }

    fn seat_called(&self, name: &Name) -> Option<Seat> {
        let key = name.key();
        self.seated().find(|(_, player)| player.saved.name.key() == key).map(|(seat, _)| seat)
    }
}
