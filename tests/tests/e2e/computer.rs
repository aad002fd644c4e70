//! The computer at the casino game. How often it wins is for its benchmark.

use craps::internal::{Bettor, Opponent};
use craps_protocol::{DiceKind, Game, Rules, Seat, casino::Spot, limits};
use craps_tests::rivals::{FLAT_50, LATE_COVER, Rival, play};
use serde_json::{Value, json};

use crate::support::World;

/// Stakes all that it may on every spot but the pass line, so that the gap grows wide.
const RECKLESS: Rival = |state, seat| {
    let all = Spot::all().filter(|&spot| spot != Spot::Pass).map(|spot| (spot, u64::MAX));
    state.betting(seat).repeating(&all.collect())
};

#[test]
fn it_always_has_chips_on_the_table_and_its_bets_are_allowed() {
    let mut seeds = 0..;
    for chips in [1, 2, 9, 37, 500, limits::STAKE] {
        for (rolls, rival) in [(1, FLAT_50), (12, LATE_COVER), (12, RECKLESS), (30, FLAT_50)] {
            for (opponent, seed) in [Opponent::Bold, Opponent::Steady].into_iter().zip(&mut seeds) {
                let mut rules = Rules::default().for_game(Game::Casino { rolls: Some(rolls) });
                (rules.chips, rules.dice) = (chips, DiceKind::Seed(seed));
                let mut computer = Bettor::new(opponent);
                let played = play(rules, |state, seat| {
                    if seat == Seat::ZERO {
                        return rival(state, seat);
                    }
                    let bets = computer.bets(state, seat);
                    assert!(!bets.is_empty(), "seed {seed}, roll {}", state.roll_number());
                    bets
                });
                assert!(played.is_ok(), "seed {seed}: {played:?}");
            }
        }
    }
}

/// The computer's bets on the two rolls of a match: a point of 6 is set, and then made.
fn bets_against_50_on_the_line(flags: &[&str]) -> Vec<Value> {
    let play = ["play", "--game", "casino", "--rolls", "2", "--dice", "4 2", "--json"];
    let args = [&play[..], &["--auto", "--wager", "50"], flags].concat();
    let ended = World::new().run("Ana", &args).ok();
    ended.events("thrown").iter().map(|thrown| thrown["bets"][1].clone()).collect()
}

#[test]
fn the_steady_opponent_plays_the_line_with_odds() {
    assert_eq!(
        bets_against_50_on_the_line(&["--opponent", "Steady"]),
        [json!({"pass": 10}), json!({"pass": 10, "pass-odds": 50})]
    );
}

#[test]
fn the_usual_opponent_bets_just_enough_to_pass_its_rival() {
    // The 6 pays its rival 50, and it 10 + 42.
    let bets = &bets_against_50_on_the_line(&[])[1];
    assert_eq!(json!([bets["pass"], bets["place-6"]]), json!([10, 36]));
}

#[test]
fn an_opponent_needs_the_casino_game_and_the_computer() {
    for (flags, why) in [(&[][..], "Add --game casino"), (&["--hotseat"], "cannot be used with")] {
        let ended = World::new().run("Ana", &[&["play", "--opponent", "steady"], flags].concat());
        ended.fails(2, why);
    }
}
