//! The line at the foot of a table and of the lobby, on which everything is typed.

use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::text_field::TextField;
use crate::screen::{
    canvas::{Canvas, beyond, theme},
    display::input::{Input, key_letter},
};

const MARK: &str = "› ";
/// How many used lines can be recalled.
const KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct InputLine {
    field: TextField,
    /// The lines that were used, newest first.
    earlier: Vec<String>,
    /// Which of those is on the line, and what it took the place of.
    recalled: Option<(usize, TextField)>,
    /// Whether Enter has found no command in this text, so that another Enter says it.
    pub offered_as_chat: bool,
    /// The text that was used last, until anything else is typed.
    used: String,
}

impl InputLine {
    /// The text without the spaces around it.
    pub(crate) fn text(&self) -> &str {
        self.field.text().trim()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// The letter of the key, if one key is all that was typed.
    pub(crate) fn letter(&self) -> Option<char> {
        self.text().parse().ok().map(key_letter)
    }

    /// The text, with a first word `t` spelled out as `say`, and without a `/` typed out of habit.
    pub(crate) fn command(&self) -> String {
        let (word, rest) = self.text().split_once(' ').unwrap_or((self.text(), ""));
        match word.parse().map(key_letter) {
            Ok('t') => format!("say {rest}"),
            _ => self.text().trim_start_matches('/').to_owned(),
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { earlier: std::mem::take(&mut self.earlier), ..Self::default() };
    }

    /// Clears the line, and keeps its text for Ctrl-P.
    pub(crate) fn clear_and_remember(&mut self) {
        let text = self.text().to_owned();
        if text.chars().nth(1).is_some() && self.earlier.first() != Some(&text) {
            self.earlier.insert(0, text.clone());
            self.earlier.truncate(KEPT);
        }
        self.clear();
        self.used = text;
    }

    /// Takes what is typed off the line, as the words of a chat line. A space at its end is kept.
    pub(crate) fn take_as_chat(&mut self) -> Option<String> {
        let typed = Some(self.field.text().trim_start().to_owned()).filter(|_| !self.is_empty())?;
        let words = typed.split_once(' ').filter(|_| self.is_chat()).map(|(_, words)| words);
        let words = words.unwrap_or(&typed).to_owned();
        self.clear();
        Some(words)
    }

    pub(crate) fn is_chat(&self) -> bool {
        self.command().to_lowercase().starts_with("say ")
    }

    pub(crate) fn go_on_with_chat(&mut self, words: &str) {
        self.field = TextField::holding(&format!("t {words}"));
    }

    /// Adds the space after a bare `t` or `say`, so that what is typed next is the message.
    pub(crate) fn make_ready_for_chat(&mut self) {
        if self.command().trim_end().eq_ignore_ascii_case("say") {
            self.field = TextField::holding(&format!("{} ", self.text()));
        }
    }

    /// Puts back what the server has refused, unless something else is being typed by now.
    pub(crate) fn bring_back(&mut self) {
        if self.is_empty() {
            self.field = TextField::holding(&std::mem::take(&mut self.used));
        }
    }

    pub(crate) fn edit(&mut self, input: &Input) {
        (self.offered_as_chat, self.used) = Default::default();
        let place = self.recalled.as_ref().map(|&(place, _)| place);
        match input {
            Input::Key(KeyCode::Esc) => self.clear(),
            Input::Key(KeyCode::Char(c)) if c.is_whitespace() && self.is_empty() => {}
            Input::Control('p') => self.recall(place.map_or(0, |place| place + 1)),
            Input::Control('n') if let Some(place @ 1..) = place => self.recall(place - 1),
            Input::Control('n') if let Some((_, typed)) = self.recalled.take() => {
                self.field = typed
            }
            _ => self.field.edit(input),
        }
    }

    fn recall(&mut self, place: usize) {
        let Some(text) = self.earlier.get(place) else { return };
        let shown = std::mem::replace(&mut self.field, TextField::holding(text));
        self.recalled = Some((place, self.recalled.take().map_or(shown, |(_, typed)| typed)));
    }

    /// Finishes the last word as far as those of `words` that it begins agree. Returns them.
    pub(crate) fn complete<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let text = self.field.text();
        let start = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '\'');
        let begun = text[start.len()..].to_lowercase();
        let mut meant: Vec<_> =
            words.filter(|word| !begun.is_empty() && word.starts_with(&begun)).collect();
        meant.sort_unstable();
        meant.dedup();
        if let Some((first, last)) = meant.first().zip(meant.last()) {
            let shared = first.chars().zip(last.chars()).map_while(|(a, b)| (a == b).then_some(a));
            let word: String = shared.chain((first == last).then_some(' ')).collect();
            self.field = TextField::holding(&format!("{start}{word}"));
            self.offered_as_chat = false;
        }
        meant
    }

    /// Draws the line with `hint` after it, if that fits. The letters of [`Self::text`] at the
    /// places in `dimmed` are struck out.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, hint: &str, dimmed: &[usize]) {
        canvas.put(area, Span::styled(MARK, theme::STRONG));
        let (area, typed) = (beyond(area, MARK.width() as u16), self.field.text());
        self.field.draw(canvas, area, true);
        let rest = beyond(area, typed.width() as u16 + if typed.is_empty() { 1 } else { 2 });
        if hint.width() <= rest.width.into() {
            canvas.put(rest, Line::raw(hint));
        }
        // Text that is longer than the line has scrolled, and is no run of letters.
        let start = typed.find(self.text()).filter(|_| typed.width() < area.width.into());
        for (start, &place) in start.into_iter().cycle().zip(dimmed) {
            let before: String = self.text().chars().take(place).collect();
            let at = beyond(area, (typed[..start].width() + before.width()) as u16);
            let style = theme::QUIET.crossed_out();
            canvas.buffer.set_style(Rect { width: at.width.min(1), ..at }, style);
        }
    }
}
