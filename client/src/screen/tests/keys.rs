//! What keys do at the table, and when the screen wakes without one.

use std::time::{Duration, Instant};

use craps_protocol::Status;
use crossterm::event::{
    Event,
    KeyCode::{self, Backspace, Char, Down, Enter, Left, Right, Up},
    KeyEvent, KeyEventKind, KeyModifiers,
};

use super::{scene::Scene, shown};
use crate::{
    screen::{input::Input, table::Move},
    session::{Action, Answer, Update},
    table_client::Timers,
};

fn answer(scene: &mut Scene, key: KeyCode) -> Option<Answer> {
    scene.press(key).map(|sent| match sent {
        Move::Act(_, Action::Answer(_, answer)) => answer,
        other => panic!("{other:?} is no answer"),
    })
}

#[test]
fn a_release_is_no_press() {
    let space =
        |kind| Input::of(Event::Key(KeyEvent::new_with_kind(Char(' '), KeyModifiers::NONE, kind)));
    assert_eq!(space(KeyEventKind::Press), Some(Input::Key(Char(' '))));
    assert_eq!(space(KeyEventKind::Release), None);
}

#[test]
fn keys_out_of_turn_are_not_saved() {
    let mut scene = Scene::usual().turns(1).typed("55 ");
    assert_eq!(scene.press(Enter), None);
    let mut scene = scene.turns(1);
    assert_eq!(shown(&scene.table), shown(&Scene::usual().turns(2).table));
    assert_eq!(answer(&mut scene, Enter), Some(Answer::Wager(1)));
}

#[test]
fn a_question_is_answered_once() {
    let mut scene = Scene::usual().wager();
    assert_eq!(answer(&mut scene, Char(' ')), Some(Answer::Roll));
    assert_eq!(answer(&mut scene, Char(' ')), None);
}

#[test]
fn nothing_is_played_on_a_screen_too_small_to_show_it() {
    let mut scene = Scene::usual();
    assert_eq!(scene.table.press(&Input::Key(Enter), false), None);
    assert_eq!(answer(&mut scene, Enter), Some(Answer::Wager(1)));
}

#[test]
fn any_key_skips_the_tumble_and_does_nothing_else() {
    let landed = shown(&Scene::usual().turns(1).table);
    for key in [Char(' '), Enter, Char('r'), Char('7'), Up] {
        let mut scene = Scene::usual().wager().tumble();
        let in_the_air = shown(&scene.table);
        assert!(!in_the_air.contains("110") && landed.contains("110"), "{in_the_air}");
        assert_eq!(scene.press(key), None);
        assert_eq!(shown(&scene.ask().table), landed, "{key:?}");
    }
}

#[test]
fn chat_begun_during_a_tumble_is_chat() {
    let scene = Scene::usual().wager().tumble().typed("tvery good");
    assert!(shown(&scene.table).contains("Say: very good"));
}

#[test]
fn a_wager_that_is_not_whole_is_never_taken_for_another() {
    for typed in ["1.5", "-5", "1,050"] {
        let mut scene = Scene::usual().typed(typed);
        assert_eq!(answer(&mut scene, Enter), None, "{typed}");
        assert!(shown(&scene.table).contains("No wager"));
        assert_eq!(scene.press(Backspace), None);
        assert_eq!(answer(&mut scene.typed("15"), Enter), Some(Answer::Wager(15)));
    }
}

#[test]
fn the_question_of_resigning_goes_with_the_match() {
    let mut scene = Scene::usual().typed("r").finish();
    assert_eq!(scene.press(Char('y')), None);
    assert!(matches!(scene.wait(500), Some(Move::Act(_, Action::Answer(_, Answer::Again(true))))));
}

#[test]
fn a_wager_is_typed_or_stepped() {
    let cases: [(&str, &[KeyCode], u64); 11] = [
        ("", &[], 1),
        ("25", &[], 25),
        ("25", &[Backspace, Char('7')], 27),
        ("25", &[Right, Right, Left], 26),
        ("25", &[Up, Up], 40),
        ("25", &[Down, Down], 10),
        ("25", &[Right, Char('7')], 7),
        ("", &[Left, Down], 1),
        ("95", &[Up, Up, Right, Left], 99),
        // Too much is for the table to refuse, and is never cut down to all the chips.
        ("500", &[], 500),
        ("500", &[Left], 99),
    ];
    for (digits, keys, amount) in cases {
        let mut scene = Scene::usual().typed(digits);
        keys.iter().for_each(|&key| assert_eq!(scene.press(key), None));
        assert_eq!(answer(&mut scene, Enter), Some(Answer::Wager(amount)), "{digits} {keys:?}");
    }
}

#[test]
fn only_a_running_clock_wakes_the_screen() {
    let now = Instant::now();
    let wake = |clock_ms, clock_runs| {
        let mut timers = Timers::default();
        timers
            .take(&Update::Status(Status { clock_ms, clock_runs, ..Scene::usual().status() }), now);
        timers.next_change(now).map(|wake| wake - now)
    };
    assert_eq!(wake(None, false), None);
    assert_eq!(wake(Some(30_500), false), None);
    assert_eq!(wake(Some(0), true), None);
    let next_digit = Duration::from_millis(500)..Duration::from_millis(550);
    assert!(next_digit.contains(&wake(Some(30_500), true).unwrap()));
}

#[test]
fn the_chat_line_mutes_only_after_a_slash() {
    let sent = |line: &str| {
        let mut scene = Scene::usual();
        scene.press(KeyCode::Char('t'));
        scene.typed(line).press(KeyCode::Enter)
    };
    let mute = |muted| Some(Move::Mute { name: "Mary Ann".parse().unwrap(), muted });
    assert_eq!(sent("/mute Mary Ann"), mute(true));
    assert_eq!(sent(" /Unmute  Mary Ann "), mute(false));
    assert_eq!(sent("/mute"), None);
    assert!(matches!(sent("mute Bo"), Some(Move::Act(_, crate::session::Action::Say(_)))));
}
