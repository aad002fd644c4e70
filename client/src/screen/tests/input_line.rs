//! The input line is edited as in a shell.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::inputs;
use crate::screen::{display::input::Input, widgets::input_line::InputLine};

fn typed(line: &mut InputLine, keys: &str) -> String {
    inputs(keys).for_each(|input| line.edit(&input));
    line.text().to_owned()
}

#[test]
fn alt_and_ctrl_move_over_words_and_delete_them() {
    let (alt, ctrl) = (KeyModifiers::ALT, KeyModifiers::CONTROL);
    let cases = [
        ("", KeyCode::Char('b'), alt, "place 6 |12"),
        ("", KeyCode::Left, ctrl, "place 6 |12"),
        ("", KeyCode::Backspace, alt, "place 6 |"),
        ("\x01", KeyCode::Char('f'), alt, "place |6 12"),
        ("\x01", KeyCode::Right, ctrl, "place |6 12"),
        ("\x01", KeyCode::Char('d'), alt, "|6 12"),
    ];
    for (before, code, modifiers, expected) in cases {
        let mut line = InputLine::default();
        typed(&mut line, &format!("place 6 12{before}"));
        line.edit(&Input::of(Event::Key(KeyEvent::new(code, modifiers))).unwrap());
        assert_eq!(typed(&mut line, "|"), expected, "{code}");
    }
}

#[test]
fn earlier_lines_are_recalled_and_what_was_being_typed_comes_back() {
    let mut line = InputLine::default();
    for used in ["pass 10", "field 5", "field 5", "y"] {
        typed(&mut line, used);
        line.clear_and_remember();
    }
    let seen =
        ["ha\x10", "\x10", "\x10", "\x0e", "\x0e", "\x0e"].map(|keys| typed(&mut line, keys));
    assert_eq!(seen, ["field 5", "pass 10", "pass 10", "field 5", "ha", "ha"]);
}

#[test]
fn a_word_is_completed_as_far_as_it_is_certain() {
    let completed = |keys| {
        let mut line = InputLine::default();
        typed(&mut line, keys);
        let meant = line.complete(["hard", "hardways", "horn", "horn"].into_iter()).len();
        (typed(&mut line, "|"), meant)
    };
    let expected = [("4 horn |", 1), ("hard|", 2), ("h|", 3), ("yo|", 0), ("hard 4|", 0)];
    assert_eq!(
        ["4 Ho", "ha", "h", "yo", "hard 4"].map(completed),
        expected.map(|(text, meant)| (text.to_owned(), meant))
    );
}

#[test]
fn a_paste_within_text_keeps_its_spaces() {
    let mut line = InputLine::default();
    typed(&mut line, "good");
    line.edit(&Input::Paste(" luck\r\n".into()));
    assert_eq!(line.text(), "good luck");
}
