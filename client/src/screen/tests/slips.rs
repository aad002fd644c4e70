//! Words, pastes and amounts at the table: nothing that cannot be undone follows from a slip.

use crossterm::event::KeyCode::{self, Char, Enter};

use super::{
    scene::{Scene, rules},
    shown,
};
use crate::{
    screen::{input::Input, table::Move},
    session::{Action, Answer},
};

fn action(sent: Option<Move>) -> Option<Action> {
    sent.map(|sent| match sent {
        Move::Act(_, action) => action,
        other => panic!("{other:?} is no action"),
    })
}

fn staked(sent: Option<Move>) -> Option<u64> {
    action(sent).map(|action| match action {
        Action::Answer(_, Answer::Wager(amount)) => amount,
        other => panic!("{other:?} is no wager"),
    })
}

fn rich() -> Scene {
    let mut rules = rules();
    rules.chips = 5000;
    Scene::solo("Ana", rules)
}

#[test]
fn a_stray_sentence_does_nothing_in_any_phase() {
    let sentences = [
        "nice one",
        "very well played",
        "yes!!",
        "you win",
        "no way",
        "quick",
        "rye",
        "ry?",
        "any",
        "hey y",
        "n1",
        "hrynq",
        "really?",
        "I ry",
        "yyyyyy",
        "ну ты даёшь",
        "gg n",
    ];
    let phases: [fn() -> Scene; 3] =
        [Scene::usual, || Scene::usual().turns(1), || Scene::usual().finish()];
    for (sentence, phase) in
        sentences.into_iter().flat_map(|text| phases.map(|phase| (text, phase)))
    {
        let mut scene = phase();
        for key in sentence.chars() {
            assert_eq!(scene.press(Char(key)).or(scene.wait(200)), None, "{sentence}: {key}");
        }
        assert_eq!(scene.wait(5000), None, "{sentence}");
    }
}

#[test]
fn a_stray_sentence_and_enter_stake_nothing() {
    for sentence in ["nice one", "hall", "gl", "10 or so", "1 0"] {
        assert_eq!(Scene::usual().typed(sentence).press(Enter), None, "{sentence}");
    }
}

#[test]
fn a_letter_alone_acts_in_any_layout() {
    for keys in ["ry", "RY", "кн", "ｒｙ"] {
        assert_eq!(action(Scene::usual().typed(keys).wait(500)), Some(Action::Resign), "{keys}");
    }
    for keys in ["n", "т", "й"] {
        let mut scene = Scene::usual().finish().typed(keys);
        assert_eq!(action(scene.press(Enter)), Some(Action::Quit), "{keys}");
    }
    assert!(shown(&Scene::usual().turns(1).typed("ρ").table).contains("layout"));
}

#[test]
fn enter_starts_no_rematch() {
    assert_eq!(Scene::usual().finish().press(Enter), None);
}

#[test]
fn a_wager_typed_right_after_yes_is_not_held_up() {
    let mut scene = Scene::usual().finish().typed("y");
    assert!(matches!(action(scene.press(Char('2'))), Some(Action::Answer(_, Answer::Again(true)))));
}

#[test]
fn a_wager_is_staked_as_it_was_meant() {
    for (typed, amount) in [("２５", 25), ("all", 5000), ("max", 5000), ("5k", 5000), ("2K", 2000)]
    {
        assert_eq!(staked(rich().typed(typed).press(Enter)), Some(amount), "{typed}");
    }
}

#[test]
fn digits_typed_as_the_question_appears_are_all_kept() {
    let scene = Scene::usual().turns(1).typed("2");
    assert_eq!(staked(scene.turns(1).typed("5").press(Enter)), Some(25));
    let mut scene = Scene::usual().turns(1).typed("2");
    scene.wait(5000);
    assert_eq!(staked(scene.turns(1).press(Enter)), Some(1));
}

#[test]
fn a_paste_is_shown_and_not_staked() {
    let mut scene = rich();
    assert_eq!(scene.table.press(&Input::Paste("25\n".into()), true), None);
    assert_eq!(staked(scene.press(Enter)), Some(25));
}

#[test]
fn a_wager_is_edited_like_a_line() {
    let mut scene = rich().typed("123");
    scene.table.press(&Input::Control('u'), true);
    assert_eq!(scene.press(Enter), None);
    let mut scene = scene.typed("45");
    scene.press(KeyCode::Backspace);
    assert_eq!(staked(scene.press(Enter)), Some(4));
}

#[test]
fn staking_every_chip_in_a_match_is_confirmed_first() {
    let mut scene = Scene::usual().typed("100");
    assert_eq!(scene.press(Enter), None);
    assert!(shown(&scene.table).contains("the match is lost"));
    assert_eq!(staked(scene.typed("y").wait(500)), Some(100));
}

#[test]
fn a_key_that_closes_help_or_a_question_stays_in_the_amount() {
    for (typed, amount) in [("?25", Some(25)), ("1q0", Some(10)), ("5r0", Some(50)), ("?.5", None)]
    {
        assert_eq!(staked(Scene::usual().typed(typed).press(Enter)), amount, "{typed}");
    }
    let mut scene = Scene::usual().typed("100");
    assert_eq!(scene.press(Enter), None);
    assert_eq!(staked(scene.typed("25").press(Enter)), Some(25));
}

#[test]
fn a_slowly_typed_word_declines_no_rematch() {
    let mut scene = Scene::usual().finish();
    for key in "nice one".chars() {
        assert_eq!(scene.press(Char(key)).or(scene.wait(800)), None, "{key}");
    }
    assert_eq!(action(Scene::usual().finish().typed("n").wait(1000)), Some(Action::Quit));
}
