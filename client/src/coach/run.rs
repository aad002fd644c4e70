//! How the dice have been running: the latest totals, and the hand of whoever has them.

use std::collections::VecDeque;

use craps_protocol::{Fact, Moment};

/// More than the widest screen shows.
const KEPT: usize = 40;

#[derive(Default)]
pub(crate) struct Run {
    /// Newest last.
    pub totals: VecDeque<(u8, Verdict)>,
    /// The rolls since the last seven-out.
    pub hand: u64,
    pub points_made: u64,
}

/// What a roll did to the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Nothing,
    PointSet,
    PointMade,
    SevenOut,
}

impl Run {
    pub(crate) fn follow(&mut self, moment: &Moment) {
        let Fact::Thrown(thrown) = &moment.event.fact else { return };
        let verdict = match (moment.before.point(), thrown.point, thrown.dice.total()) {
            (None, Some(_), _) => Verdict::PointSet,
            (Some(_), None, 7) => Verdict::SevenOut,
            (Some(_), None, _) => Verdict::PointMade,
            _ => Verdict::Nothing,
        };
        (self.hand, self.points_made) = match verdict {
            Verdict::SevenOut => (0, 0),
            _ => (self.hand + 1, self.points_made + u64::from(verdict == Verdict::PointMade)),
        };
        if self.totals.len() == KEPT {
            self.totals.pop_front();
        }
        self.totals.push_back((thrown.dice.total(), verdict));
    }
}
