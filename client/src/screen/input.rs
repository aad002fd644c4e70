//! What the user does with the keyboard and the mouse, as every page sees it.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::text::typed::half_width;

/// How long a letter that cannot be undone waits for the rest of a word.
pub(super) const WORD_GAP: Duration = Duration::from_millis(450);
/// The same where a word is likelier, or a slip would cost more.
pub(super) const SLOW_WORD_GAP: Duration = Duration::from_secs(1);

/// The letter keys of the Russian and Ukrainian layouts, and the Latin letters on the same keys.
const CYRILLIC: &str = "йцукенгшщзфывапролдячсмитьі";
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnms";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key(KeyCode),
    Control(char),
    Paste(String),
    Click(MouseButton, Position),
    /// A notch of the mouse wheel: 1 for up, -1 for down.
    Wheel(isize),
    /// The page must be drawn afresh, as after a resize or Ctrl-L.
    Repaint,
}

impl Input {
    /// The key as a command, which neither Caps Lock nor the keyboard's layout changes.
    pub(super) fn key(&self) -> Option<KeyCode> {
        match *self {
            Self::Key(KeyCode::Char(c)) => Some(KeyCode::Char(command(c))),
            Self::Key(key) => Some(key),
            _ => None,
        }
    }

    /// The character that this types, as it was typed.
    pub(super) fn character(&self) -> Option<char> {
        match *self {
            Self::Key(KeyCode::Char(c)) => Some(c),
            _ => None,
        }
    }

    /// Whether this asks to leave the page.
    pub(super) fn is_back(&self) -> bool {
        matches!(self.key(), Some(KeyCode::Esc | KeyCode::Char('q')))
    }

    pub(super) fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            // With Alt as well it is AltGr, which types a character.
            Event::Key(KeyEvent { code: KeyCode::Char(c), modifiers, .. })
                if modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL =>
            {
                Some(match command(c) {
                    // Some terminals send these for the keypad's Enter, and for Backspace.
                    'j' | 'm' => Self::Key(KeyCode::Enter),
                    'h' => Self::Key(KeyCode::Backspace),
                    'l' => Self::Repaint,
                    c => Self::Control(c),
                })
            }
            Event::Key(key) => Some(Self::Key(key.code)),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(button) => {
                    Some(Self::Click(button, Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Self::Wheel(1)),
                MouseEventKind::ScrollDown => Some(Self::Wheel(-1)),
                _ => None,
            },
            Event::Resize(..) => Some(Self::Repaint),
            _ => None,
        }
    }
}

fn command(c: char) -> char {
    let c = half_width(c).to_lowercase().next().unwrap_or(c);
    CYRILLIC.chars().zip(LATIN.chars()).find(|&(key, _)| key == c).map_or(c, |(_, latin)| latin)
}
