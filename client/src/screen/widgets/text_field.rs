//! A line of text being typed.

use craps_protocol::printable;
use crossterm::event::KeyCode;
use ratatui::{
    layout::{Position, Rect},
    widgets::Paragraph,
};
use tui_input::InputRequest;

use crate::screen::{canvas::Canvas, display::input::Input};

#[derive(Clone, Default)]
pub(crate) struct TextField {
    text: tui_input::Input,
    /// Shown as stars.
    pub secret: bool,
}

/// Far more than any name, invite or line of chat.
const LONGEST: usize = 1024;

impl TextField {
    pub(crate) fn holding(text: &str) -> Self {
        let mut field = Self::default();
        text.chars().for_each(|c| field.insert(c));
        field
    }

    pub(crate) fn text(&self) -> &str {
        self.text.value()
    }

    pub(crate) fn edit(&mut self, input: &Input) {
        let request = match input {
            Input::Paste(text) => {
                // Within other text, a space at either end parts two words.
                let text = if self.text().is_empty() {
                    text.trim()
                } else {
                    text.trim_matches(['\r', '\n'])
                };
                return text.chars().take(LONGEST).for_each(|c| self.insert(c));
            }
            Input::Key(KeyCode::Char(c)) => return self.insert(*c),
            Input::Key(KeyCode::Backspace) => InputRequest::DeletePrevChar,
            Input::Key(KeyCode::Delete) | Input::Control('d') => InputRequest::DeleteNextChar,
            Input::Key(KeyCode::Left) | Input::Control('b') => InputRequest::GoToPrevChar,
            Input::Key(KeyCode::Right) | Input::Control('f') => InputRequest::GoToNextChar,
            Input::Key(KeyCode::Home) | Input::Control('a') => InputRequest::GoToStart,
            Input::Key(KeyCode::End) | Input::Control('e') => InputRequest::GoToEnd,
            Input::Control('w') => InputRequest::DeletePrevWord,
            Input::Control('u') => InputRequest::DeleteFromStart,
            Input::Control('k') => InputRequest::DeleteTillEnd,
            Input::Control('y') => InputRequest::Yank,
            &Input::Word(request) => request,
            _ => return,
        };
        self.text.handle(request);
    }

    fn insert(&mut self, c: char) {
        let c = if c.is_whitespace() { ' ' } else { c };
        let harmless = printable(c.encode_utf8(&mut [0; 4])).starts_with(c);
        if harmless && self.text().len() < LONGEST {
            self.text.handle(InputRequest::InsertChar(c));
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, focused: bool) {
        let stars;
        let shown = if self.secret {
            stars = tui_input::Input::new("*".repeat(self.text().chars().count()))
                .with_cursor(self.text.cursor());
            &stars
        } else {
            &self.text
        };
        let scroll =
            if focused { shown.visual_scroll(area.width.saturating_sub(1).into()) } else { 0 };
        canvas.put(area, Paragraph::new(shown.value()).scroll((0, scroll as u16)));
        if focused {
            let column = shown.visual_cursor().saturating_sub(scroll) as u16;
            canvas.drawn.cursor = Some(Position::new(area.x + column, area.y));
        }
    }
}
