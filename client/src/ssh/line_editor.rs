//! Echo and line editing for a guest in line mode, which the kernel does for a local terminal.

use craps_protocol::limits::COMMAND_LINE;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Typed {
    Line(String),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D.
    End,
}

#[derive(Default)]
pub(super) struct LineEditor {
    line: String,
    after_return: bool,
}

impl LineEditor {
    /// Takes a key, and adds what the terminal should show for it to `echo`.
    pub(super) fn press(&mut self, event: &Event, echo: &mut String) -> Option<Typed> {
        let Event::Key(key) = event else { return None };
        let after_return = std::mem::replace(&mut self.after_return, key.code == KeyCode::Enter);
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            // CRLF is one line end.
            (KeyCode::Char('j'), true) if after_return => {}
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                echo.push_str("\r\n");
                return Some(Typed::Line(std::mem::take(&mut self.line)));
            }
            (KeyCode::Char('c'), true) => {
                echo.push_str("^C\r\n");
                return Some(Typed::Interrupt);
            }
            (KeyCode::Char('d'), true) if self.line.is_empty() => return Some(Typed::End),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                let last = self.line.grapheme_indices(true).next_back();
                self.erase_from(last.map_or(0, |(at, _)| at), echo);
            }
            (KeyCode::Char('w'), true) => {
                self.erase_from(self.line.trim_end().rfind(' ').map_or(0, |at| at + 1), echo);
            }
            (KeyCode::Char('u'), true) => self.erase_from(0, echo),
            (KeyCode::Tab, _) => self.add(' ', echo),
            (KeyCode::Char(c), false) if !c.is_control() => self.add(c, echo),
            _ => {}
        }
        None
    }

    fn add(&mut self, c: char, echo: &mut String) {
        if self.line.len() + c.len_utf8() < COMMAND_LINE {
            self.line.push(c);
            echo.push(c);
        }
    }

    fn erase_from(&mut self, at: usize, echo: &mut String) {
        echo.push_str(&"\x08 \x08".repeat(self.line.split_off(at).width()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ssh::KeyParser;

    fn typing(text: &str) -> (Vec<Typed>, String) {
        let (mut editor, mut echo) = (LineEditor::default(), String::new());
        let events = KeyParser::default().parse(text.as_bytes());
        (events.iter().filter_map(|event| editor.press(event, &mut echo)).collect(), echo)
    }

    #[test]
    fn a_line_can_be_corrected() {
        let (typed, _) = typing("no\x15say bad \x17hi\x1b[A!\x7f\r\nroll\nx\x04\x08\x04\x03");
        let [first, second] = ["say hi", "roll"].map(|line| Typed::Line(line.into()));
        assert_eq!(typed, [first, second, Typed::End, Typed::Interrupt]);
    }

    #[test]
    fn a_wide_character_is_erased_whole() {
        assert_eq!(typing("a骰\x7f\r").1, "a骰\x08 \x08\x08 \x08\r\n");
    }

    #[test]
    fn a_line_is_bounded() {
        let (typed, _) = typing(&("x".repeat(2 * COMMAND_LINE) + "\r"));
        assert_eq!(typed, [Typed::Line("x".repeat(COMMAND_LINE - 1))]);
    }
}
