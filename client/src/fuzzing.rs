//! What the fuzz targets run. Each returns the layouts that a text leads to, for them to check.

use std::sync::Arc;

use craps_protocol::{
    Dice,
    casino::{Bets, Betting, House, Layout, TableState},
};

use crate::{
    bets::{self, BetEditor},
    strategy::{Strategy, StrategyPlayer},
};

const CHIPS: u64 = 500;

/// Plays the strategy in `file` on every roll of the dice. Nothing if it is refused.
pub fn play_strategy_file(file: &[u8]) -> Vec<(Betting, Layout)> {
    let Ok(strategy) = Strategy::decode("file", file) else { return Vec::new() };
    let (mut player, mut betting) = (StrategyPlayer::new(Arc::new(strategy), CHIPS), start());
    let roll = |dice| {
        let bets = player.bets(&betting).clone();
        let next = after(&betting, &bets, dice);
        player.rolled(&bets, betting.table(), dice, &next);
        (std::mem::replace(&mut betting, next), bets)
    };
    Dice::all().map(roll).collect()
}

/// Makes the calls of each line of `text`, with a roll after each.
pub fn make_calls(text: &str) -> Vec<(Betting, Layout)> {
    let (mut editor, mut betting) = (BetEditor::default(), start());
    let roll = |(line, dice)| {
        if let Some(Ok(calls)) = bets::parse(line) {
            let _ = editor.make(&calls, &betting);
        }
        let bets = editor.bets().clone();
        let next = after(&betting, &bets, dice);
        editor.rolled(&bets, betting.table(), dice, &next);
        (std::mem::replace(&mut betting, next), bets)
    };
    text.lines().zip(Dice::all()).map(roll).collect()
}

fn start() -> Betting {
    let house = House { bets: Bets::All, ..House::basic(CHIPS) };
    Betting::new(TableState::new(house), Layout::default(), CHIPS)
}

/// The seat once `dice` have settled its `bets`.
pub(crate) fn after(betting: &Betting, bets: &Layout, dice: Dice) -> Betting {
    let settled = betting.table().settle(bets, dice);
    let chips = betting.worth() - bets.total() + settled.to_hand;
    Betting::new(betting.table().after(dice), settled.standing, chips)
}
