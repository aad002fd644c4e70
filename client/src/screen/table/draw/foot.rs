//! The foot of the live table: a message, the question that waits, the clock and the input line.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::{Clear, Paragraph},
};

use super::{Table, question::question};
use crate::screen::{
    canvas::{Canvas, below, beyond, folded, inset, row, theme, wrapped},
    table::meaning::{Intent, Meaning},
    widgets::input_line::InputLine,
};

/// What the smallest page has left under the players and the dice.
const MOST_ROWS: usize = 6;
/// With fewer columns than these left beside the question, the line takes a row of its own.
const LEAST_COLUMNS: u16 = 16;

pub(super) struct Foot<'a> {
    pub message: Option<Span<'static>>,
    pub question: Line<'static>,
    /// The time left, and whether it is nearly out.
    pub clock: Option<(String, bool)>,
    pub line: &'a InputLine,
    /// Advice that follows what is typed.
    pub hint: String,
    /// The places of the letters that change nothing.
    pub skipped: &'a [usize],
    /// Whether the page has so few rows to spare that the line should share the question's.
    pub is_tight: bool,
}

impl<'a> Foot<'a> {
    pub(super) fn of(table: &'a Table, meaning: &'a Meaning) -> Self {
        let (line, preview) = (table.controls.line(), meaning.preview.as_ref());
        let reply = table.controls.reply.clone().or(table.visit.trouble.clone());
        // What is wrong with a line that is still being typed is no mistake yet.
        let caution = match &meaning.enter {
            _ if table.controls.advice.is_some() => table.controls.advice.clone(),
            Intent::Refuse(why) if !line.is_empty() => Some(why.clone()),
            _ => preview.and_then(|preview| preview.note.clone()),
        };
        Self {
            message: reply
                .map(|text| Span::styled(text, theme::BAD.bold()))
                .or(caution.map(Span::raw)),
            question: question(table, meaning),
            clock: table.timers.clock(table.now),
            line,
            hint: String::new(),
            skipped: preview.and_then(|preview| preview.skipped.as_deref()).unwrap_or_default(),
            is_tight: false,
        }
    }

    /// Draws at the foot of `area`, and returns the rest.
    pub(super) fn draw(self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let whole = inset(area);
        let clock_width = self.clock.as_ref().map_or(0, |(left, _)| left.len() as u16 + 1);
        let width = whole.width.saturating_sub(clock_width);
        let question = folded(self.question, width);
        let indent = question.last().map_or(0, |last| last.width() as u16 + 1);
        let shares_row = self.is_tight && indent + LEAST_COLUMNS <= width;
        let rows = question.len().max(1) + usize::from(!shares_row);

        let message = self.message.map(|text| wrapped(&text.content, whole.width, text.style));
        let mut message = message.unwrap_or_default();
        message.truncate(MOST_ROWS.saturating_sub(rows));

        let height = area.height.saturating_sub((message.len() + rows) as u16);
        let asked = below(whole, height + message.len() as u16);
        canvas.put(below(area, height), Clear);
        canvas.put(below(whole, height), Paragraph::new(message));
        canvas.put(Rect { width, ..asked }, Paragraph::new(question));
        if let Some((left, urgent)) = self.clock {
            let style = if urgent { theme::BAD.patch(theme::CHOSEN) } else { theme::PLAIN };
            canvas.put(row(asked, 0), Span::styled(left, style).into_right_aligned_line());
        }
        let last = row(asked, rows as u16 - 1);
        let line = if shares_row { beyond(Rect { width, ..last }, indent) } else { last };
        self.line.draw(canvas, line, &self.hint, self.skipped);
        Rect { height, ..area }
    }
}
