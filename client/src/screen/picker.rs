//! A list to move up and down in.

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, text::Line};

use super::{
    canvas::{Canvas, row},
    theme,
};

/// Rows that a page key moves by.
const PAGE: usize = 15;

#[derive(Default)]
pub(super) struct Picker {
    pub chosen: usize,
}

impl Picker {
    /// Moves within a list of `count` rows, if `key` is one that does.
    pub(super) fn press(&mut self, key: KeyCode, count: usize) {
        let chosen = match key {
            KeyCode::Down | KeyCode::Char('j') => self.chosen + 1,
            KeyCode::Up | KeyCode::Char('k') => self.chosen.saturating_sub(1),
            KeyCode::PageDown => self.chosen + PAGE,
            KeyCode::PageUp => self.chosen.saturating_sub(PAGE),
            KeyCode::Home => 0,
            KeyCode::End => count,
            _ => self.chosen,
        };
        self.chosen = chosen.min(count.saturating_sub(1));
    }

    /// Draws the page that the chosen row is on. `lines` gives a heading and a line for each row.
    pub(super) fn draw<T>(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        rows: &[T],
        lines: impl Fn(&[T]) -> Vec<String>,
    ) {
        let page = usize::from(area.height - 1);
        let Some(shown) = rows.chunks(page).nth(self.chosen / page) else { return };
        for (n, line) in lines(shown).into_iter().enumerate() {
            let (mark, style) = match n {
                0 => (" ", theme::STRONG),
                _ if n - 1 == self.chosen % page => ("▶", theme::CHOSEN),
                _ => (" ", theme::PLAIN),
            };
            canvas.put(row(area, n as u16), Line::styled(format!("{mark} {line}"), style));
        }
    }
}
