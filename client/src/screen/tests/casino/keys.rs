//! What keys and clicks seal, and what they must not.

use craps_protocol::casino::Layout;
use crossterm::event::{
    KeyCode::{self, Backspace, Char, Down, Enter, Left, Right, Up},
    MouseButton,
};
use ratatui::layout::Position;

use super::{begun, hotseat, layout, midway, point_on};
use crate::{
    screen::{
        canvas::LEAST,
        input::Input,
        table::Move,
        tests::{FULL, USUAL, draw, rows, scene::Scene, shown},
    },
    session::{Action, Answer},
};

fn bets(sent: Option<Move>) -> Layout {
    match sent {
        Some(Move::Act(_, Action::Answer(_, Answer::Bets(bets)))) => bets,
        other => panic!("{other:?} seals nothing"),
    }
}

impl Scene {
    /// Presses keys at the pace of someone who means each of them.
    fn keys(mut self, keys: impl IntoIterator<Item = KeyCode>) -> Self {
        for key in keys {
            assert_eq!(self.press(key).or(self.wait(600)), None, "{key}");
        }
        self
    }

    /// The same, with a line end for Enter.
    fn taps(self, keys: &str) -> Self {
        self.keys(keys.chars().map(|c| if c == '\n' { Enter } else { Char(c) }))
    }

    /// What Space seals after a pause.
    fn seals(&mut self) -> Layout {
        assert_eq!(self.wait(5000), None);
        bets(self.press(Char(' ')))
    }

    fn click(&mut self, button: MouseButton, label: &str, size: (u16, u16)) -> Option<Move> {
        let rows = rows(&draw(&self.table, size, FULL));
        let (y, (before, _)) =
            (0..).zip(&rows).find_map(|(y, row)| Some((y, row.split_once(label)?))).unwrap();
        let at = Position::new(before.chars().count() as u16, y);
        self.table.press(&Input::Click(button, at), true)
    }
}

#[test]
fn keys_arrange_bets() {
    let cases = [
        ("", ""),
        ("p", "pass=5"),
        ("ppf", "pass=10 field=5"),
        ("\n++-", "pass=10"),
        ("d25\n", "dont-pass=25"),
        ("２５\n", "pass=25"),
        ("7\n+", "pass=10"),
        ("fm", "field=50"),
        ("pfx", ""),
        ("Pа", "pass=5 field=5"),
    ];
    for (keys, expected) in cases {
        assert_eq!(begun().taps(keys).seals(), layout(expected), "{keys:?}");
    }
    assert_eq!(begun().typed("max").keys([Enter]).seals(), layout("pass=50"));
    assert_eq!(begun().taps("25").keys([Up, Enter]).seals(), layout("pass=25 field=5"));
    assert_eq!(begun().taps("pp").keys([Backspace]).seals(), layout(""));
}

#[test]
fn amounts_step_in_units_that_are_paid_exactly() {
    let on_six = || begun().keys([Up, Up, Up, Right, Right]);
    assert_eq!(on_six().taps("++").seals(), layout("place-6=12"));
    assert_eq!(on_six().taps("++++++++++").seals(), layout("place-6=48"));
    assert_eq!(on_six().taps("m+-").seals(), layout("place-6=48"));
}

#[test]
fn most_and_same_mean_what_they_do_in_line_mode() {
    assert_eq!(begun().keys([Up, Up, Up, Right, Right]).taps("m").seals(), layout("place-6=50"));
    let sat_out = begun().throws(["field=5", ""]).throws(["", ""]);
    assert_eq!(sat_out.taps("s").seals(), layout(""));
}

#[test]
fn the_cursor_leaves_a_spot_that_the_roll_has_shut() {
    let point_made =
        |scene: Scene, added| scene.throws([added, ""]).throws(["", ""]).throws(["", ""]);
    let won = point_made(point_on().taps("o"), "pass-odds=50");
    assert!(!shown(&won.table).contains("only while a point is on"), "{}", shown(&won.table));
    assert_eq!(won.taps("\n").seals(), layout("pass=5"));

    let lost = point_made(begun().throws(["dont-pass=10", ""]).taps("o"), "dont-pass-odds=60");
    assert_eq!(lost.taps("\n").seals(), layout("dont-pass=5"));
    let still_open = point_made(point_on().taps("f"), "field=5");
    assert_eq!(still_open.taps("\n").seals(), layout("field=5"));
}

#[test]
fn one_key_takes_full_odds_and_one_repeats_the_bets() {
    assert_eq!(point_on().taps("o").seals(), layout("pass=10 pass-odds=50"));
    let standing = "pass=10 pass-odds=50 come-9=10 come-odds-9=40 come-5=5 place-8=12";
    assert_eq!(midway().seals(), layout(standing));
    assert_eq!(midway().taps("o").seals(), layout(&format!("{standing} come-odds-5=20")));
    assert_eq!(midway().taps("s").seals(), layout(&format!("{standing} come=5 field=5")));
    assert_eq!(midway().taps("ffs").seals(), layout(&format!("{standing} come=5 field=10")));
    assert_eq!(begun().taps("ps").seals(), layout("pass=5"));
    assert_eq!(midway().taps("x").seals(), layout("pass=10 come-9=10 come-5=5"));
}

#[test]
fn a_bet_that_is_not_allowed_gets_its_reason_and_changes_nothing() {
    let cases: [(fn() -> Scene, _, _); 7] = [
        (begun, "51\n", "The limit on pass is 50."),
        (begun, "1.5\n", "chips are whole"),
        (begun, "c", "only while a point is on"),
        (begun, "o", "once it has a number"),
        (begun, "s", "No bet of the last roll"),
        (point_on, "-", "Pass is fixed at 10"),
        (point_on, "d", "only when no point is on"),
    ];
    for (scene, keys, reason) in cases {
        let mut tried = scene().taps(keys);
        assert!(shown(&tried.table).contains(reason), "{}", shown(&tried.table));
        assert_eq!(tried.seals(), scene().seals(), "{keys:?}");
    }
}

#[test]
fn a_stray_sentence_neither_seals_nor_changes_bets() {
    let sentences = [
        "nice one",
        "so good",
        "o wow",
        "do it",
        "come on six",
        "ooh la",
        "food coma",
        "of course",
        "I see",
    ];
    for (sentence, pace) in sentences.into_iter().flat_map(|s| [0, 200, 800].map(|ms| (s, ms))) {
        for scene in [begun, midway] {
            // A letter, a space and a long pause is how a bet is made and sealed.
            if sentence == "o wow" && pace == 800 {
                continue;
            }
            let mut typed = scene();
            for key in sentence.chars().map(Char).chain([Enter]) {
                assert_eq!(typed.press(key).or(typed.wait(pace)), None, "{sentence}: {key}");
            }
            assert_eq!(typed.seals(), scene().seals(), "{sentence} at {pace}");
        }
    }
}

fn briskly(mut scene: Scene, keys: &str) -> Scene {
    for key in keys.chars().map(|c| if c == '\n' { Enter } else { Char(c) }) {
        assert_eq!(scene.press(key).or(scene.wait(200)), None, "{key}");
    }
    scene
}

#[test]
fn brisk_letters_are_bets_if_each_makes_one() {
    assert_eq!(briskly(begun(), "pf").seals(), layout("pass=5 field=5"));
    assert_eq!(bets(briskly(point_on(), "oc ").wait(1000)), layout("pass=10 pass-odds=50 come=5"));
    for word in
        ["do", "so", "So, what now", "of", "ofc", "xD", "oops", "oof", "mom", "ocean", "ftw", "mtg"]
    {
        for scene in [begun, point_on, midway] {
            assert_eq!(briskly(scene(), word).seals(), scene().seals(), "{word}");
        }
    }
    for words in ["do it", "o ok", "m maybe"] {
        assert_eq!(briskly(hotseat(), words).seals(), layout(""), "{words}");
    }
    assert_eq!(briskly(hotseat(), "most\n").seals(), layout("pass=50"));

    assert_eq!(briskly(begun(), "pmf").seals(), layout("pass=50 field=5"));

    let mut alone = briskly(hotseat(), "po");
    assert!(shown(&alone.table).contains("once it has a number"), "{}", shown(&alone.table));
    assert_eq!(alone.seals(), layout("pass=5"));
}

#[test]
fn a_space_straight_after_a_bet_that_was_not_made_says_why_before_it_rolls() {
    for scene in [begun, hotseat] {
        let mut hurried = briskly(scene(), "c ");
        let page = shown(&hurried.table);
        assert!(page.contains("only while a point is on") && page.contains("without it"), "{page}");
        assert_eq!(bets(hurried.press(Char(' ')).or(hurried.wait(450))), layout(""));
    }
    let early = briskly(briskly(begun().rolling(["field=5", ""], true), "f").ask(), " ");
    assert!(shown(&early.table).contains("before bets were open"), "{}", shown(&early.table));
    assert_eq!(bets(briskly(early, "f ").wait(450)), layout("field=5"));

    // Out of habit, people press the key of a bet that is still standing.
    for habit in ["p ", "s "] {
        let mut scene = briskly(begun().throws(["pass=50", ""]), habit);
        assert_eq!(bets(scene.wait(450)), layout("pass=50"));
    }
}

#[test]
fn a_held_letter_and_a_paste_change_nothing() {
    let mut held = begun().taps("f");
    for _ in 0..30 {
        assert_eq!(held.press(Char('f')).or(held.wait(30)), None);
    }
    assert_eq!(held.seals(), layout(""));

    let mut pasted = begun();
    assert_eq!(pasted.table.press(&Input::Paste("pass 25 \n\n".into()), true), None);
    assert_eq!(pasted.press(Char(' ')), None);
    assert_eq!(pasted.seals(), layout(""));
}

#[test]
fn a_seal_straight_after_a_letter_shows_that_it_waits() {
    let mut scene = begun().typed("p ");
    assert!(shown(&scene.table).contains("Placing your chips"));
    assert_eq!(bets(scene.wait(450)), layout("pass=5"));
    assert_eq!(scene.press(Char(' ')).or(scene.wait(5000)), None);
}

#[test]
fn the_mouse_places_takes_down_and_rolls() {
    for size in [LEAST, USUAL, (160, 50)] {
        let mut scene = begun();
        for button in [MouseButton::Left, MouseButton::Left, MouseButton::Left, MouseButton::Right]
        {
            assert_eq!(scene.click(button, "FIELD", size), None);
        }
        assert_eq!(scene.seals(), layout("field=10"), "{size:?}");
    }
    let mut scene = begun();
    scene.click(MouseButton::Left, "SIX", USUAL);
    assert_eq!(bets(scene.click(MouseButton::Left, "▄", USUAL)), layout("place-6=6"));
}

#[test]
fn the_arrows_reach_every_spot_that_takes_a_bet() {
    for size in [LEAST, USUAL] {
        let mut scene = begun();
        draw(&scene.table, size, FULL);
        let mut cells = std::collections::HashSet::new();
        scene = scene.keys([Up; 7]);
        for _ in 0..7 {
            scene = scene.keys([Left; 6]);
            for _ in 0..6 {
                let page = rows(&draw(&scene.table, size, FULL));
                let mut marks = (0..).zip(&page).skip(2);
                cells.extend(marks.find_map(|(y, row)| Some((y, row.find('▶')?))));
                scene = scene.keys([Right]);
            }
            scene = scene.keys([Down]);
        }
        // The 12 come and don't come numbers share a cell with their odds.
        assert_eq!(cells.len(), 47 - 12, "{size:?}");
    }
}

#[test]
fn in_hot_seat_the_second_player_sees_nothing_of_the_first_ones_bets() {
    let second_sees = |keys: &str| {
        let mut scene = hotseat().taps(keys);
        scene.seals();
        [shown(&scene.table), shown(&scene.asks_second().table)]
    };
    assert_eq!(second_sees("ppf35\n"), second_sees(""));
    let mut scene = hotseat().taps("f");
    scene.seals();
    assert_eq!(scene.asks_second().taps("d").seals(), layout("dont-pass=5"));
}

#[test]
fn two_letters_in_a_hurry_are_not_shown_as_an_amount() {
    let page = shown(&begun().typed("po").table);
    assert!(page.contains("Press p to put 5") && !page.contains("Enter bet"), "{page}");
    assert!(!shown(&briskly(begun(), "m maybe").table).contains("Amount:"));
    assert!(shown(&begun().typed("max").table).contains("Amount:  max"));
}
