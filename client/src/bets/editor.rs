//! One seat's bets while they can still change, with undo.

use craps_protocol::{
    Dice, Fact, Moment, Point, Seat,
    casino::{Betting, Layout, Spot, TableState},
};

use super::{
    call::Call,
    draft::{Draft, LastRoll},
    reason,
};
use crate::failure::Failure;

/// A bot may change its bets without end. Beyond this many, the oldest changes are undone as one.
const UNDO_STEPS: usize = 500;

#[derive(Clone, Default)]
pub(crate) struct BetEditor {
    draft: Draft,
    /// The draft before each change since the last roll.
    earlier: Vec<Draft>,
    last_roll: LastRoll,
}

#[derive(Debug)]
pub(crate) struct Made {
    /// The spot that the calls were last about.
    pub spot: Option<Spot>,
    pub changed: bool,
    /// That a bet was raised or is paid short, or why nothing changed.
    pub note: Option<String>,
}

impl BetEditor {
    /// Takes every event of the match.
    pub(crate) fn follow(&mut self, moment: &Moment, seat: Seat) {
        match &moment.event.fact {
            Fact::Sealed(_) => {}
            Fact::Thrown(thrown) => {
                let Some(bets) = thrown.bets.get(seat.index()) else { return };
                self.rolled(bets, moment.before.table(), thrown.dice, &moment.after.betting(seat));
            }
            _ => *self = Self::default(),
        }
    }

    /// Starts afresh after `dice` were thrown on `bets`, at `table`.
    pub(crate) fn rolled(&mut self, bets: &Layout, table: TableState, dice: Dice, next: &Betting) {
        self.last_roll.bets.clone_from(bets);
        self.last_roll.thrown = Some((table, dice));
        match next.closed {
            true => self.draft.bets = next.unchanged(),
            // The same, without asking for memory on every roll.
            false => self.draft.bets.clone_from(&next.standing),
        }
        self.earlier.clear();
    }

    /// Takes bets that are sealed already, as they may be after a restart.
    pub(crate) fn restore(&mut self, bets: &Layout) {
        self.draft.bets.clone_from(bets);
        self.earlier.clear();
    }

    pub(crate) fn bets(&self) -> &Layout {
        &self.draft.bets
    }

    /// The seat's bets on the last roll.
    pub(crate) fn last_roll(&self) -> &Layout {
        &self.last_roll.bets
    }

    /// Makes a strategy's call: what is not allowed now is skipped, and what is too large is cut.
    /// Nothing is bet on the number `except`.
    pub(crate) fn make_to_fit(&mut self, call: &Call, except: Option<Point>, betting: &Betting) {
        self.draft.make_to_fit(call, except, betting, &self.last_roll);
    }

    /// Makes all of `calls` or none, as one step of undo.
    pub(crate) fn make(&mut self, calls: &[Call], betting: &Betting) -> Result<Made, Failure> {
        // `start` is what undoing these calls will bring back, and `kept` the steps before that.
        let (mut start, mut kept) = (&self.draft, &self.earlier[..]);
        let (mut draft, mut spot) = (start.clone(), None);
        for call in calls {
            if *call == Call::Undo {
                if let Some(step) = kept.split_last().filter(|_| draft == *start) {
                    (start, kept) = step;
                }
                draft.clone_from(start);
            }
            let made = draft.make(call, betting, &self.last_roll);
            spot = made.map_err(|reason| reason.explain(betting, &draft.bets))?.or(spot);
        }
        let changed = draft != self.draft;
        let note = match calls {
            _ if changed => reason::raised(calls, betting)
                .or_else(|| reason::paid_short(betting, &start.bets, &draft.bets))
                .or_else(|| reason::dear_commission(&start.bets, &draft.bets)),
            [call] => Some(reason::unchanged(call, spot, &draft.bets)),
            _ => Some("That leaves your bets as they were.".to_owned()),
        };
        if changed {
            let (step, kept) = ((draft != *start).then(|| start.clone()), kept.len());
            self.earlier.truncate(kept);
            self.earlier.extend(step);
            if self.earlier.len() > UNDO_STEPS {
                self.earlier.remove(1);
            }
            self.draft = draft;
        }
        Ok(Made { spot, changed, note })
    }
}
