//! The chips that solo play at the casino game has left, to carry on with.

use std::fs::File;

use craps_protocol::{EarlyEnd, Game, Match, Rules, Seat, limits, record::Reader};

use super::History;

pub(crate) struct LastChips {
    /// A table with the same limits and house rules, which starts with those chips.
    pub rules: Rules,
    /// Whether solo play has been at the classic game since.
    pub has_moved_on: bool,
}

impl History {
    /// From the latest such match that had a roll of fair dice. Nothing if it ended bust.
    pub(crate) fn last_chips(&self) -> Option<LastChips> {
        let mut has_moved_on = false;
        let state = self.latest().find_map(|(copy, row)| {
            let counts = row.players.len() == 1 && row.fair;
            has_moved_on |= counts && !row.game.is_casino();
            let file = File::open(copy.path).ok().filter(|_| counts && row.game.is_casino())?;
            let state = Reader::new(file).map_while(Result::ok).last()?.after;
            (state.roll_number() > 0).then_some(state)
        })?;
        Some(LastChips { rules: carried_on(&state)?, has_moved_on })
    }
}

fn carried_on(state: &Match) -> Option<Rules> {
    // A match that was cut short counts as left, which forfeits the bets that cannot come down.
    let left = || state.result_of(EarlyEnd::Resign(Seat::ZERO));
    let end = state.result().cloned().unwrap_or_else(left);
    let (chips, house) = (limits::STAKE.min(*end.chips.first()?), state.rules().house());
    let mut rules = Rules::default().for_game(Game::casino(None, house, chips));
    rules.chips = chips;
    (chips >= house.min).then_some(rules)
}
