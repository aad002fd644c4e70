//! A player's results, gathered from their copies of matches.

use std::{fs::File, path::Path};

use craps_protocol::{
    Fact, GameKind, Match, Seat,
    record::{Reader, RecordError},
};
use serde::Serialize;

use super::{CasinoStats, DataDir, Totals, history::skipped};
use crate::failure::Failure;

/// Counts the classic matches you played with fair dice, each once, and the casino game apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Stats {
    pub matches: u64,
    pub matches_won: u64,
    pub matches_lost: u64,
    /// Matches without a winner: solo, abandoned or unfinished.
    pub matches_other: u64,
    pub games_won: u64,
    pub games_lost: u64,
    /// Won less lost.
    pub chips: i64,
    /// Your own rolls.
    pub totals: Totals,
    /// Matches with practice dice, which count nowhere else.
    pub practice: u64,
    pub casino: CasinoStats,
    #[serde(skip)]
    pub damaged: Vec<String>,
}

impl Stats {
    pub(crate) fn gather(data: &DataDir) -> Result<Self, Failure> {
        let history = data.history()?;
        let mut stats = Self { damaged: history.warnings().collect(), ..Self::default() };
        for copy in history.copies() {
            let Some(seat) = copy.seat else { continue };
            if let Err(why) = stats.add(&copy.path, seat) {
                stats.damaged.push(skipped(&copy.path, &why));
            }
        }
        Ok(stats)
    }

    /// Adds all of a match, or if its record is damaged, none of it.
    fn add(&mut self, path: &Path, seat: Seat) -> Result<(), RecordError> {
        let (mut totals, mut casino, mut last) = (self.totals, self.casino.clone(), None);
        for moment in Reader::new(File::open(path).map_err(RecordError::Unreadable)?) {
            let moment = match moment {
                Err(RecordError::CutOff(_)) => break,
                moment => moment?,
            };
            if !moment.after.rules().dice.is_fair() {
                match moment.after.kind() {
                    GameKind::Classic => self.practice += 1,
                    GameKind::Casino => self.casino.practice += 1,
                }
                return Ok(());
            }
            match &moment.event.fact {
                Fact::Rolled(roll) if roll.seat == seat => totals.add(roll.dice),
                Fact::Thrown(thrown) => casino.add_roll(thrown, moment.before.table(), seat),
                _ => {}
            }
            last = Some(moment.after);
        }
        let Some(state) = last else { return Ok(()) };
        (self.totals, self.casino) = (totals, casino);
        match state.kind() {
            GameKind::Classic => self.add_match(&state, seat),
            GameKind::Casino => self.casino.add_match(&state, seat),
        }
        Ok(())
    }

    fn add_match(&mut self, state: &Match, seat: Seat) {
        let start = state.start().chips.get(seat.index()).copied().unwrap_or(0);
        self.matches += 1;
        *match state.result().and_then(|result| result.winner) {
            Some(winner) if winner == seat => &mut self.matches_won,
            Some(_) => &mut self.matches_lost,
            None => &mut self.matches_other,
        } += 1;
        self.games_won += state.hand(seat).wins;
        self.games_lost += state.hand(seat).losses;
        let gain = state.worth(seat).wrapping_sub(start);
        self.chips = self.chips.saturating_add(gain.cast_signed());
    }
}
