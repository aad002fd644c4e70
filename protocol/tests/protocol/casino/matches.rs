//! The rules of a casino match, one at a time.

use craps_protocol::{
    EarlyEnd,
    EndReason::{Abandoned, Bust, Left, Resigned, Rolls, Timeout},
    Fact, Game, Phase, Seat,
    casino::BetError,
};

use super::table::{casino, layout};
use crate::table::Table;

const ANA: Seat = Seat::ZERO;
const BO: Seat = Seat::ONE;

#[test]
fn seat_0_shoots_first_and_the_dice_pass_only_on_a_seven_out() {
    let dice = "3 4, 1 1, 2 2, 1 3, 3 3, 5 6, 3 4, 3 4, 4 4, 1 6";
    let (mut two, mut solo) = (Table::for_two(casino(dice, 30)), Table::solo(casino(dice, 30)));
    assert_eq!(two.state.phase(), Phase::Wager(ANA));
    for next in [ANA, ANA, ANA, ANA, ANA, ANA, BO, BO, BO, ANA] {
        assert_eq!(two.bet(["", ""]).state.phase(), Phase::Wager(next));
        assert_eq!(solo.bet([""]).state.phase(), Phase::Wager(ANA));
    }
}

#[test]
fn after_the_last_call_only_line_and_come_bets_stay_and_the_dice_decide_them() {
    let mut table = Table::for_two(casino("2 2, 4 5, 3 3, 1 3, 3 4", 2));
    table.bet(["pass=10", ""]).bet(["pass=10,pass-odds=30,place-6=12,hard-8=5", "dont-come=20"]);
    let standing = ["pass=10,pass-odds=30", "dont-come-9=20"];
    assert_eq!([ANA, BO].map(|seat| table.state.betting(seat).cleared()), standing.map(layout));
    for (seat, bets) in [
        (ANA, "pass=10"),
        (ANA, "pass=10,pass-odds=30,place-6=12"),
        (BO, ""),
        (BO, "dont-come-9=20,field=1"),
    ] {
        assert_eq!(table.state.betting(seat).check(&layout(bets)), Err(BetError::Closed));
    }
    table.bet(standing).bet(standing);
    assert_eq!(table.state.result(), None, "Bo's bet is undecided");
    assert_eq!(table.bet(["", standing[1]]).ending(), (Rolls, Some(ANA), vec![570, 520]));
}

#[test]
fn place_and_hard_bets_alone_go_back_and_keep_no_match_going() {
    let mut table = Table::for_two(casino("2 3", 1));
    assert_eq!(
        table.bet(["place-6=12,hard-8=5", "field=1"]).ending(),
        (Rolls, Some(ANA), vec![500, 499])
    );
}

#[test]
fn a_bet_at_the_last_call_can_lose() {
    let mut table = Table::for_two(casino("2 2, 3 4", 1));
    table.bet(["pass=50", ""]).bet(["pass=50", ""]);
    assert_eq!(table.ending(), (Rolls, Some(BO), vec![450, 500]));
}

#[test]
fn equal_chips_are_a_draw_and_a_point_without_bets_is_not_played_out() {
    let mut table = Table::for_two(casino("2 2", 1));
    assert_eq!(table.bet(["field=5", "field=5"]).ending(), (Rolls, None, vec![505, 505]));
}

#[test]
fn a_player_without_chips_loses_at_once_and_two_draw() {
    for rolls in [2, 30] {
        for (last, winner, chips) in [("", Some(BO), vec![0, 1]), ("field=1", None, vec![0, 0])] {
            let mut rules = casino("2 2, 3 4", rolls);
            rules.chips = 1;
            let mut table = Table::for_two(rules);
            assert_eq!(table.bet(["pass=1", ""]).state.result(), None, "a chip is on the table");
            assert_eq!(table.bet(["pass=1", last]).ending(), (Bust, winner, chips));
        }
    }
}

#[test]
fn whoever_stops_forfeits_their_fixed_bets_and_sealed_bets_were_never_placed() {
    let standing = "pass=10,pass-odds=20,dont-pass=7,come-9=5,place-6=12";
    for (stop, ending) in [
        (EarlyEnd::Resign(ANA), (Resigned, Some(BO), vec![485, 500])),
        (EarlyEnd::Timeout(BO), (Timeout, Some(ANA), vec![500, 485])),
        (EarlyEnd::Abandon, (Abandoned, None, vec![500, 500])),
    ] {
        for sealed in [false, true] {
            let mut table = Table::for_two(casino("2 2, 4 5", 30));
            table.bet(["pass=10,dont-pass=7"; 2]).bet([&*standing.replace("come-9", "come"); 2]);
            assert_eq!(table.state.standing(BO), &layout(standing));
            if sealed {
                table.seal([(); 2].map(|()| layout(&format!("{standing},come=50"))));
            }
            assert_eq!(table.stop(stop).ending(), ending);
        }
    }
}

#[test]
fn a_rematch_starts_from_the_starting_chips_and_an_empty_table() {
    let mut table = Table::for_two(casino("2 2", 30));
    let next = table.bet(["pass=10", "field=50"]).stop(EarlyEnd::Resign(ANA)).rematch().state;
    assert_eq!([ANA, BO].map(|seat| (next.hand(seat).chips, next.worth(seat))), [(500, 500); 2]);
    assert_eq!((next.point(), next.rolls_left()), (None, Some(30)));
}

#[test]
fn solo_has_no_winner_and_ends_by_rolls_by_leaving_or_broke() {
    assert_eq!(Table::solo(casino("3 4", 1)).bet(["pass=5"]).ending(), (Rolls, None, vec![505]));
    let mut rules = casino("2 2, 3 4", 1).for_game(Game::Casino { rolls: None });
    let mut table = Table::solo(rules.clone());
    table.bet(["pass=5,place-6=6"]).stop(EarlyEnd::Resign(ANA));
    assert_eq!(table.ending(), (Left, None, vec![495]));
    rules.chips = 1;
    assert_eq!(Table::solo(rules).bet(["pass=1"]).bet(["pass=1"]).ending(), (Bust, None, vec![0]));
}

#[test]
fn a_match_has_from_1_to_1000_rolls() {
    let allowed = [0, 1, 1000, 1001].map(|rolls| casino("1 1", rolls).check().is_ok());
    assert_eq!(allowed, [false, true, true, false]);
}

#[test]
fn an_honest_seal_does_not_excuse_a_bet_past_the_limit() {
    let mut table = Table::for_two(casino("3 4", 30));
    let all_salted = table.seal(["", "pass=51"].map(layout));
    let why = table.throw(all_salted).err().unwrap().to_string();
    assert!(why.contains("seat 1 are not allowed: the limit on pass is 50"), "{why}");
}

#[test]
fn neither_game_takes_the_events_of_the_other() {
    let mut classic = Table::for_two(crate::table::listed("3 4"));
    let mut table = Table::for_two(casino("3 4", 30));
    let wagered = Fact::Wagered(classic.state.check_wager(ANA, 1).unwrap());
    assert!(table.offer(wagered).is_err());
    table.bet(["", ""]);
    assert!(classic.offer(table.events[1].fact.clone()).is_err());
    assert!(classic.wager(1).offer(table.events[2].fact.clone()).is_err());
}
