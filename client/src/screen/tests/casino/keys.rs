//! What keys and clicks seal, and what they must not.

use crossterm::event::MouseButton;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use ratatui::{layout::Position, style::Modifier};

use super::{begun, hotseat, layout, midway, point_on};
use crate::{
    screen::{
        canvas::LEAST,
        display::input::Input,
        table::Move,
        tests::{FULL, USUAL, draw, rows, scene::Scene, shown},
    },
    session::{Action, Answer, Notice, Update},
};

const TO_PLACE_6: &str = "↑↑↑→→";

impl Scene {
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
        (" ", ""),
        ("p ", "pass=5"),
        ("ppf ", "pass=10 field=5"),
        ("ffff ", "field=20"),
        ("p\nf\n ", "pass=5 field=5"),
        ("\n++- ", "pass=10"),
        ("d\n25\n ", "dont-pass=25"),
        ("２５\n ", "pass=25"),
        ("max\n ", "pass=50"),
        ("7\n+ ", "pass=10"),
        ("fm ", "field=50"),
        ("pfx ", ""),
        ("pfu ", "pass=5"),
        ("pf\nuu ", ""),
        ("pf⌫ ", "pass=5"),
        ("pf⎋ ", ""),
        ("?field 5\n ", "field=5"),
        ("p\n⌫ ", "pass=5"),
        ("pp\n⌦ ", ""),
        ("p↑\n ", "pass=5 field=5"),
        ("Pа ", "pass=5 field=5"),
        ("pass 10, field 5\n ", "pass=10 field=5"),
        ("place 10 on 5\n+ ", "place-5=15"),
        ("do not pass 10\nroll\n", "dont-pass=10"),
        ("fie\t5\nx\n\x10\n ", "field=5"),
    ];
    for (keys, expected) in cases {
        assert_eq!(begun().seals(keys), layout(expected), "{keys:?}");
    }
}

#[test]
fn amounts_step_in_units_that_are_paid_exactly() {
    let on_six = || begun().typed(TO_PLACE_6);
    assert_eq!(on_six().seals("++ "), layout("place-6=12"));
    assert_eq!(on_six().seals("++++++++++ "), layout("place-6=48"));
    assert_eq!(on_six().seals("m\n+- "), layout("place-6=48"));
}

#[test]
fn most_and_same_mean_what_they_do_in_line_mode() {
    assert_eq!(begun().typed(TO_PLACE_6).seals("m "), layout("place-6=50"));
    assert_eq!(begun().throws(["field=5", ""]).throws(["", ""]).seals("s "), layout(""));
}

#[test]
fn the_cursor_leaves_a_spot_that_the_roll_has_shut() {
    let point_made =
        |scene: Scene, added| scene.throws([added, ""]).throws(["", ""]).throws(["", ""]);
    let mut won = point_made(point_on().typed("o\n"), "pass-odds=50");
    assert!(!shown(&won.table).contains("only while a point is on"), "{}", shown(&won.table));
    assert_eq!(won.seals("\n "), layout("pass=5"));

    let dont = begun().throws(["dont-pass=10", ""]).typed("o\n");
    assert_eq!(point_made(dont, "dont-pass-odds=60").seals("\n "), layout("dont-pass=5"));
    assert_eq!(point_made(point_on().typed("f\n"), "field=5").seals("\n "), layout("field=5"));
}

#[test]
fn one_key_takes_full_odds_and_one_repeats_the_bets() {
    assert_eq!(point_on().seals("o "), layout("pass=10 pass-odds=50"));
    assert_eq!(point_on().seals("odds 20\n "), layout("pass=10 pass-odds=20"));
    let standing = "pass=10 pass-odds=50 come-9=10 come-odds-9=40 come-5=5 place-8=12";
    assert_eq!(midway().seals(" "), layout(standing));
    assert_eq!(midway().seals("o "), layout(&format!("{standing} come-odds-5=20")));
    assert_eq!(midway().seals("s "), layout(&format!("{standing} come=5 field=5")));
    assert_eq!(midway().seals("ffs "), layout(&format!("{standing} come=5 field=10")));
    assert_eq!(begun().seals("ps "), layout("pass=5"));
    assert_eq!(midway().seals("x "), layout("pass=10 come-9=10 come-5=5"));
}

#[test]
fn a_letter_that_changes_nothing_is_dimmed_and_skipped_with_its_reason() {
    let cases: [(fn() -> Scene, _, _); 4] = [
        (begun, "c", "only while a point is on"),
        (begun, "o", "once it has a number"),
        (begun, "s", "No bet of the last roll"),
        (point_on, "d", "only when no point is on"),
    ];
    for (scene, letter, reason) in cases {
        let mut tried = scene().typed("f").typed(letter).shows(reason);
        let buffer = draw(&tried.table, USUAL, FULL);
        let dimmed =
            buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::CROSSED_OUT));
        assert_eq!(dimmed.map(|cell| cell.symbol()).collect::<String>(), letter);
        assert_eq!(tried.seals(" "), scene().seals("f "), "{letter}");
    }
    point_on().typed("-").shows("Pass is fixed at 10");
}

#[test]
fn a_call_that_is_refused_says_why_stays_on_the_line_and_is_never_said() {
    let refused = [
        ("51", "The limit on pass is 50."),
        ("1.5", "chips are whole"),
        ("field 5, come 5", "only while a point is on"),
        ("buy 4 20", "buy"),
    ];
    for (call, reason) in refused {
        let tried = begun().typed(call).shows(reason).typed("\n\n\n ").shows(reason);
        assert_eq!(tried.shows(&format!("› {call}")).seals("⎋ "), layout(""), "{call}");
    }
    begun().typed("plcae 6 12\n").shows("› plcae 6 12");
}

#[test]
fn letters_wait_on_the_line_while_bets_are_not_open() {
    let mut sealed = begun();
    sealed.seals("p ");
    let waiting = sealed.typed("oc \n").shows("not open").throws(["pass=5", ""]);
    assert_eq!(waiting.shows("› oc").seals("f "), layout("pass=5 pass-odds=25 come=5 field=5"));
}

#[test]
fn the_foot_says_what_enter_and_space_do_at_any_size() {
    let cases = [
        ("", "Space roll", "Enter add"),
        ("pf", "Space bet and roll", "Enter bet"),
        ("pass 10", "", "Enter bet"),
        ("t hello", "", "Enter say it"),
        ("hello", "", "Enter twice says it"),
        ("hello\n", "", "Enter say it"),
        ("r", "", "Enter resign"),
        ("r\n", "", "y yes   Enter no"),
        ("r\ny", "", "Enter resign"),
        ("pass 99", "", ""),
    ];
    for ((keys, space, enter), size) in
        cases.into_iter().flat_map(|case| [(case, LEAST), (case, USUAL)])
    {
        let foot = rows(&draw(&begun().typed(keys).table, size, FULL)).pop().unwrap();
        for (key, said) in [("Space", space), ("Enter", enter)] {
            assert!(
                foot.contains(said) && foot.contains(key) != said.is_empty(),
                "{keys:?}: {foot}"
            );
        }
    }
}

#[test]
fn what_is_previewed_is_what_is_sealed() {
    let calls = [
        "pass 10",
        "place 6 8 12",
        "32 across",
        "field -5",
        "place 6 +6",
        "press 8",
        "off",
        "on",
        "undo",
        "horn 4",
        "hardways 2",
        "odds 2x",
        "all odds max",
        "come 10, field 5",
        "25",
        "max",
    ];
    // The felt and the strip, without the cursor.
    let felt = |scene: &Scene| {
        rows(&draw(&scene.table, USUAL, FULL))[6..18].join("\n").replace(['▶', '◀'], "│")
    };
    let mut rng = StdRng::seed_from_u64(20);
    let mut different = std::collections::HashSet::new();
    for _ in 0..300 {
        let start = [begun, point_on, midway].choose(&mut rng).unwrap();
        let (mut scene, mut keys) = (start(), String::new());
        for _ in 0..rng.random_range(1..6) {
            let letters = (0..rng.random_range(1..5)).filter_map(|_| b"pdcfomsxu".choose(&mut rng));
            let letters: String = letters.map(|&letter| char::from(letter)).collect();
            keys += ["\n⎋", "⎋", "\n⎋↑", "\n⎋→+"].choose(&mut rng).unwrap();
            keys += if rng.random() { &letters } else { calls.choose(&mut rng).unwrap() };
        }
        scene = scene.typed(&keys);
        let previewed = felt(&scene);
        let rolls = shown(&scene.table).contains("Space bet and roll");
        let sealed = scene.seals(if rolls { " " } else { "\n⎋ " });
        let seat = craps_protocol::Seat::ZERO;
        assert_eq!(scene.state().betting(seat).check(&sealed), Ok(()), "{keys:?}");
        let told = start().told(Update::Notice(Notice::AlreadySealed(seat, sealed.clone())));
        assert_eq!(previewed, felt(&told), "{keys:?}");
        different.insert(sealed);
    }
    assert!(different.len() > 100, "{}", different.len());
}

#[test]
fn no_chat_sentence_resigns_or_leaves_at_any_prompt() {
    let sentences = [
        "good luck",
        "nice one",
        "that was close",
        "so close",
        "of course",
        "no way",
        "yes please",
        "you win",
        "quite a roll",
        "quit while you are ahead",
        "resign already",
        "r u there",
        "really?",
        "do it",
        "come on six",
        "oops",
        "off we go",
        "hello there",
        "how are you",
        "I need a seven",
        "very well played",
        "one more?",
        "sorry, phone",
        "u ok",
        "gg",
        "lol",
        "wow, three in a row",
        "not again!",
        "ну ты даёшь",
        "see you next week",
    ];
    let prompts: [fn() -> Scene; 11] = [
        begun,
        midway,
        || begun().rolling(["", ""], true),
        || begun().typed("r\n"),
        || begun().typed("q\n"),
        Scene::usual,
        || Scene::usual().typed("100\n"),
        || Scene::usual().wager(),
        || Scene::usual().turns(1),
        || Scene::usual().finish(),
        || Scene::usual().typed("?"),
    ];
    let mut rolled = std::collections::BTreeSet::new();
    for (sentence, prompt) in sentences.into_iter().flat_map(|text| prompts.map(|at| (text, at))) {
        for sent in prompt().sends(&format!("{sentence}\n\n")) {
            match sent {
                Move::Act(_, Action::Say(_)) => {}
                Move::Act(_, Action::Answer(_, Answer::Bets(_))) => drop(rolled.insert(sentence)),
                other => panic!("{sentence:?} sends {other:?}"),
            }
        }
    }
    // Their first word is a run of quick letters.
    assert_eq!(Vec::from_iter(rolled), ["of course", "so close", "u ok"]);
}

#[test]
fn the_mouse_places_takes_down_and_rolls() {
    use MouseButton::{Left, Middle, Right};
    for size in [LEAST, USUAL, (160, 50)] {
        let mut scene = begun().typed("p");
        for button in [Left, Left, Left, Right, Middle] {
            assert_eq!(scene.click(button, "FIELD", size), None);
        }
        assert_eq!(scene.seals(" "), layout("pass=5 field=10"), "{size:?}");
    }
    let mut scene = begun();
    scene.click(Left, "SIX", USUAL);
    let Some(Move::Act(_, Action::Answer(_, sealed))) =
        scene.typed("pass 10").click(Left, "▄", USUAL)
    else {
        panic!("the dice did not roll");
    };
    assert_eq!(sealed, Answer::Bets(layout("pass=10 place-6=6")));
}

#[test]
fn the_arrows_reach_every_spot_that_takes_a_bet() {
    for size in [LEAST, USUAL] {
        let mut scene = begun();
        draw(&scene.table, size, FULL);
        let mut cells = std::collections::HashSet::new();
        scene = scene.typed("↑↑↑↑↑↑↑");
        for _ in 0..7 {
            scene = scene.typed("←←←←←←");
            for _ in 0..6 {
                let page = rows(&draw(&scene.table, size, FULL));
                let mut marks = (0..).zip(&page).skip(2);
                cells.extend(marks.find_map(|(y, row)| Some((y, row.find('▶')?))));
                scene = scene.typed("→");
            }
            scene = scene.typed("↓");
        }
        // The 12 come and don't come numbers share a cell with their odds.
        assert_eq!(cells.len(), 47 - 12, "{size:?}");
    }
}

#[test]
fn in_hot_seat_the_second_player_sees_nothing_of_the_first_ones_bets() {
    let second_sees = |keys: &str| {
        let mut scene = hotseat();
        scene.seals(keys);
        [shown(&scene.table), shown(&scene.asks_second().typed("\x10u").table)]
    };
    assert_eq!(second_sees("place 6 5\nppfc "), second_sees(" "));
    let mut scene = hotseat();
    scene.seals("f d");
    assert_eq!(scene.asks_second().seals(" "), layout("dont-pass=5"));
}
