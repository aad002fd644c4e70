//! Terminals without Unicode or colour, and names that are not one column a letter.

use craps_protocol::Game;
use insta::assert_snapshot;
use ratatui::{buffer::Buffer, style::Color};
use unicode_width::UnicodeWidthStr;

use super::{
    FULL, USUAL, draw, lists, replay, rows,
    scene::{self, LONG_NAMES, NAMES, Scene},
    shown, text,
};
use crate::screen::{canvas::theme::Theme, help::Help, menu::Menu};

const ASCII: Theme = Theme { unicode: false, ..FULL };
const NO_COLOUR: Theme = Theme { colour: false, ..FULL };

fn every_page(names: [&str; 2], theme: Theme) -> Vec<Buffer> {
    let tables = scene::phases(names, &scene::rules());
    let tables = tables.iter().map(|(_, table)| draw(table, USUAL, theme));
    let replays = replay::stages(names, &scene::rules());
    let replays = replays.iter().map(|(_, replay)| draw(replay, USUAL, theme));
    let others = [
        draw(&Menu::default(), USUAL, theme),
        draw(&Help::of(Game::Classic), USUAL, theme),
        draw(&super::lobby::Room::new(names).challenged("Gus"), USUAL, theme),
        draw(&lists::standings(names), USUAL, theme),
        draw(&lists::past(names), USUAL, theme),
        draw(&lists::stats(lists::MANY_ROLLS), USUAL, theme),
    ];
    tables.chain(replays).chain(others).collect()
}

#[test]
fn ascii() {
    assert_snapshot!(text(&draw(&Scene::usual().turns(4).table, USUAL, ASCII)));
    for page in every_page(LONG_NAMES, ASCII) {
        assert!(page.content.iter().all(|cell| cell.symbol().is_ascii()), "{}", text(&page));
    }
}

#[test]
fn every_symbol_of_ours_has_an_ascii_likeness() {
    let unknown = |page| text(page).matches('?').count();
    let (reduced, whole) = (every_page(NAMES, ASCII), every_page(NAMES, FULL));
    for (reduced, whole) in reduced.iter().zip(&whole) {
        assert_eq!(unknown(reduced), unknown(whole), "{}", text(reduced));
    }
}

#[test]
fn no_colour() {
    assert_snapshot!(text(&draw(&Scene::usual().turns(4).table, USUAL, NO_COLOUR)));
    let coloured = |page: &Buffer| {
        page.content.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(every_page(NAMES, FULL).iter().all(coloured));
    for page in every_page(NAMES, NO_COLOUR) {
        assert!(!coloured(&page), "{}", text(&page));
    }
}

/// The columns of the upright borders in each row.
fn borders(page: &Buffer) -> Vec<Vec<usize>> {
    let columns = |row: &String| {
        let found = row.match_indices(|symbol| "│┃║╭╮╰╯┏┓┗┛╔╗╚╝▐▌".contains(symbol));
        found.map(|(at, _)| row[..at].width()).collect()
    };
    rows(page).iter().map(columns).collect()
}

#[test]
fn wide_and_accented_names() {
    let scene = Scene::hosting(LONG_NAMES, scene::rules(), scene::invite("192.168.1.20", None));
    assert_snapshot!(shown(&scene.begin().turns(4).table));
    for (long, short) in every_page(LONG_NAMES, FULL).iter().zip(every_page(NAMES, FULL)) {
        // Long names wrap the result onto more rows, which takes the chart's, so the rows that differ
        // must be full width or have no borders.
        for (row, usual) in borders(long).into_iter().zip(borders(&short)) {
            let is_moved = (row == [0, 79] || row.is_empty()) && usual.len() <= 2;
            assert!(row == usual || is_moved, "{}", text(long));
        }
    }
}

#[test]
fn watchers_are_named_though_the_top_row_has_no_room() {
    use crate::session::Update;
    let names = ["Christopher", "Mary Ann"].map(|name| name.parse().unwrap());
    let scene = Scene::usual().told(Update::Watchers(names.into()));
    let status = craps_protocol::Status { watchers: 3, ..scene.status() };
    let page = super::text(&super::draw(&scene.told(Update::Status(status)).table, (80, 24), FULL));
    assert!(page.contains("Christopher, Mary Ann +1 watching"), "{page}");
}

#[test]
fn a_watcher_who_is_named_is_not_also_counted() {
    use crate::session::Update;
    let page_with = |watchers| {
        let scene = Scene::usual().told(Update::Watchers(vec!["Cy".parse().unwrap()]));
        let status = craps_protocol::Status { watchers, ..scene.status() };
        super::shown(&scene.told(Update::Status(status)).table)
    };
    assert!(page_with(1).contains("Cy is watching.") && !page_with(1).contains("1 person"));
    assert!(page_with(2).contains("2 people are watching."));
}
