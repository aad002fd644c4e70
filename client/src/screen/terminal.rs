//! Takes the terminal over, reads keys from it, and gives it back whatever happens.

use std::io::{self, BufWriter, Stdout};

use crossterm::{
    cursor::{MoveTo, RestorePosition, SavePosition, Show},
    event::{
        DisableBracketedPaste, EnableBracketedPaste, Event, EventStream, KeyCode, KeyEvent,
        KeyEventKind, KeyModifiers,
    },
    execute,
    style::Print,
    terminal::{
        Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
        enable_raw_mode,
    },
};
use futures_util::StreamExt;
use ratatui::{Terminal, backend::CrosstermBackend};
use tokio_util::sync::CancellationToken;

use super::{
    canvas::{self, Page},
    theme::Theme,
};
use crate::{
    cli::Looks,
    failure::{Failure, Kind},
};

/// Why a page ends before its time.
#[derive(Debug)]
pub(super) enum Stop {
    /// Ctrl-C or a signal, which closes every page.
    Interrupted,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key(KeyCode),
    Control(char),
    Paste(String),
    Resize,
}

impl Input {
    /// The key as a command, which Caps Lock does not change.
    pub(super) fn key(&self) -> Option<KeyCode> {
        match *self {
            Self::Key(KeyCode::Char(c)) => Some(KeyCode::Char(c.to_ascii_lowercase())),
            Self::Key(key) => Some(key),
            _ => None,
        }
    }

    /// Whether this asks to leave the page.
    pub(super) fn is_back(&self) -> bool {
        matches!(self.key(), Some(KeyCode::Esc | KeyCode::Char('q')))
    }

    pub(super) fn of(event: Event) -> Option<Self> {
        match event {
            // Windows, and some terminals elsewhere, report these too.
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            // With Alt as well it is AltGr, which types a character.
            Event::Key(KeyEvent { code: KeyCode::Char(c), modifiers, .. })
                if modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL =>
            {
                Some(Self::Control(c.to_ascii_lowercase()))
            }
            Event::Key(key) => Some(Self::Key(key.code)),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(..) => Some(Self::Resize),
            _ => None,
        }
    }
}

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    events: EventStream,
    interrupted: CancellationToken,
    pub theme: Theme,
    /// Whether the terminal had room for the last page drawn.
    pub fits: bool,
    /// What stays in the terminal after the screen has closed.
    pub farewell: Vec<String>,
    _restore: Restore,
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried even if another fails: half a terminal is better than none.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

impl Screen {
    pub(super) fn open(looks: Looks, interrupted: CancellationToken) -> Result<Self, Failure> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic in a task would otherwise leave the screen drawing over the shell.
            std::process::exit(101);
        }));
        enable_raw_mode().map_err(unusable)?;
        let _restore = Restore;
        // After a killed client the terminal is there already, and some then keep what it showed.
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All)).map_err(unusable)?;
        // Without it a paste arrives as keys, which forms take just as well.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        Ok(Self {
            terminal: Terminal::new(backend).map_err(unusable)?,
            events: EventStream::new(),
            interrupted,
            theme: Theme::of(looks),
            fits: true,
            farewell: Vec::new(),
            _restore,
        })
    }

    /// Gives the terminal back, and returns the farewell.
    pub(super) fn close(self) -> Vec<String> {
        self.farewell
    }

    pub(super) fn draw(&mut self, page: &impl Page) -> Result<(), Failure> {
        let mut verbatim = None;
        self.terminal
            .draw(|frame| {
                let drawn = canvas::render(page, frame.buffer_mut(), self.theme);
                drawn.cursor.inspect(|&cursor| frame.set_cursor_position(cursor));
                (self.fits, verbatim) = (drawn.fits, drawn.verbatim);
            })
            .map_err(unusable)?;
        // Only a line that the terminal has wrapped by itself is copied without a break.
        if let Some((row, text)) = verbatim {
            execute!(io::stdout(), SavePosition, MoveTo(0, row), Print(text), RestorePosition)
                .map_err(unusable)?;
        }
        Ok(())
    }

    /// The next key, paste or resize. Cancelling this loses nothing.
    pub(super) async fn input(&mut self) -> Result<Input, Stop> {
        loop {
            let event = self.interrupted.run_until_cancelled(self.events.next()).await;
            let Some(Ok(event)) = event.flatten() else { return Err(Stop::Interrupted) };
            match Input::of(event) {
                Some(Input::Control('c')) => return Err(Stop::Interrupted),
                Some(input) => return Ok(input),
                None => {}
            }
        }
    }

    pub(super) async fn until_a_key(&mut self, page: &impl Page) -> Result<(), Stop> {
        while self.ask(page).await? == Input::Resize {}
        Ok(())
    }

    /// Draws `page`, and waits for what the user does about it.
    pub(super) async fn ask(&mut self, page: &impl Page) -> Result<Input, Stop> {
        self.draw(page)?;
        self.input().await
    }
}

fn unusable(why: io::Error) -> Failure {
    Failure::new(Kind::Io, format!("Cannot use this terminal: {why}. Try --plain."))
}
