//! What the casino table looks like in each phase, at each size, and on plain terminals.

use std::time::Duration;

use craps_protocol::{Seat, limits};
use insta::assert_snapshot;
use ratatui::{buffer::Buffer, layout::Rect};

use super::{begun, layout, midway, point_on, rules};
use crate::{
    screen::{
        canvas::{self, LEAST, theme::Theme},
        table::Table,
        tests::{
            FULL, USUAL, draw, rows,
            scene::{LONG_NAMES, NAMES, Scene, usual_invite},
            shown,
            sizes::draws_at_any_size,
            text,
        },
    },
    session::{Notice, Update},
};

const PLAIN: Theme = Theme { colour: false, unicode: false, ..FULL };

fn drawn_match() -> Scene {
    Scene::hosting(NAMES, rules(1), usual_invite()).begin().throws(["", ""])
}

#[test]
fn phases() {
    let phases = [
        ("first_bets", begun()),
        ("midway", midway().has_sealed(Seat::ONE)),
        ("tumbling", point_on().rolling(["come=10", "field=15"], true)),
        ("seven_out", midway().throws(["", ""]).throws(["pass=5", ""]).throws(["", ""])),
        ("draw", drawn_match()),
        ("solo", Scene::solo("Ana", rules(2)).throws(["pass=10", ""])),
        ("help", begun().typed("?")),
    ];
    for (phase, scene) in phases {
        assert_snapshot!(phase, shown(&scene.table));
    }
}

#[test]
fn sizes() {
    assert_snapshot!("large", text(&draw(&midway().table, (120, 40), FULL)));
    let smallest = [begun(), midway().typed("f"), drawn_match(), begun().typed("?")];
    let smallest = smallest.map(|scene| text(&draw(&scene.table, LEAST, FULL)));
    assert_snapshot!("smallest", smallest.join("\n\n"));
}

#[test]
fn ascii_without_colour() {
    let table = midway().table;
    assert_snapshot!(text(&draw(&table, USUAL, PLAIN)));
    for size in [LEAST, USUAL, (120, 40)] {
        let [plain, full] = [PLAIN, FULL].map(|theme| text(&draw(&table, size, theme)));
        assert!(plain.is_ascii(), "{plain}");
        assert_eq!(plain.matches('?').count(), full.matches('?').count(), "{plain}");
    }
}

#[test]
fn it_draws_at_any_size() {
    let mut rich = rules(30);
    rich.chips = limits::STAKE;
    let bets = format!("pass={0} field={0} place-6={0}", limits::STAKE / 10);
    let rich = Scene::hosting(LONG_NAMES, rich, usual_invite()).begin().throws([&bets, &bets]);
    for scene in [rich.typed("q\n"), drawn_match()] {
        draws_at_any_size(&scene.table);
    }
}

#[test]
fn a_come_bet_travels_to_its_number() {
    let mut table = point_on().rolling(["come=35", ""], true).table;
    let row_of_chip = |table: &Table| {
        rows(&draw(table, USUAL, FULL)).iter().position(|row| row.contains("▐35▌")).unwrap()
    };
    let mut path = vec![row_of_chip(&table)];
    for _ in 0..40 {
        table.now += Duration::from_millis(50);
        table.animate();
        path.push(row_of_chip(&table));
    }
    path.dedup();
    assert_eq!(path, [11, 10, 9, 8]);
}

#[test]
fn a_screen_that_wakes_late_skips_the_faces_that_it_missed() {
    let after = |wakes: u32, millis| {
        let mut table = point_on().rolling(["come=35", ""], true).table;
        for _ in 0..wakes {
            table.now += Duration::from_millis(millis);
            table.animate();
        }
        rows(&draw(&table, USUAL, FULL))
    };
    assert_eq!(after(1, 550), after(110, 5));
    assert_ne!(after(1, 550), after(1, 300));
}

#[test]
fn the_mouse_is_taken_only_while_there_are_bets_to_make() {
    let wants_mouse = |scene: Scene| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, USUAL.0, USUAL.1));
        canvas::render(&scene.table, &mut buffer, FULL).wants_mouse
    };
    assert!(wants_mouse(begun()));
    let waiting = Scene::hosting(NAMES, rules(30), usual_invite());
    for scene in [waiting, drawn_match(), Scene::usual()] {
        assert!(!wants_mouse(scene));
    }
}

#[test]
fn a_newcomer_is_led_to_a_pass_bet_with_odds() {
    assert!(shown(&begun().table).contains("Press p to put 5 on the pass line"));
    assert!(shown(&begun().typed("p").table).contains("Space rolls."));
    assert!(shown(&point_on().table).contains("Press o to back your bet with odds"));
    assert!(!shown(&midway().table).contains("Press o"));
}

#[test]
fn chat_is_seen_at_every_size_and_after_the_match() {
    for size in [LEAST, USUAL] {
        for scene in [begun(), midway().typed("f"), drawn_match()] {
            let page = text(&draw(&scene.chat("good luck").table, size, FULL));
            assert!(page.contains("Bo: good luck"), "{page}");
        }
    }
}

#[test]
fn bets_that_the_last_call_sends_back_leave_the_felt() {
    let felt_after = |bets| {
        let scene = Scene::hosting(NAMES, rules(1), usual_invite()).begin().throws(bets);
        let page = shown(&scene.table);
        page.split_once("Ana rolls").unwrap().0.lines().take(18).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(felt_after(["pass=10 place-8=12", "hard-4=2"]), felt_after(["pass=10", ""]));
}

#[test]
fn bets_that_an_earlier_run_sealed_are_on_the_felt() {
    let notice = Notice::AlreadySealed(Seat::ZERO, layout("field=17"));
    let page = shown(&begun().told(Update::Notice(notice)).table);
    assert!(page.contains("▐17▌ on the table") && page.contains("sealed 17 on field"), "{page}");
}
