//! What the user does with the keyboard and the mouse, as every page sees it.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use tui_input::InputRequest;

use crate::text::typed::half_width;

/// The letter keys of the Russian and Ukrainian layouts, and the Latin letters on the same keys.
const CYRILLIC: &str = "йцукенгшщзфывапролдячсмитьі";
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnms";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    Control(char),
    /// A key with Alt or Ctrl that moves over a word or deletes one.
    Word(InputRequest),
    Paste(String),
    Click(MouseButton, Position),
    /// A notch of the mouse wheel: 1 for up, -1 for down.
    Wheel(isize),
    /// The page must be drawn afresh, as after a resize or Ctrl-L.
    Repaint,
}

impl Input {
    /// The key as a command, which neither Caps Lock nor the keyboard's layout changes.
    pub(crate) fn key(&self) -> Option<KeyCode> {
        match *self {
            Self::Key(KeyCode::Char(c)) => Some(KeyCode::Char(key_letter(c))),
            Self::Key(key) => Some(key),
            _ => None,
        }
    }

    /// The character that this types, as it was typed.
    pub(crate) fn character(&self) -> Option<char> {
        match *self {
            Self::Key(KeyCode::Char(c)) => Some(c),
            _ => None,
        }
    }

    /// Whether this puts text on a line. A `?` is the key for help.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Paste(_)) || self.character().is_some_and(|c| !" ?".contains(c))
    }

    /// Whether this asks to leave the page.
    pub(crate) fn is_back(&self) -> bool {
        matches!(self.key(), Some(KeyCode::Esc | KeyCode::Char('q')))
    }

    pub(crate) fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            // With Alt as well it is AltGr, which types a character.
            Event::Key(KeyEvent { code: KeyCode::Char(c), modifiers, .. })
                if modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL =>
            {
                Some(match key_letter(c) {
                    // Some terminals send these for the keypad's Enter, and for Backspace.
                    'j' | 'm' => Self::Key(KeyCode::Enter),
                    'h' => Self::Key(KeyCode::Backspace),
                    'l' => Self::Repaint,
                    c => Self::Control(c),
                })
            }
            Event::Key(key) => Some(word_key(key).map_or(Self::Key(key.code), Self::Word)),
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

fn word_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<InputRequest> {
    let is_held = modifiers == KeyModifiers::ALT || modifiers == KeyModifiers::CONTROL;
    match code {
        _ if !is_held => None,
        KeyCode::Char('b') | KeyCode::Left => Some(InputRequest::GoToPrevWord),
        KeyCode::Char('f') | KeyCode::Right => Some(InputRequest::GoToNextWord),
        KeyCode::Char('d') | KeyCode::Delete => Some(InputRequest::DeleteNextWord),
        KeyCode::Backspace => Some(InputRequest::DeletePrevWord),
        _ => None,
    }
}

/// The Latin letter in lower case on the key that typed `c`.
pub(crate) fn key_letter(c: char) -> char {
    let c = half_width(c).to_lowercase().next().unwrap_or(c);
    CYRILLIC.chars().zip(LATIN.chars()).find(|&(key, _)| key == c).map_or(c, |(_, latin)| latin)
}
