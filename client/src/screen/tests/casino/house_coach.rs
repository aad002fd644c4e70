//! The computers, the hint and the last rolls under house rules.

use craps_protocol::{
    Dice, DiceKind, Game, Match, Seat,
    casino::{Bets, Betting, House, Layout, Odds, Spot, TableState},
};
use rand::{prelude::*, rngs::StdRng};

use super::{layout, rules};
use crate::{
    bets::{BetEditor, parse},
    coach::{Chase, Hint},
    computer::{Bettor, Opponent},
    screen::tests::scene::{NAMES, Scene, usual_invite},
};

fn begun(house: House, chips: u64, rolls: u32, dice: DiceKind) -> Scene {
    let mut rules = rules(rolls).for_game(Game::casino(Some(rolls), house, chips));
    (rules.chips, rules.dice) = (chips, dice);
    Scene::hosting(NAMES, rules, usual_invite()).begin()
}

fn any_house(rng: &mut StdRng) -> House {
    let max = [1, 7, 25, 50, 1000][rng.random_range(..5_usize)];
    let odds = [Odds::ThreeFourFive, Odds::Times(0), Odds::Times(1), Odds::Times(100)];
    House {
        bets: if rng.random_bool(0.8) { Bets::All } else { Bets::Basic },
        max,
        min: [1, max, rng.random_range(1..=max)][rng.random_range(..3_usize)],
        odds: odds[rng.random_range(..odds.len())],
        field_12: rng.random_range(2..=3),
        working: rng.random(),
    }
}

/// A few bets of any kind, and often the bonus bets.
fn any_bets(betting: &Betting, rng: &mut StdRng) -> Layout {
    let wanted = Spot::every().filter_map(|spot| {
        let chance = if spot >= Spot::Small || spot == Spot::Pass { 0.5 } else { 0.05 };
        rng.random_bool(chance).then(|| (spot, rng.random_range(1..=betting.limit.min(30))))
    });
    betting.repeating(&wanted.collect())
}

/// The hint's call leads from `made` to its bets, and the marked totals are those that lead.
fn check_advice(state: &Match, made: &Layout) {
    let (seat, betting) = (Seat::ZERO, state.betting(Seat::ZERO));
    let hint = Hint::of(&Bettor::facing(Opponent::Bold), state, seat, made).unwrap();
    let mut editor = BetEditor::default();
    editor.restore(made);
    if let Some(call) = &hint.call {
        let made = editor.make(&parse(call).unwrap().unwrap(), &betting);
        made.unwrap_or_else(|why| panic!("{call}: {why} {betting:?}"));
    }
    assert_eq!((editor.bets(), betting.check(&hint.bets)), (&hint.bets, Ok(())));
    for bets in [made, &hint.bets] {
        let Some(chase) = Chase::of(state, seat, bets) else { return };
        let worth = |seat, bets: &Layout, dice| {
            let left = betting.table().settle(bets, dice);
            state.worth(seat) - bets.total() + left.to_hand + left.standing.total()
        };
        let other = seat.other();
        let is_ahead = |dice| worth(seat, bets, dice) > worth(other, state.standing(other), dice);
        for total in 2..=12 {
            let always = Dice::all().filter(|dice| dice.total() == total).all(is_ahead);
            assert_eq!(chase.ahead_on.contains(&total), always, "{total}: {betting:?}");
        }
        assert!(chase.is_within_reach || !Dice::all().any(is_ahead));
    }
}

#[test]
fn no_bet_of_a_computer_or_a_hint_is_refused_under_any_house_rules() {
    let mut rolls = 0;
    for seed in 0..60 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (house, chips) = (any_house(&mut rng), *[9, 60, 500, 500].choose(&mut rng).unwrap());
        let mut scene = begun(house, chips, 8, DiceKind::Seed(seed.cast_signed()));
        let mut computers = [Opponent::Bold, Opponent::Steady].map(Bettor::new);
        while scene.state().result_by_dice().is_none() && scene.state().rolls_left() != Some(0) {
            let (state, betting) = (scene.state(), scene.state().betting(Seat::ONE));
            let made = any_bets(&state.betting(Seat::ZERO), &mut rng);
            check_advice(state, &made);
            let choices = computers.each_mut().map(|computer| computer.bets(state, Seat::ONE));
            for bets in &choices {
                assert_eq!(betting.check(bets), Ok(()), "seed {seed}: {bets}");
                let can_start = betting.point.is_none() && betting.worth() >= house.min;
                assert!(!(can_start && bets.is_empty()), "seed {seed}");
            }
            scene = scene.rolling_with([made, choices[seed as usize % 2].clone()], false);
            rolls += 1;
        }
    }
    assert!(rolls > 300, "{rolls}");
}

#[test]
fn the_computer_does_not_sit_on_a_lead_that_a_bonus_bet_is_about_to_take() {
    let house = House { bets: Bets::All, ..House::basic(500) };
    // Five points are made, so fire is sure to pay at least 249, though not on the last roll.
    let dice = "2 2, 2 2, 2 3, 2 3, 3 3, 3 3, 4 4, 4 4, 4 5, 4 5";
    let last_bets = |bonus: &str| {
        let mut scene = begun(house, 500, 11, DiceKind::List(dice.parse().unwrap()));
        scene = scene.rolling_with([layout(&format!("any-seven=10 {bonus}")), layout("")], false);
        scene = (1..10).fold(scene, |scene, _| scene.rolling(["", ""], false));
        Bettor::new(Opponent::Bold).bets(scene.state(), Seat::ONE)
    };
    let can_win = |bets: Layout| {
        let table = TableState::new(house);
        Dice::all().any(|dice| table.gain(&bets, dice) + 10 > 249)
    };
    assert_eq!([last_bets(""), last_bets("fire=1")].map(can_win), [false, true]);
}
