//! What each page, and each phase of the table, looks like at 80x24.

use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::{
    scene::{self, NAMES},
    shown,
};
use crate::{
    home::Home,
    screen::{
        help::Help,
        menu::Menu,
        setup::{self, Way},
        terminal::Input,
    },
};

#[test]
fn menu() {
    assert_snapshot!(shown(&Menu::default()));
}

#[test]
fn help() {
    assert_snapshot!(shown(&Help));
}

#[test]
fn form_with_an_error() {
    let name = "Ana".parse().unwrap();
    let mut form = setup::form(Way::Computer, &name);
    for input in [Input::Key(KeyCode::Tab), Input::Paste("100".into()), Input::Key(KeyCode::Tab)] {
        form.edit(&input);
    }
    let wrong = setup::read(Way::Computer, &form, &name, &Home::new("unused".into())).err();
    form.point_out(wrong.expect("100 wins are too many"));
    assert_snapshot!(shown(&form));
}

#[test]
fn table() {
    for (phase, table) in scene::phases(NAMES, &scene::rules()) {
        assert_snapshot!(phase, shown(&table));
    }
}
