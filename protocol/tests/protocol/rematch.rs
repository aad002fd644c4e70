//! What one match hands on to the next.

use craps_protocol::{Alternate, Dice, DiceKind, EarlyEnd, Fact, Rules, Seat};

use crate::table::{Table, listed};

fn chips(table: &Table) -> [u64; 2] {
    Seat::BOTH.map(|seat| table.state.hand(seat).chips)
}

fn first_roll(mut table: Table) -> Dice {
    let Fact::Rolled(rolled) = &table.wager(1).roll().events[2].fact else { panic!() };
    rolled.dice
}

#[test]
fn chips_and_rules_carry_over_but_wins_do_not() {
    let mut rules = listed("2 2, 4 3, 6 6");
    rules.to = 1;
    let mut table = Table::for_two(rules.clone());
    // Seat 0's stake is still on the table when seat 1 takes the match.
    let rematch = table.wager(10).roll().wager(20).roll().rematch();
    assert_eq!(chips(&rematch), [100, 120]);
    assert_eq!(rematch.state.rules(), &rules);
    assert_eq!(rematch.state.hand(Seat::ONE).wins, 0);
    assert_eq!(first_roll(rematch), "2 2".parse().unwrap(), "the list starts again");
}

#[test]
fn both_start_again_if_either_has_no_chips() {
    let mut rules = listed("4 3, 1 1");
    rules.chips = 40;
    let mut bust = Table::for_two(rules);
    assert_eq!(chips(bust.wager(5).roll().wager(40).roll()), [45, 0]);
    assert_eq!(chips(&bust.rematch()), [40, 40]);

    let mut forfeited = Table::for_two(listed("2 2"));
    assert_eq!(chips(forfeited.wager(100).stop(EarlyEnd::Resign(Seat::ZERO))), [0, 100]);
    assert_eq!(chips(&forfeited.rematch()), [100, 100]);
}

#[test]
fn the_seed_goes_up_by_one_and_wraps() {
    for (seed, next) in [(622, 623), (-1, 0), (i64::MAX, i64::MIN)] {
        let mut rules = Rules::default();
        rules.alternate = Alternate::Game;
        rules.dice = DiceKind::Seed(seed);
        let rematch = Table::for_two(rules.clone()).stop(EarlyEnd::Abandon).rematch();
        rules.dice = DiceKind::Seed(next);
        assert_eq!(rematch.state.rules(), &rules);
        assert_eq!(first_roll(rematch), Dice::from_seed(next, 0));
    }
}
