//! Plays a strategy in one seat, for one match.

use std::sync::Arc;

use craps_protocol::{
    Dice,
    casino::{BetKind, Betting, Fate, Layout, Spot, TableState},
};

use super::{Order, Strategy, When};
use crate::bets::{BetEditor, Call};

#[derive(Clone)]
pub(crate) struct StrategyPlayer {
    strategy: Arc<Strategy>,
    editor: BetEditor,
    starting_chips: u64,
    /// This shooter's wins of place and buy bets, and whether the last roll was one.
    hits: u64,
    has_just_hit: bool,
    shooter_is_new: bool,
    has_stopped: bool,
}

impl StrategyPlayer {
    pub(crate) fn new(strategy: Arc<Strategy>, starting_chips: u64) -> Self {
        Self {
            strategy,
            editor: BetEditor::default(),
            starting_chips,
            hits: 0,
            has_just_hit: false,
            shooter_is_new: true,
            has_stopped: false,
        }
    }

    /// Takes in a roll of `dice` at `table`, on the `bets` that the seat really made.
    pub(crate) fn rolled(&mut self, bets: &Layout, table: TableState, dice: Dice, next: &Betting) {
        self.has_just_hit = bets.bets().any(|(spot, amount)| {
            matches!(spot, Spot::Place(_) | Spot::Buy(_))
                && matches!(table.fate(spot, amount, dice), Fate::Wins(_))
        });
        self.shooter_is_new = table.point.is_some() && dice.total() == 7;
        self.hits = if self.shooter_is_new { 0 } else { self.hits + u64::from(self.has_just_hit) };
        let is_past = |stop: Option<u64>, by: u64| stop.is_some_and(|stop| by >= stop);
        let (start, worth) = (self.starting_chips, next.worth());
        self.has_stopped |= is_past(self.strategy.stop_ahead, worth.saturating_sub(start))
            || is_past(self.strategy.stop_behind, start.saturating_sub(worth));
        self.editor.rolled(bets, table, dice, next);
    }

    /// The whole layout for the next roll. Ask once for each roll.
    pub(crate) fn bets(&mut self, betting: &Betting) -> &Layout {
        if self.has_stopped {
            self.editor.make_to_fit(&Call::Clear, None, betting);
        } else if !betting.closed {
            for order in &self.strategy.orders {
                if self.is_due(order, betting) {
                    let except = betting.point.filter(|_| order.except_point);
                    self.editor.make_to_fit(&order.call, except, betting);
                }
            }
        }
        self.editor.bets()
    }

    fn is_due(&self, order: &Order, betting: &Betting) -> bool {
        let is_now = match order.when {
            When::Always => true,
            When::ComeOut => betting.point.is_none(),
            When::Point => betting.point.is_some(),
            When::Shooter => self.shooter_is_new,
            When::Hit(nth) => self.has_just_hit && nth.is_none_or(|nth| nth == self.hits),
        };
        let has_moved = |&(spot, _): &(Spot, u64)| match (spot.kind(), &order.call) {
            (BetKind::Moved(side, _), Call::Set(come, _)) => side.come() == *come,
            _ => false,
        };
        is_now
            && order
                .up_to
                .is_none_or(|most| self.editor.bets().bets().filter(has_moved).count() < most)
    }
}
