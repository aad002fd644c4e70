//! A list to move up and down in.

use std::ops::RangeInclusive;

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Line, widgets::Paragraph};

use crate::screen::canvas::{Canvas, below, inset, row, theme, wrapped};

/// Rows that a page key moves by.
const PAGE: usize = 15;
/// The columns that a name may be cut to. The longest name in wide letters takes the most.
const NAME_WIDTHS: RangeInclusive<u16> = 4..=48;
/// The most rows that a note takes from its list.
const NOTE_ROWS: usize = 4;

#[derive(Default)]
pub(crate) struct Picker {
    pub chosen: usize,
    /// Whether the keys are with another list, so that no row is marked.
    pub unmarked: bool,
}

impl Picker {
    /// Moves within a list of `count` rows, if `key` is one that does.
    pub(crate) fn press(&mut self, key: KeyCode, count: usize) {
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

    /// Draws the page that the chosen row is on. `lines` gives a heading and a line for each row,
    /// with names cut to a width: the greatest at which every line fits.
    pub(crate) fn draw<T, L: Into<Line<'static>>>(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        rows: &[T],
        lines: impl Fn(&[T], u16) -> Vec<L>,
    ) {
        let lines = |rows, width| lines(rows, width).into_iter().map(L::into).collect::<Vec<_>>();
        let page = usize::from(area.height.max(2) - 1);
        let Some(shown) = rows.chunks(page).nth(self.chosen / page) else { return };
        let room = usize::from(area.width - 3);
        let lines = NAME_WIDTHS
            .rev()
            .map(|width| lines(shown, width))
            .find(|lines| lines.iter().all(|line| line.width() <= room))
            .unwrap_or_else(|| lines(shown, *NAME_WIDTHS.start()));
        for (n, mut line) in lines.into_iter().enumerate() {
            let (mark, style) = match n {
                0 => (" ", theme::STRONG),
                _ if n - 1 == self.chosen % page && !self.unmarked => ("▶", theme::CHOSEN),
                _ => (" ", theme::PLAIN),
            };
            if style == theme::CHOSEN {
                // Reversed, each colour would be a patch on the bar.
                line.spans.iter_mut().for_each(|span| span.style.fg = None);
            }
            line.spans.insert(0, format!("{mark} ").into());
            canvas.put(row(area, n as u16), line.style(style));
        }
    }
}

/// Draws `text` at the foot of `area`, and returns what is left for the list.
pub(crate) fn note(canvas: &mut Canvas<'_>, area: Rect, text: &str, style: Style) -> Rect {
    let mut lines = wrapped(text, inset(area).width, style);
    lines.truncate(NOTE_ROWS);
    let height = area.height - lines.len() as u16;
    canvas.put(inset(below(area, height)), Paragraph::new(lines));
    Rect { height, ..area }
}
