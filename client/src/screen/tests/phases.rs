//! What each page, and each phase of the table, looks like at 80x24.

use craps_protocol::Game;
use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::{
    scene::{self, NAMES},
    shown,
};
use crate::screen::{
    display::input::Input,
    help::Help,
    menu::{
        Menu,
        setup_forms::{self, Way},
    },
};

#[test]
fn menu() {
    assert_snapshot!(shown(&Menu::default()));
}

#[test]
fn help() {
    assert_snapshot!(shown(&Help::of(Game::Classic)));
}

#[test]
fn form_with_an_error() {
    let name = "Ana".parse().unwrap();
    let mut form = setup_forms::form(Way::Computer, &name, &[], &Default::default());
    let tab = || Input::Key(KeyCode::Tab);
    for input in [tab(), tab(), Input::Paste("100".into()), tab()] {
        form.edit(&input);
    }
    let wrong = setup_forms::read(Way::Computer, &form, &name, &[], None).err();
    form.point_out(wrong.expect("100 wins are too many"));
    assert_snapshot!(shown(&form));
}

#[test]
fn table() {
    for (phase, table) in scene::phases(NAMES, &scene::rules()) {
        assert_snapshot!(phase, shown(&table));
    }
}
