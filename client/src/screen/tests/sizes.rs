//! Any size of terminal, with the largest of everything on it.

use craps_protocol::{Game, limits};
use insta::assert_snapshot;

use super::{
    FULL, USUAL, draw, lists, replay, rows,
    scene::{self, LONG_NAMES, Scene},
    shown, text,
};
use crate::screen::{
    canvas::Page,
    display::input::Input,
    help::Help,
    menu::{
        Menu,
        setup_forms::{self, Way},
    },
};

/// The extremes, and both sides of each size at which the layout changes.
const WIDTHS: [u16; 11] = [1, 39, 40, 41, 59, 60, 79, 80, 103, 104, 133];
const HEIGHTS: [u16; 9] = [1, 14, 15, 18, 19, 21, 22, 23, 32];

pub(super) fn draws_at_any_size(page: &impl Page) {
    let spread = WIDTHS.into_iter().flat_map(|width| HEIGHTS.map(|height| (width, height)));
    for size in spread.chain([(2, 2), (1, 200), (40, 200), (500, 15), (500, 200)]) {
        let buffer = draw(page, size, FULL);
        assert!(buffer.content.iter().any(|cell| cell.symbol() != " "), "blank at {size:?}");
    }
}

fn extreme_rules() -> craps_protocol::Rules {
    let mut rules = scene::rules();
    (rules.to, rules.chips, rules.clock) = (limits::WINS, limits::STAKE, limits::WAIT_SECONDS);
    rules
}

#[test]
fn large() {
    assert_snapshot!(text(&draw(&Scene::usual().turns(4).table, (120, 40), FULL)));
}

#[test]
fn too_small() {
    assert_snapshot!(text(&draw(&Scene::usual().table, (40, 10), FULL)));
}

#[test]
fn extreme_values() {
    let scene = Scene::hosting(LONG_NAMES, extreme_rules(), scene::invite("192.168.1.20", None));
    assert_snapshot!(shown(&scene.begin().turns(200).table));
}

#[test]
fn the_table_draws_at_any_size() {
    for (_, table) in scene::phases(LONG_NAMES, &extreme_rules()) {
        draws_at_any_size(&table);
    }
}

#[test]
fn a_replay_draws_at_any_size() {
    let mut rules = scene::rules();
    rules.chips = limits::STAKE;
    for (_, replay) in replay::stages(LONG_NAMES, &rules) {
        draws_at_any_size(&replay);
    }
}

#[test]
fn the_lists_draw_at_any_size() {
    draws_at_any_size(&lists::standings(LONG_NAMES));
    draws_at_any_size(
        &super::lobby::Room::new(LONG_NAMES).challenged(LONG_NAMES[0]).with("join nowhere\n"),
    );
    draws_at_any_size(&lists::stats(lists::MANY_ROLLS));
    let mut past = lists::past(LONG_NAMES);
    past.trouble = Some(LONG_NAMES[0].repeat(50));
    draws_at_any_size(&past);
}

#[test]
fn the_longest_invite_is_shown_whole() {
    let address = "[fd12:3456:789a:bcde:f012:3456:789a:bcde]:65535";
    let invite = scene::invite(address, Some("K7F3Q2MDX4B6HZ5A"));
    let command = format!("craps join {}", invite.quoted());
    let table = Scene::hosting(LONG_NAMES, extreme_rules(), invite).table;
    assert!(rows(&draw(&table, USUAL, FULL)).concat().contains(&command), "{}", shown(&table));
    draws_at_any_size(&table);
}

#[test]
fn the_other_pages_draw_at_any_size() {
    draws_at_any_size(&Menu::default());
    draws_at_any_size(&Help::of(Game::Classic));
    for way in [Way::Computer, Way::Hotseat, Way::Solo, Way::Host, Way::Join, Way::Watch] {
        let mut form =
            setup_forms::form(way, &LONG_NAMES[0].parse().unwrap(), &[], &Default::default());
        form.edit(&Input::Paste(LONG_NAMES[0].repeat(50)));
        form.error = Some(LONG_NAMES[1].repeat(50));
        draws_at_any_size(&form);
    }
}
