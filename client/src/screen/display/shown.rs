//! What the terminal shows, so that only what changes is written to it.

use std::io::{self, Write};

use craps_protocol::Dice;
use crossterm::{cursor::MoveTo, queue, style::Print};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
};

use crate::screen::{
    canvas::{self, Canvas, Drawn, Page, theme::Theme},
    felt::dice,
};

/// ratatui's own `Terminal` is no use here, since it asks the terminal of this process for its size.
#[derive(Default)]
pub(crate) struct Shown {
    buffer: Buffer,
    pub drawn: Drawn,
}

impl Shown {
    /// Draws `page` on a terminal of this `area`. If it looks as it did, nothing is written.
    pub(crate) fn draw(
        &mut self,
        out: impl Write,
        page: &impl Page,
        area: Rect,
        theme: Theme,
    ) -> io::Result<()> {
        let mut next = Buffer::empty(area);
        let drawn = canvas::render(page, &mut next, theme);
        let mut backend = CrosstermBackend::new(out);
        // Also before the first page, since a killed client may have left its own behind.
        if self.buffer.area != area {
            backend.clear()?;
            self.buffer = Buffer::empty(area);
        }
        let changes = self.buffer.diff(&next);
        let is_same = changes.is_empty() && drawn.cursor == self.drawn.cursor;
        self.drawn = drawn;
        if is_same {
            return Ok(());
        }
        backend.draw(changes.into_iter())?;
        self.buffer = next;
        // Only a line that the terminal has wrapped by itself is copied without a break.
        for (row, text) in &self.drawn.verbatim {
            queue!(backend, MoveTo(0, *row), Print(text))?;
        }
        self.place_cursor(backend)
    }

    /// Turns the dice of the page in view to `faces`, at a small part of the cost of drawing it.
    /// Returns false if it has none, or the terminal's `area` has changed.
    pub(crate) fn turn_dice(
        &mut self,
        out: impl Write,
        faces: Dice,
        area: Rect,
        theme: Theme,
    ) -> io::Result<bool> {
        let Some((place, large)) = self.drawn.dice.filter(|_| self.buffer.area == area) else {
            return Ok(false);
        };
        let part = place.intersection(area);
        let content = part.positions().map(|at| self.buffer[at].clone()).collect();
        let before = Buffer { area: part, content };
        let mut after = before.clone();
        let mut canvas = Canvas { buffer: &mut after, area, theme, drawn: Drawn::default() };
        dice::draw(&mut canvas, place, Some(faces), large);
        theme.reduce(&mut after);
        let (mut backend, changes) = (CrosstermBackend::new(out), before.diff(&after));
        backend.draw(changes.iter().copied())?;
        for (x, y, cell) in changes {
            self.buffer[(x, y)].clone_from(cell);
        }
        self.place_cursor(backend).map(|()| true)
    }

    fn place_cursor(&self, mut backend: CrosstermBackend<impl Write>) -> io::Result<()> {
        match self.drawn.cursor {
            Some(at) => backend.set_cursor_position(at).and_then(|()| backend.show_cursor()),
            None => backend.hide_cursor(),
        }
    }
}
