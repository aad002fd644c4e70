//! The lesson, hints, the last rolls, the strip of recent rolls and the page at the end.

use craps_protocol::{Dice, DiceKind, Fact, Seat, casino::Layout};
use insta::assert_snapshot;

use super::{begun, hotseat, layout, midway, rules};
use crate::{
    coach::{Chase, Coach, Hint, lesson},
    computer::{Bettor, Opponent, Rival},
    plan::Plan,
    screen::{
        canvas::LEAST,
        table::Move,
        tests::{
            FULL, USUAL, draw,
            scene::{NAMES, Scene, usual_invite},
            shown, text,
        },
    },
    session::Action,
};

const TYPED: [&str; 7] =
    ["pass 10\n", "pp", "odds 10\n", "pp", "place 8 12\n", "", "pass 10, field 20\n"];

fn in_lesson() -> Scene {
    Scene::new(Plan::Lesson, &["Ana", "Computer"], lesson::rules(), None).begin()
}

fn against(opponent: Opponent, rolls: u32, dice: Option<DiceKind>) -> Scene {
    let mut rules = rules(rolls);
    rules.dice = dice.unwrap_or(rules.dice);
    let opponent = Rival::Computer(opponent);
    Scene::new(Plan::Computer { rules: rules.clone(), paced: false, opponent }, &NAMES, rules, None)
        .begin()
}

impl Scene {
    /// Rolls with `bets` against the steady opponent, and on until bets are asked for again.
    fn rolls_against_steady(mut self, mut bets: Layout) -> Self {
        loop {
            let steady = Bettor::new(Opponent::Steady).bets(self.state(), Seat::ONE);
            self = self.rolling_with([bets, steady], false);
            match self.state().result_by_dice() {
                Some(end) => return self.happen(Fact::MatchEnded(end), false).ask(),
                None if self.state().rolls_left() != Some(0) => return self.ask(),
                None => bets = self.state().betting(Seat::ZERO).cleared(),
            }
        }
    }
}

/// The words of a page, with its line breaks and the spaces around them as one space.
fn words(scene: &Scene, size: (u16, u16)) -> String {
    text(&draw(&scene.table, size, FULL)).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_lesson_shows_each_step_whole_and_its_figures_are_true() {
    let (mut scene, mut chips) = (in_lesson(), Vec::new());
    for typed in TYPED {
        let step = Coach::Lesson.step(scene.state()).unwrap();
        assert!(words(&scene, USUAL).contains(step.text), "{}", shown(&scene.table));
        assert!(words(&scene, LEAST).contains(step.short_text), "{}", words(&scene, LEAST));
        let bets = scene.seals(&format!("{typed} "));
        scene = scene.rolls_against_steady(bets);
        chips.push(Seat::BOTH.map(|seat| scene.state().worth(seat)));
    }
    let expected =
        [[510, 510], [510, 510], [532, 580], [532, 580], [546, 580], [524, 540], [554, 550]];
    assert_eq!(chips, expected);
    assert_snapshot!("lesson_ending", shown(&scene.table));
    assert_eq!(scene.sends("y\n"), [Move::NextOpponent]);
}

#[test]
fn a_wrong_bet_in_the_lesson_is_answered_and_never_rolled() {
    let wrong = [
        (" ", "type pass 10 and press Enter"),
        ("p ", "type pass 10 and press Enter"),
        ("field 5\n", "You can try field in a real match"),
        ("pass 50\n", "10 on pass is enough"),
        ("↑+ ", "type field 0, pass 10 and"),
        ("\n", "type pass 10 and press Enter"),
    ];
    for (keys, answer) in wrong {
        let mut scene = in_lesson().typed(keys).shows(answer);
        assert_eq!(scene.seals("⎋hint\n\n "), layout("pass=10"), "{keys:?}");
    }
    // Neither the wrong bet nor a spare Enter spoils the right one.
    assert_eq!(in_lesson().seals("field 10\npass 10\n\n "), layout("pass=10"));
    assert_eq!(in_lesson().does("q\n"), Action::Quit);
}

#[test]
fn a_hint_puts_a_call_on_the_line_that_makes_the_bold_opponents_bets() {
    for seed in 0..6 {
        let mut scene = against(Opponent::Steady, 8, Some(DiceKind::Seed(seed)));
        let mut bold = Bettor::facing(Opponent::Steady);
        while scene.state().result().is_none() {
            bold.follow(scene.state(), Seat::ZERO);
            let hint = Hint::of(&bold, scene.state(), Seat::ZERO, &Layout::default()).unwrap();
            scene = scene.typed("f\nhint\n");
            assert!(words(&scene, USUAL).contains(&hint.reason), "{}", shown(&scene.table));
            let keys = if shown(&scene.table).contains("Enter bet") { "\n" } else { "" };
            scene = scene.typed(keys);
            assert!(!shown(&scene.table).contains("paid short"), "{}", shown(&scene.table));
            assert_eq!(scene.seals(" "), hint.bets);
            scene = scene.rolls_against_steady(hint.bets);
        }
    }
}

#[test]
fn a_hint_against_the_steady_opponent_is_true_of_the_bets_that_it_makes() {
    let mut promises = 0;
    for seed in 0..6 {
        let mut scene = against(Opponent::Steady, 8, Some(DiceKind::Seed(seed)));
        while scene.state().result().is_none() {
            let (state, bold) = (scene.state(), Bettor::facing(Opponent::Steady));
            let Hint { bets, reason, .. } =
                Hint::of(&bold, state, Seat::ZERO, &Layout::default()).unwrap();
            let steady = Bettor::new(Opponent::Steady).bets(state, Seat::ONE);
            let after = |seat, bets: &Layout, dice| {
                i128::from(state.worth(seat)) + state.table().gain(bets, dice)
            };
            let promised = reason.split_once(": ").unwrap().1.split_once("takes the lead");
            let totals = promised.iter().flat_map(|(words, _)| words.split([' ', ',']));
            for total in totals.filter_map(|word| word.parse::<u8>().ok()) {
                for dice in Dice::all().filter(|dice| dice.total() == total) {
                    assert!(after(Seat::ZERO, &bets, dice) > after(Seat::ONE, &steady, dice));
                    promises += 1;
                }
            }
            let worst = Dice::all().map(|dice| state.table().gain(&bets, dice)).min().unwrap();
            assert_eq!(reason.contains("The worst roll costs"), worst < 0, "{reason}");
            scene = scene.rolls_against_steady(bets);
        }
    }
    assert!(promises > 0);
}

#[test]
fn there_is_no_hint_against_a_person() {
    for scene in [begun(), hotseat()] {
        assert_eq!(
            scene.typed("hint\n\n").shows("no hints in a match against a person").seals("⎋ "),
            layout("")
        );
    }
}

#[test]
fn a_replay_has_hints_only_once_its_match_is_over() {
    let with_hint = |scene: Scene| {
        let mut replay = scene.replay();
        replay.press(crossterm::event::KeyCode::Char('h'));
        shown(&replay)
    };
    assert!(!with_hint(midway()).contains("int"));
    let over = Scene::hosting(NAMES, rules(1), usual_invite()).begin().throws(["", ""]);
    assert!(with_hint(over).contains("Hint for Ana: "));
}

#[test]
fn the_last_five_rolls_mark_the_totals_that_take_the_lead() {
    let behind = |rolls, won: u64| {
        let mut rules = rules(rolls);
        rules.dice = DiceKind::List("6 6".parse().unwrap());
        let scene = Scene::hosting(NAMES, rules, usual_invite()).begin();
        let bets = format!("field={} twelve={}", won % 30 / 2, won / 30);
        scene.throws(["", &bets]).throws(["", &bets])
    };
    assert!(!shown(&behind(8, 8).typed("field 20").table).contains('▲'));
    let marked =
        |scene: Scene, bets| Chase::of(scene.state(), Seat::ZERO, &layout(bets)).unwrap().ahead_on;
    // A tie is not ahead, and a hard way is only one of the ways to roll its total.
    assert_eq!(marked(behind(7, 8), "field=16 hard-6=5"), [2, 12]);
    assert_eq!(marked(behind(7, 8), "field=17"), [2, 3, 4, 9, 10, 11, 12]);
    assert_snapshot!("last_rolls", shown(&behind(7, 8).typed("ffff").table));
    behind(3, 8).shows("16 behind. Bet more");
    // The most that one roll can win is 520: on a 2, with the field, any craps, two and don't pass.
    behind(3, 242).shows("484 behind. Bet more");
    behind(3, 260).shows("520 behind: no bet wins that");
}

#[test]
fn the_marks_count_the_bets_that_the_other_has_on_the_table() {
    // The point is 6, and the next roll is the last call.
    let last_call = |bets| Scene::hosting(NAMES, rules(2), usual_invite()).begin().throws(bets);
    let marked = |scene: &Scene, bets| {
        Chase::of(scene.state(), Seat::ZERO, &layout(bets)).unwrap().totals_in_words()
    };
    let ahead = last_call(["pass=10", "pass=10 field=10"]);
    assert_eq!(marked(&ahead, "pass=10"), "2, 3, 4, 5, 6, 7, 8, 9, 10, 11 or 12");
    let ahead = ahead.shows("10 ahead on any roll, as bets stand.");
    ahead.typed("ff").shows("10 ahead. As bets stand, you lead on ▲.");
    // A 6 wins Ana 7 and Bo 10, and a 7 costs Ana 6 and Bo 10.
    let tied = last_call(["", "pass=10"]);
    assert_eq!(marked(&tied, "place-6=6"), "7");
    tied.shows("Tied. As bets stand, you lead on ▲.").shows(" tied ");
}

#[test]
fn the_strip_has_the_rolls_the_hand_and_the_points_made() {
    let hot = || midway().throws(["", ""]).throws(["pass=5", ""]);
    hot().shows("Last rolls 6 9 5 6 4 ").shows("This hand: 5 rolls, 1 point made");
    hot().throws(["", ""]).throws(["", ""]).shows("6 4 7 │ 6 ").shows("1 roll, 0 points made");
}

#[test]
fn the_last_page_gives_the_turning_point_and_each_players_luck() {
    let mut scene = against(Opponent::Steady, 4, None);
    for bets in ["pass=10", "pass=10 field=36", "pass=10", "pass=10 pass-odds=50"] {
        scene = scene.rolls_against_steady(layout(bets));
    }
    let pages = [USUAL, LEAST, (120, 40)].map(|size| text(&draw(&scene.table, size, FULL)));
    assert_snapshot!("ending", pages.join("\n\n"));
    // The field keeps 2 of 36 chips, pass 0.14 of 10, and odds none.
    let mut scene =
        scene.shows("Ana's luck: +108. The dice paid 106, and such bets lose 2 on average.");
    assert_eq!(scene.sends("r\ns\nb\n"), [Move::Replay, Move::Save, Move::NextOpponent]);
}
