//! Whose turn it is, and what they may stake.

use craps_protocol::{Alternate, EarlyEnd, Fact, PerParty, Phase, Rules, Seat, WagerError, limits};

use crate::table::{Table, listed};

/// Who is asked for what in the first moves: `w0` is a wager by seat 0, `r1` a roll by seat 1.
fn turns(mut table: Table, moves: usize) -> String {
    let turn = |_| match table.state.phase() {
        Phase::Wager(seat) => {
            table.wager(1);
            format!("w{seat}")
        }
        Phase::Roll(seat) => {
            table.roll();
            format!("r{seat}")
        }
        phase => format!("{phase:?}"),
    };
    (0..moves).map(turn).collect::<Vec<_>>().join(" ")
}

#[test]
fn alternating_by_roll_runs_two_games_side_by_side() {
    // The points are 4 and 6. Each rolls the other's in vain; then seat 0 wins and seat 1 loses.
    let table = Table::for_two(listed("2 2, 3 3, 3 3, 2 2, 2 2, 4 3"));
    assert_eq!(turns(table, 11), "w0 r0 w1 r1 r0 r1 r0 r1 w0 r0 w1");
}

#[test]
fn alternating_by_game_passes_the_dice_on_a_win_or_a_loss() {
    let mut rules = listed("2 2, 3 3, 2 2, 3 3, 4 3");
    rules.alternate = Alternate::Game;
    assert_eq!(turns(Table::for_two(rules), 8), "w0 r0 r0 r0 w1 r1 r1 w0");
}

#[test]
fn a_solo_player_keeps_the_dice() {
    assert_eq!(turns(Table::solo(listed("2 2, 2 2, 1 1")), 6), "w0 r0 r0 w0 r0 w0");
}

#[test]
fn only_two_seats_with_fair_dice_have_an_opening_roll() {
    assert_eq!(Table::for_two(Rules::default()).state.phase(), Phase::Opening);
    assert_eq!(Table::solo(Rules::default()).state.phase(), Phase::Wager(Seat::ZERO));
    assert_eq!(Table::for_two(listed("4 3")).state.phase(), Phase::Wager(Seat::ZERO));
}

#[test]
fn the_opening_roll_picks_who_starts_and_is_part_of_no_game() {
    let mut starts = [0; 2];
    for seed in 0..30 {
        let mut table = Table::new(2, Rules::default(), seed);
        let before = Seat::BOTH.map(|seat| table.state.hand(seat));
        let Fact::Opened(opened) = table.roll().events[1].fact.clone() else { panic!() };
        let first = Seat::try_from(opened.dice.total() % 2).unwrap();
        assert_eq!(table.state.phase(), Phase::Wager(first));
        assert_eq!(Seat::BOTH.map(|seat| table.state.hand(seat)), before);
        starts[first.index()] += 1;
    }
    assert!(!starts.contains(&0), "one seat never started");
}

#[test]
fn a_wager_is_from_one_to_the_lesser_of_the_chips_and_the_limit() {
    let mut rules = listed("4 3");
    rules.chips = limits::STAKE;
    let mut table = Table::for_two(rules);
    let state = &table.wager(1).roll().state;
    let refusal = |seat, amount| state.check_wager(seat, amount).err();
    assert_eq!(refusal(Seat::ZERO, 0), Some(WagerError::Nothing));
    assert_eq!(refusal(Seat::ZERO, 1_000_000_000), None);
    assert_eq!(refusal(Seat::ZERO, 1_000_000_001), Some(WagerError::OverLimit));
    assert_eq!(refusal(Seat::ONE, 1_000_000_001), Some(WagerError::MoreThanHeld(1_000_000_000)));
}

#[test]
fn a_move_out_of_turn_is_refused_and_changes_nothing() {
    let wager = |table: &Table, seat| Fact::Wagered(table.state.check_wager(seat, 5).unwrap());
    let roll = |table: &Table, seat| {
        Fact::Rolled(table.state.roll(seat, PerParty::new(), PerParty::new()).unwrap())
    };
    let refuses = |table: &mut Table, facts: [Fact; 2]| {
        for fact in facts {
            let before = table.state.clone();
            assert!(table.offer(fact.clone()).is_err(), "{fact:?} in {:?}", before.phase());
            assert_eq!(table.state, before);
        }
    };
    let mut table = Table::for_two(listed("2 2"));

    let too_early = [wager(&table, Seat::ONE), roll(&table, Seat::ZERO)];
    refuses(&mut table, too_early);

    table.wager(5);
    let doubled_and_foreign = [wager(&table, Seat::ZERO), roll(&table, Seat::ONE)];
    refuses(&mut table, doubled_and_foreign);

    let too_late =
        [roll(&table, Seat::ZERO), Fact::MatchEnded(table.state.result_of(EarlyEnd::Abandon))];
    refuses(table.stop(EarlyEnd::Abandon), too_late);
}
