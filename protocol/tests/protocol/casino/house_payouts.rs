//! What the dice do to bets under house rules, with values worked by hand.

use craps_protocol::{
    Dice, EarlyEnd,
    EndReason::{Resigned, Rolls},
    Seat,
    casino::{BetError, Fate, Fate::*, House, Spot},
};

use super::table::{ALL_BETS, after, layout, under};
use crate::table::Table;

/// Sets and makes the 4, 5, 6 and 8.
const FOUR_POINTS: &str = "2 2, 2 2, 2 3, 2 3, 3 3, 3 3, 4 4, 4 4";

/// What the last of these dice do to the one `bet`.
fn fate(house: House, bet: &str, dice: &str) -> Fate {
    let (earlier, last) = dice.rsplit_once(',').unwrap_or(("", dice));
    let (spot, amount) = layout(bet).bets().next().unwrap();
    after(house, earlier).fate(spot, amount, last.parse().unwrap())
}

#[test]
fn a_buy_bet_pays_true_odds_less_a_commission_on_the_bet() {
    for (bet, roll, due) in [
        ("buy-4=20", "1 3", Wins(39)),
        ("buy-10=29", "5 5", Wins(57)),
        ("buy-10=30", "5 5", Wins(58)),
        ("buy-4=49", "2 2", Wins(96)),
        ("buy-4=50", "2 2", Wins(97)),
        ("buy-5=25", "2 3", Wins(36)),
        ("buy-9=9", "4 5", Wins(12)),
        ("buy-6=24", "3 3", Wins(27)),
        ("buy-8=1", "4 4", Wins(0)),
        ("buy-8=20", "3 4", Loses),
        ("buy-8=20", "3 3", Stays),
    ] {
        assert_eq!(fate(ALL_BETS, bet, &format!("2 2, {roll}")), due, "{bet}");
    }
}

#[test]
fn a_lay_bet_always_works_and_pays_true_odds_less_a_commission_on_the_win() {
    for (bet, roll, due) in [
        ("lay-4=40", "3 4", Wins(19)),
        ("lay-10=59", "3 4", Wins(28)),
        ("lay-10=60", "3 4", Wins(28)),
        ("lay-10=100", "3 4", Wins(47)),
        ("lay-5=30", "3 4", Wins(19)),
        ("lay-9=10", "3 4", Wins(5)),
        ("lay-6=24", "3 4", Wins(19)),
        ("lay-8=35", "3 4", Wins(28)),
        ("lay-4=2", "3 4", Wins(0)),
        ("lay-4=1", "3 4", Wins(0)),
        ("lay-8=24", "2 6", Loses),
        ("lay-8=24", "3 3", Stays),
    ] {
        for point in ["", "2 2,"] {
            assert_eq!(fate(ALL_BETS, bet, &format!("{point}{roll}")), due, "{bet}");
        }
    }
}

#[test]
fn place_buy_and_come_odds_sleep_on_a_come_out_unless_they_are_working() {
    for (bet, asleep, won) in
        [("place-4=20", Stays, 36), ("buy-4=20", Stays, 39), ("come-odds-4=20", Returned, 40)]
    {
        let fates = |house| ["2 2", "3 4", "3 3"].map(|roll| fate(house, bet, roll));
        assert_eq!(fates(ALL_BETS), [asleep, asleep, Stays]);
        assert_eq!(fates(House { working: true, ..ALL_BETS }), [Wins(won), Loses, Stays]);
    }
}

#[test]
fn only_the_twelve_of_the_field_follows_the_house() {
    for (field_12, twelve) in [(2, 10), (3, 15)] {
        let house = House { field_12, ..ALL_BETS };
        let fates = ["1 1", "5 6", "6 6"].map(|roll| fate(house, "field=5", roll));
        assert_eq!(fates, [Wins(10), Wins(5), Wins(twelve)]);
    }
}

#[test]
fn a_hop_wins_on_its_own_dice_in_either_order_and_loses_on_any_other() {
    for hop in Spot::every().filter(|spot| matches!(spot, Spot::Hop(_))) {
        for dice in Dice::all() {
            let (a, b) = (dice.0.pips(), dice.1.pips());
            let wins = [format!("hop-{a}-{b}"), format!("hop-{b}-{a}")].contains(&hop.to_string());
            let due = if wins { Wins(if a == b { 60 } else { 30 }) } else { Loses };
            assert_eq!(after(ALL_BETS, "").fate(hop, 2, dice), due, "{hop} on {dice:?}");
        }
    }
}

#[test]
fn small_tall_and_all_win_with_their_last_total_and_lose_to_any_seven() {
    let (small, tall) = ("1 1, 1 2, 2 2, 2 3, 3 3", "4 4, 4 5, 5 5, 5 6, 6 6");
    for (dice, due) in [
        (small.to_owned(), [Wins(60), Stays, Stays]),
        (tall.to_owned(), [Stays, Wins(60), Stays]),
        ("1 1, 1 2, 2 2, 2 3, 2 3".into(), [Stays; 3]),
        ("1 1, 3 4".into(), [Loses; 3]),
        ("2 2, 3 4".into(), [Loses; 3]),
        ("1 1, 3 4, 1 2, 2 2, 2 3, 3 3".into(), [Stays; 3]),
    ] {
        let fates = ["small=2", "tall=2", "all=2"].map(|bet| fate(ALL_BETS, bet, &dice));
        assert_eq!(fates, due, "{dice}");
    }
    assert_eq!(fate(ALL_BETS, "all=2", &format!("{small}, {tall}")), Wins(300));
}

#[test]
fn fire_pays_for_different_points_at_the_seven_out_and_for_six_at_once() {
    for (then, due) in [
        ("3 4", Stays),
        ("4 5, 3 4", Wins(48)),
        ("2 2, 2 2, 4 5, 3 4", Wins(48)),
        ("3 4, 4 5, 4 5", Stays),
        ("3 4, 4 5, 4 5, 5 5, 3 4", Wins(498)),
        ("4 5, 4 5, 5 5, 5 5", Wins(1998)),
        ("4 5, 3 4, 4 5, 3 4", Loses),
    ] {
        assert_eq!(fate(ALL_BETS, "fire=2", &format!("{FOUR_POINTS}, {then}")), due, "{then}");
    }
    let three_points = "2 2, 2 2, 2 2, 2 2, 2 3, 2 3, 3 3, 3 3, 4 4, 3 4";
    assert_eq!(fate(ALL_BETS, "fire=2", three_points), Loses);
}

#[test]
fn buy_and_lay_bets_stay_up_after_a_win_and_go_back_after_the_last_call() {
    let mut table = Table::solo(under(ALL_BETS, "2 2, 2 2, 3 4", 3));
    let bets = "buy-4=20,lay-10=40";
    assert_eq!(table.bet([bets]).bet([bets]).state.standing(Seat::ZERO), &layout(bets));
    assert_eq!(table.bet([bets]).ending(), (Rolls, None, vec![500 + 39 + 19]));
}

#[test]
fn bonus_bets_ride_after_the_last_call_until_they_are_decided() {
    let mut table = Table::solo(under(ALL_BETS, &format!("{FOUR_POINTS}, 1 1, 1 2, 4 5, 3 4"), 1));
    table.bet(["buy-4=20,lay-10=40,small=1,tall=2,all=3,fire=4"]);
    let (betting, riding) = (table.state.betting(Seat::ZERO), "small=1,tall=2,all=3,fire=4");
    assert_eq!(betting.cleared(), layout(riding));
    for bets in [betting.standing.clone(), layout("small=1,tall=2,all=3")] {
        assert_eq!(betting.check(&bets), Err(BetError::Closed));
    }
    for bets in [riding; 9].into_iter().chain(["tall=2,all=3,fire=4"; 2]) {
        table.bet([bets]);
    }
    assert_eq!(table.ending(), (Rolls, None, vec![500 + 30 - 2 - 3 + 96]));
}

#[test]
fn a_bonus_bet_that_listed_dice_never_decide_goes_back_in_the_end() {
    let mut table = Table::solo(under(ALL_BETS, "2 2", 1));
    for _ in 0..=1000 {
        table.bet(["small=1,fire=1"]);
    }
    assert_eq!(table.ending(), (Rolls, None, vec![500]));
}

#[test]
fn whoever_resigns_forfeits_their_bonus_bets_and_keeps_buy_and_lay_bets() {
    let mut table = Table::for_two(under(ALL_BETS, "2 2", 30));
    table.bet(["buy-5=20,lay-10=40,small=1,tall=2,all=3,fire=4"; 2]);
    let ending = table.stop(EarlyEnd::Resign(Seat::ZERO)).ending();
    assert_eq!(ending, (Resigned, Some(Seat::ONE), vec![490, 500]));
}
