//! What the user does at the keyboard, as every page sees it.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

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
