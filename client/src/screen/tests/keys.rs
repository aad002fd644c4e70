//! What keys do at the table, and when the screen wakes without one.

use std::time::{Duration, Instant};

use craps_protocol::{Code, Refusal, Status};
use crossterm::event::{Event, KeyCode::Char, KeyEvent, KeyEventKind, KeyModifiers};

use super::{
    inputs,
    scene::{Scene, rules},
    shown,
};
use crate::{
    screen::{display::input::Input, table::Move},
    session::{Action, Answer, Update},
    table_client::Timers,
};

fn rich() -> Scene {
    let mut rules = rules();
    rules.chips = 5000;
    Scene::solo("Ana", rules)
}

#[test]
fn a_release_is_no_press() {
    let space =
        |kind| Input::of(Event::Key(KeyEvent::new_with_kind(Char(' '), KeyModifiers::NONE, kind)));
    assert_eq!(space(KeyEventKind::Press), Some(Input::Key(Char(' '))));
    assert_eq!(space(KeyEventKind::Release), None);
}

#[test]
fn space_and_enter_out_of_turn_are_not_saved_but_text_stays() {
    let waited = Scene::usual().turns(1).typed(" \n ").turns(1);
    assert_eq!(shown(&waited.table), shown(&Scene::usual().turns(2).table));
    let mut early = Scene::usual().turns(1).typed("2\n").shows("No wager is asked").turns(1);
    assert_eq!(early.answers("5\n"), Answer::Wager(25));
}

#[test]
fn a_question_is_answered_once() {
    assert_eq!(Scene::usual().wager().answers("  "), Answer::Roll);
}

#[test]
fn nothing_is_played_on_a_screen_too_small_to_show_it() {
    let mut scene = Scene::usual();
    inputs("25\n").for_each(|input| assert_eq!(scene.table.press(&input, false), None));
    assert_eq!(scene.answers("\n"), Answer::Wager(25));
}

#[test]
fn space_and_enter_only_end_the_tumble() {
    let landed = shown(&Scene::usual().turns(1).table);
    for key in [" ", "\n"] {
        let scene = Scene::usual().wager().tumble();
        let in_the_air = shown(&scene.table);
        assert!(!in_the_air.contains("110") && landed.contains("110"), "{in_the_air}");
        assert_eq!(shown(&scene.typed(key).ask().table), landed, "{key:?}");
    }
}

#[test]
fn any_other_key_ends_the_tumble_and_acts() {
    Scene::usual().wager().tumble().typed("v").shows("110").shows("› v");
    Scene::usual().wager().tumble().typed("?").shows("How to play");
    // The dice are thrown between two words.
    Scene::usual().wager().typed("very").tumble().typed(" good").shows("› very good");
}

#[test]
fn a_wager_is_typed_or_stepped() {
    let cases = [
        ("", 1),
        ("25", 25),
        ("２５", 25),
        ("$25", 25),
        ("wager 25", 25),
        ("25⌫7", 27),
        ("25←1", 215),
        ("123\x1545", 45),
        ("25⎋", 1),
        ("→→←", 2),
        ("↑↑→↓", 20),
        ("←↓", 1),
        ("↑7", 7),
        ("all", 5000),
        ("2K", 2000),
    ];
    for (keys, amount) in cases {
        assert_eq!(rich().typed(keys).answers("\n"), Answer::Wager(amount), "{keys:?}");
    }
}

#[test]
fn a_wager_that_is_refused_stays_on_the_line_to_be_mended() {
    for typed in ["1.5", "-5", "1,050", "500", "0"] {
        let scene = Scene::usual().typed(typed).typed("\n\n").shows("No wager");
        let mut mended = scene.shows(&format!("› {typed}")).typed(&"⌫".repeat(typed.len()));
        assert_eq!(mended.answers("15\n"), Answer::Wager(15));
    }
}

#[test]
fn a_paste_is_only_text() {
    let mut scene = rich();
    assert_eq!(scene.table.press(&Input::Paste("25\n".into()), true), None);
    assert_eq!(scene.shows("taken as pasted text. Press Enter").answers("\n"), Answer::Wager(25));
    let mut scene = rich();
    scene.table.press(&Input::Paste("25".into()), true);
    assert!(!super::shown(&scene.table).contains("pasted"));
    let mut scene = Scene::usual().wager();
    assert_eq!(scene.table.press(&Input::Paste("r\ny\n \n".into()), true), None);
    scene.shows("› r y").shows("Your roll");
}

#[test]
fn resigning_leaving_and_going_all_in_are_confirmed_once() {
    for keys in ["r\ny\n", "R\nY\n", "к\nн\n", "ｒ\nｙ\n", "resign\nyes\n"] {
        assert_eq!(Scene::usual().does(keys), Action::Resign, "{keys}");
    }
    assert_eq!(Scene::usual().typed("q\n").shows("and leave?").does("y\n"), Action::Quit);
    assert_eq!(rich().typed("q\n").shows("Leave the table?").does("y\n"), Action::Quit);
    let all_in = || Scene::usual().typed("100\n").shows("the match is lost");
    assert_eq!(all_in().answers("y\n"), Answer::Wager(100));
    assert_eq!(all_in().answers("25\n"), Answer::Wager(25));
    for declined in ["\n", "n\n", "⎋"] {
        Scene::usual().typed("r\n").typed(declined).shows("Your wager").typed("y\n");
    }
}

#[test]
fn the_question_of_resigning_goes_with_the_match() {
    assert_eq!(Scene::usual().typed("r\n").finish().answers("y\n"), Answer::Again(true));
}

#[test]
fn a_rematch_takes_a_letter_and_enter() {
    let over = || Scene::usual().finish().typed("\n ⎋");
    assert_eq!(
        over().shows("y play again").typed("y").shows("Enter play again").answers("\n"),
        Answer::Again(true)
    );
    for keys in ["n\n", "т\n", "q\n", "no\n"] {
        assert_eq!(over().does(keys), Action::Quit, "{keys}");
    }
}

#[test]
fn escape_never_leaves() {
    Scene::usual().typed("hello⎋⎋⎋").shows("Your wager");
}

#[test]
fn text_is_said_after_t_or_on_a_second_enter() {
    let said = Action::Say("that was close".parse().unwrap());
    let after_bare_word =
        ["t\nthat was close\n", "t\n\n that was close\n", "say\nthat was close\n"];
    let at_once = ["t that was close\n", "say that was close\n", "that was close\n\n"];
    for keys in at_once.into_iter().chain(after_bare_word) {
        assert_eq!(Scene::usual().wager().does(keys), said, "{keys:?}");
    }
    // An edit takes back the first Enter.
    Scene::usual().typed("that wa\ns\n").shows("Press Enter again");
    rich().typed("hello\n\n").shows("› hello");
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
fn chat_that_the_server_refuses_comes_back_to_the_line_as_it_was() {
    let mut scene = Scene::usual();
    assert_eq!(scene.does("/me waves\n\n"), Action::Say("/me waves".parse().unwrap()));
    let refusal = Refusal::new(Code::TooFast, "Chat is limited.");
    scene.told(Update::Refused(refusal.into())).shows("Chat is limited.").shows("› /me waves");
}

#[test]
fn mute_takes_a_name() {
    let mute = |muted| [Move::Mute { name: "Mary Ann".parse().unwrap(), muted }];
    assert_eq!(Scene::usual().sends("mute Mary Ann\n"), mute(true));
    assert_eq!(Scene::usual().sends("/Unmute  Mary Ann \n"), mute(false));
    Scene::usual().typed("mute\n").shows("Say whom");
}
