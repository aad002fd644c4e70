//! Plays a strategy at a table, from the events of its matches.

use std::sync::Arc;

use craps_protocol::{Fact, Moment, Seat, casino::Layout};

use super::{Strategy, StrategyPlayer};

/// What a strategy would bet in each seat. It knows only the events, so it is the same after a
/// match is resumed as it was before.
#[derive(Clone)]
pub(crate) struct Follower {
    strategy: Arc<Strategy>,
    /// Each seat's player and its next bets. The classic game has none.
    seats: Vec<(StrategyPlayer, Layout)>,
}

impl Follower {
    pub(crate) fn new(strategy: &Arc<Strategy>) -> Self {
        Self { strategy: Arc::clone(strategy), seats: Vec::new() }
    }

    /// Takes every event, from the first of a match.
    pub(crate) fn follow(&mut self, Moment { event, before, after, .. }: &Moment) {
        match &event.fact {
            Fact::MatchStarted(_) => {
                let sit = |seat| {
                    let mut player = StrategyPlayer::new(self.strategy.clone(), after.worth(seat));
                    let bets = player.bets(&after.betting(seat)).clone();
                    (player, bets)
                };
                self.seats = after.seats().filter(|_| after.is_casino()).map(sit).collect();
            }
            Fact::Thrown(thrown) => {
                let seats = after.seats().zip(&mut self.seats).zip(thrown.bets.iter());
                for ((seat, (player, next)), made) in seats {
                    let betting = after.betting(seat);
                    player.rolled(made, before.table(), thrown.dice, &betting);
                    next.clone_from(player.bets(&betting));
                }
            }
            _ => {}
        }
    }

    /// The whole layout of `seat` for the next roll.
    pub(crate) fn bets(&self, seat: Seat) -> Option<&Layout> {
        self.seats.get(seat.index()).map(|(_, bets)| bets)
    }
}
