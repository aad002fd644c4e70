//! Pages in a window as small as a phone's.

use craps_protocol::{DiceKind, Game, Joined};
use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::{
    FULL, draw, lists, replay, rows,
    scene::{self, LONG_NAMES, NAMES, Scene},
    shown, text,
};
use crate::{
    screen::{
        canvas::{LEAST, Page, WIDE, key_row::key_row},
        display::input::Input,
        help::Help,
        menu::{
            Menu,
            setup_forms::{self, Way},
        },
    },
    session::Update,
};

fn smallest(page: &impl Page) -> String {
    text(&draw(page, LEAST, FULL))
}

#[test]
fn every_phase() {
    let phases = scene::phases(NAMES, &scene::rules());
    let pages: Vec<_> = phases.iter().map(|(_, table)| smallest(table)).collect();
    assert_snapshot!(pages.join("\n\n"));
}

#[test]
fn other_pages() {
    let [_, (_, replay), ..] = replay::stages(NAMES, &scene::rules());
    let pages = [
        smallest(&Menu::default()),
        smallest(&Help::of(Game::Classic)),
        smallest(&setup_forms::form(Way::Host, &"Ana".parse().unwrap(), &[], &Default::default())),
        smallest(&lists::standings(LONG_NAMES)),
        smallest(&lists::past(LONG_NAMES)),
        smallest(&lists::stats(lists::MANY_ROLLS)),
        smallest(&replay),
    ];
    assert_snapshot!(pages.join("\n\n"));
}

#[test]
fn more_room_brings_back_the_pips() {
    let table = Scene::usual().turns(4).table;
    let pages = [(46, 19), (60, 20), (44, 28)].map(|size| text(&draw(&table, size, FULL)));
    assert_snapshot!(pages.join("\n\n"));
}

#[test]
fn the_question_the_clock_and_a_refusal_show_at_every_size() {
    let mut scene =
        Scene::hosting(LONG_NAMES, scene::rules(), scene::usual_invite()).begin().turns(4);
    assert_eq!(scene.sends("\n"), []);
    for size in (LEAST.0..=WIDE.0).flat_map(|x| (LEAST.1..=WIDE.1 + 2).map(move |y| (x, y))) {
        let page = text(&draw(&scene.table, size, FULL));
        for part in ["Your roll", "loses.", "clock 1:00", "Press Space", "Space roll", "q leave"] {
            assert!(page.contains(part), "no {part:?} at {size:?}:\n{page}");
        }
    }
}

#[test]
fn keys_are_dropped_whole_and_the_least_needed_first() {
    let keys =
        [("Space", "roll"), ("PgUp", "history"), ("t", "talk"), ("?", "help"), ("q", "leave")];
    let row = |width| key_row(&keys, width).to_string().trim_end().to_owned();
    assert_eq!(row(78), "Space roll   PgUp history   t talk   ? help   q leave");
    assert_eq!(row(35), "Space roll  t talk  ? help  q leave");
    assert_eq!(row(30), "Space roll   ? help   q leave");
}

#[test]
fn the_join_command_copies_as_one_line() {
    let invite =
        scene::invite("[fd12:3456:789a:bcde:f012:3456:789a:bcde]:65535", Some("K7F3Q2MDX4B6HZ5A"));
    let command = format!("craps join {}", invite.quoted());
    let table = Scene::hosting(NAMES, scene::rules(), invite).table;
    let mut buffer = draw(&Help::of(Game::Classic), LEAST, FULL);
    buffer.reset();
    let (row, verbatim) =
        crate::screen::canvas::render(&table, &mut buffer, FULL).verbatim.remove(0);
    assert_eq!(verbatim, command);
    assert!(rows(&buffer)[row.into()..].concat().starts_with(&command));
}

#[test]
fn a_long_form_scrolls_to_its_focus_and_shows_all_of_an_error() {
    let mut form = setup_forms::form(Way::Host, &"Ana".parse().unwrap(), &[], &Default::default());
    form.error = Some("Something is wrong. ".repeat(10) + "The end.");
    form.edit(&Input::Key(KeyCode::Up));
    let page = smallest(&form);
    assert!(page.contains("▶ Last match") && page.contains("end."), "{page}");
}

#[test]
fn the_words_under_the_dice_fit() {
    let mut rules = scene::rules();
    rules.dice = DiceKind::List("4 6".parse().unwrap());
    let table =
        Scene::hosting(["Computer", "Bo"], rules, scene::usual_invite()).begin().turns(1).table;
    for page in [shown(&table), smallest(&table)] {
        assert!(page.contains("Computer: point is 10"), "{page}");
    }
}

#[test]
fn the_dice_label_follows_the_match() {
    let mut table = Scene::usual().turns(1).table;
    let mut rules = scene::rules();
    rules.dice = DiceKind::Fair;
    let name = "Cy".parse().unwrap();
    let joined = Joined { table: "K7F3Q2".parse().unwrap(), seat: None, name, rules };
    table.take(Update::Joined { joined, invite: None }, false);
    assert!(shown(&table).lines().next().unwrap().ends_with("practice dice"), "{}", shown(&table));
}

#[test]
fn a_single_row_of_history_shows_the_start_of_its_sentence() {
    let table = Scene::hosting(NAMES, scene::rules(), scene::usual_invite()).table;
    let page = smallest(&table);
    assert!(page.contains("\n The first to 3 wins takes the match, …\n"), "{page}");
}
