//! Calls back someone who is looking at another window, with the bell and the window's title.

use std::io::{self, Write};

use craps_protocol::printable;
use crossterm::{queue, style::Print, terminal::SetTitle};

use crate::screen::canvas::theme::Theme;

const TITLE: &str = "Craps";

pub(crate) struct Alert {
    bell: bool,
    /// What has happened since the last key.
    news: Option<String>,
    rings: bool,
    /// The title that the terminal is known to have.
    shown: Option<String>,
}

impl Alert {
    pub(crate) fn new(bell: bool) -> Self {
        Self { bell, news: None, rings: false, shown: None }
    }

    pub(crate) fn raise(&mut self, news: String) {
        (self.news, self.rings) = (Some(news), self.bell);
    }

    pub(crate) fn dismiss(&mut self) {
        self.news = None;
    }

    /// For when another program may have set the title.
    pub(crate) fn repaint(&mut self) {
        self.shown = None;
    }

    pub(crate) fn write_changes(&mut self, out: &mut impl Write, theme: Theme) -> io::Result<()> {
        let title =
            self.news.as_ref().map_or(TITLE.to_owned(), |news| format!("* {news} - {TITLE}"));
        if self.shown.as_ref() != Some(&title) {
            // A control character would end the title, and the rest would be obeyed.
            queue!(out, SetTitle(theme.reduce_text(&printable(&title))))?;
            self.shown = Some(title);
        }
        if std::mem::take(&mut self.rings) {
            queue!(out, Print('\x07'))?;
        }
        Ok(())
    }
}
