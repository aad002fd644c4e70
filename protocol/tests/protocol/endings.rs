//! How a match ends, and where the stakes on the table go.

use craps_protocol::{EarlyEnd, EndReason, Fact, PerParty, Phase, Seat};

use crate::table::{Table, listed};

/// `first_stake` and 20 ride on points of 4 and 6, and seat 0 is about to throw `next`.
fn both_on_a_point(first_stake: u64, to: u32, next: &str) -> Table {
    let mut rules = listed(&format!("2 2, 3 3, {next}"));
    rules.to = to;
    let mut table = Table::for_two(rules);
    table.wager(first_stake).roll().wager(20).roll();
    table
}

#[test]
fn the_first_to_three_wins_takes_the_match() {
    let mut table = Table::for_two(listed("4 3"));
    for _ in 0..5 {
        table.wager(10).roll();
    }
    assert_eq!(table.ending(), (EndReason::Wins, Some(Seat::ZERO), vec![130, 120]));
}

#[test]
fn a_lost_game_scores_for_nobody() {
    let mut table = both_on_a_point(10, 1, "4 3");
    table.roll();
    assert_eq!(Seat::BOTH.map(|seat| table.state.hand(seat).wins), [0, 0]);
    assert_eq!(table.state.phase(), Phase::Roll(Seat::ONE));
}

#[test]
fn the_losers_undecided_game_is_no_loss_and_its_stake_goes_back() {
    let mut table = both_on_a_point(10, 1, "2 2");
    assert_eq!(table.roll().ending(), (EndReason::Wins, Some(Seat::ZERO), vec![110, 100]));
    let result = table.state.result().unwrap();
    assert_eq!((&result.wins[..], &result.losses[..]), (&[1, 0][..], &[0, 0][..]));
}

#[test]
fn a_player_is_bust_only_once_the_last_chip_is_lost() {
    let mut table = both_on_a_point(100, 3, "4 3");
    assert_eq!(table.state.phase(), Phase::Roll(Seat::ZERO));
    assert_eq!(table.roll().ending(), (EndReason::Bust, Some(Seat::ONE), vec![0, 100]));
}

#[test]
fn only_whoever_resigns_or_times_out_forfeits_a_stake() {
    for (stop, ending) in [
        (EarlyEnd::Resign(Seat::ZERO), (EndReason::Resigned, Some(Seat::ONE), vec![90, 100])),
        (EarlyEnd::Resign(Seat::ONE), (EndReason::Resigned, Some(Seat::ZERO), vec![100, 80])),
        (EarlyEnd::Timeout(Seat::ZERO), (EndReason::Timeout, Some(Seat::ONE), vec![90, 100])),
        (EarlyEnd::Timeout(Seat::ONE), (EndReason::Timeout, Some(Seat::ZERO), vec![100, 80])),
        (EarlyEnd::Abandon, (EndReason::Abandoned, None, vec![100, 100])),
    ] {
        let mut table = both_on_a_point(10, 3, "6 6");
        assert_eq!(table.stop(stop).ending(), ending);
        assert_eq!(table.state.result().unwrap().losses[..], [0, 0], "{stop:?}");
    }
}

#[test]
fn a_match_that_the_dice_have_decided_cannot_be_stopped() {
    let mut table = both_on_a_point(10, 1, "2 2");
    let winning = table.state.roll(Seat::ZERO, PerParty::new(), PerParty::new()).unwrap();
    table.offer(Fact::Rolled(winning)).unwrap();
    for stop in [EarlyEnd::Resign(Seat::ZERO), EarlyEnd::Timeout(Seat::ZERO), EarlyEnd::Abandon] {
        assert!(table.offer(Fact::MatchEnded(table.state.result_of(stop))).is_err(), "{stop:?}");
    }
}

#[test]
fn a_solo_match_goes_on_past_three_wins_to_its_number_of_games() {
    let mut rules = listed("4 3, 4 3, 4 3, 1 1");
    rules.games = Some(5);
    let mut table = Table::solo(rules);
    for _ in 0..5 {
        table.wager(10).roll();
    }
    assert_eq!(table.ending(), (EndReason::Games, None, vec![130]));
}

#[test]
fn a_solo_player_who_loses_everything_in_the_last_game_is_bust() {
    let mut rules = listed("6 6");
    rules.games = Some(1);
    assert_eq!(Table::solo(rules).wager(100).roll().ending(), (EndReason::Bust, None, vec![0]));
}

#[test]
fn a_solo_player_who_leaves_loses_only_a_stake_on_the_table() {
    for (dice, chips) in [("2 2", 90), ("4 3", 110)] {
        let mut table = Table::solo(listed(dice));
        table.wager(10).roll().stop(EarlyEnd::Resign(Seat::ZERO));
        assert_eq!(table.ending(), (EndReason::Left, None, vec![chips]));
    }
}
