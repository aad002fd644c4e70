//! Turns the bytes that a guest's terminal sends into events. This reads no clock.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::event as theirs;

use super::limits;

const BEL: u8 = 0x07;
const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long an Esc waits to see whether it starts a sequence.
const LONE_ESC: Duration = Duration::from_millis(50);
/// How long a sequence or a paste waits for its rest.
const UNFINISHED: Duration = Duration::from_secs(1);

/// Termina's parser would buffer a sequence or paste of any length, and make keys of the tail of one
/// that it does not know. So their ends are found here, and it gets only whole, short sequences.
#[derive(Default)]
pub struct KeyParser {
    /// The start of an unfinished key or sequence. In a paste, the last few bytes.
    pending: Vec<u8>,
    /// The start of a paste that has not ended, and its whole length.
    paste: Option<(Vec<u8>, usize)>,
}

impl KeyParser {
    pub fn parse(&mut self, bytes: &[u8]) -> Vec<Event> {
        bytes.iter().filter_map(|&byte| self.push(byte)).collect()
    }

    /// How long to wait for more bytes before calling [`Self::give_up`], if any are awaited.
    pub fn patience(&self) -> Option<Duration> {
        match (&self.paste, self.pending.last()) {
            (None, None) => None,
            (None, Some(&ESC)) => Some(LONE_ESC),
            _ => Some(UNFINISHED),
        }
    }

    /// Makes what it can of an unfinished sequence or paste.
    pub fn give_up(&mut self) -> Option<Event> {
        let Self { pending, paste } = std::mem::take(self);
        match paste {
            Some((text, _)) => Some(Event::Paste(String::from_utf8_lossy(&text).into_owned())),
            None => pending.ends_with(&[ESC]).then(|| Event::Key(KeyCode::Esc.into())),
        }
    }

    fn push(&mut self, byte: u8) -> Option<Event> {
        if let Some((text, length)) = &mut self.paste {
            self.pending.push(byte);
            text.extend((text.len() < limits::PASTE).then_some(byte));
            *length = length.saturating_add(1);
            self.pending.drain(..self.pending.len().saturating_sub(PASTE_END.len()));
            if self.pending != PASTE_END {
                return None;
            }
            text.truncate(*length - PASTE_END.len());
            return self.give_up();
        }
        match (self.pending.as_slice(), byte) {
            ([ESC], ESC) => return Some(Event::Key(KeyCode::Esc.into())),
            (start, _) if breaks_off(start, byte) => self.pending.clear(),
            _ => {}
        }
        self.pending.truncate(limits::ESCAPE_SEQUENCE);
        self.pending.push(byte);
        if !is_whole(&self.pending) {
            return None;
        }
        let whole = std::mem::take(&mut self.pending);
        if whole == PASTE_START {
            self.paste = Some(Default::default());
        }
        if !may_be_key(&whole) {
            return None;
        }
        let mut parser = termina::Parser::default();
        parser.parse(&whole, true);
        match parser.pop()? {
            termina::Event::Key(event) => key(event).map(Event::Key),
            termina::Event::Mouse(event) => mouse(event).map(Event::Mouse),
            _ => None,
        }
    }
}

/// Whether `byte` cannot go on from `start`, which is then dropped.
fn breaks_off(start: &[u8], byte: u8) -> bool {
    match start {
        [] | [ESC] => false,
        [ESC, b']' | b'P', ..] => byte < b' ' && byte != BEL,
        [ESC, b'[' | b'O', ..] => byte < b' ',
        // The start of a character, as a terminal without UTF-8 seems to send.
        _ => !matches!(byte, 0x80..=0xbf),
    }
}

/// Whether a key or a sequence ends with the last of `bytes`.
fn is_whole(bytes: &[u8]) -> bool {
    match bytes {
        [ESC] | [ESC, b'[' | b'O' | b']' | b'P'] | [ESC, b'[', b'['] => false,
        // A function key of the Linux console.
        [ESC, b'[', b'[', _] => true,
        // A string's other ending, `ESC \`, breaks it off.
        [ESC, b']' | b'P', .., last] => *last == BEL,
        // A click, from a terminal that has only the oldest way to send one.
        [ESC, b'[', b'M', click @ ..] => click.len() == 3,
        // Rxvt ends some shifted keys so.
        [ESC, b'[', number @ .., b'$'] => number.iter().all(u8::is_ascii_digit),
        [ESC, b'[' | b'O', .., last] => *last >= b'@',
        [ESC, character @ ..] | character => {
            str::from_utf8(character).err().is_none_or(|why| why.error_len().is_some())
        }
    }
}

/// False for the sequences that no key or click sends.
fn may_be_key(whole: &[u8]) -> bool {
    match whole {
        PASTE_START | [ESC, b']' | b'P' | b'\\', ..] | [ESC, b'O', _, _, ..] => false,
        [ESC, b'[', first, ..] => {
            whole.len() <= limits::ESCAPE_SEQUENCE && matches!(first, b'0'..=b'9' | b'<' | b'@'..)
        }
        _ => true,
    }
}

fn key(event: theirs::KeyEvent) -> Option<KeyEvent> {
    use theirs::KeyCode as Their;
    let code = match event.code {
        _ if event.kind == theirs::KeyEventKind::Release => return None,
        Their::Char(c) => KeyCode::Char(c),
        Their::Enter => KeyCode::Enter,
        Their::Backspace => KeyCode::Backspace,
        Their::Tab => KeyCode::Tab,
        Their::BackTab => KeyCode::BackTab,
        Their::Escape => KeyCode::Esc,
        Their::Left => KeyCode::Left,
        Their::Right => KeyCode::Right,
        Their::Up => KeyCode::Up,
        Their::Down => KeyCode::Down,
        Their::Home => KeyCode::Home,
        Their::End => KeyCode::End,
        Their::PageUp => KeyCode::PageUp,
        Their::PageDown => KeyCode::PageDown,
        Their::Insert => KeyCode::Insert,
        Their::Delete => KeyCode::Delete,
        Their::Function(number) => KeyCode::F(number),
        _ => return None,
    };
    Some(KeyEvent::new(code, modifiers(event.modifiers)))
}

/// Nothing for a move or a release, which no page uses.
fn mouse(event: theirs::MouseEvent) -> Option<MouseEvent> {
    use theirs::{MouseButton as Button, MouseEventKind as Their};
    let kind = match event.kind {
        Their::Down(Button::Left) => MouseEventKind::Down(MouseButton::Left),
        Their::Down(Button::Right) => MouseEventKind::Down(MouseButton::Right),
        Their::Down(Button::Middle) => MouseEventKind::Down(MouseButton::Middle),
        Their::ScrollUp => MouseEventKind::ScrollUp,
        Their::ScrollDown => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let modifiers = modifiers(event.modifiers);
    Some(MouseEvent { kind, column: event.column, row: event.row, modifiers })
}

fn modifiers(held: theirs::Modifiers) -> KeyModifiers {
    let mut ours = KeyModifiers::NONE;
    ours.set(KeyModifiers::SHIFT, held.contains(theirs::Modifiers::SHIFT));
    ours.set(KeyModifiers::ALT, held.contains(theirs::Modifiers::ALT));
    ours.set(KeyModifiers::CONTROL, held.contains(theirs::Modifiers::CONTROL));
    ours
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    #[test]
    fn events_are_the_same_wherever_the_bytes_are_split() {
        let bytes = "é\x1b[A\x1b[200~q\r\x1b[B\x1b[201~\x1b[<0;3;2M\x03".as_bytes();
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        let expected = [
            pressed(KeyCode::Char('é')),
            pressed(KeyCode::Up),
            Event::Paste("q\r\x1b[B".into()),
            Event::Mouse(MouseEvent { kind, column: 2, row: 1, modifiers }),
            Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        ];
        for cut in 0..bytes.len() {
            let mut keys = KeyParser::default();
            assert_eq!([keys.parse(&bytes[..cut]), keys.parse(&bytes[cut..])].concat(), expected);
            assert_eq!(keys.patience(), None);
        }
    }

    #[test]
    fn a_lone_esc_is_a_key_after_a_short_wait() {
        let mut keys = KeyParser::default();
        assert_eq!((keys.parse(b"\x1b"), keys.patience()), (vec![], Some(LONE_ESC)));
        assert_eq!(keys.give_up(), Some(pressed(KeyCode::Esc)));
        assert_eq!(keys.parse(b"r"), [pressed(KeyCode::Char('r'))]);
    }

    #[test]
    fn a_long_paste_is_cut_and_none_of_it_becomes_keys() {
        let bytes = [PASTE_START, &[b'q'; 100_000], PASTE_END].concat();
        assert_eq!(KeyParser::default().parse(&bytes), [Event::Paste("q".repeat(limits::PASTE))]);
    }

    #[test]
    fn a_long_or_unknown_sequence_is_dropped_whole() {
        let long = "1;".repeat(40);
        for sequence in [
            format!("\x1b[{long}C").as_bytes(),
            format!("\x1b[<{long}M").as_bytes(),
            format!("\x1b]52;c;{long}roll\x07").as_bytes(),
            format!("\x1bP>|{long}roll\x1b\\").as_bytes(),
            b"\x1b[=5c",
            b"\x1b[;5C",
            b"\x1b[>0;10;1c",
            b"\x1b[?25h",
            b"\x1bO2P",
            b"\x1b[[4",
            b"\x1b[7$",
            b"\x1b[1;",
            // Latin-1.
            b"\xe9",
        ] {
            let mut keys = KeyParser::default();
            let events = keys.parse(&[sequence, b"\rr"].concat());
            assert_eq!(events, [KeyCode::Enter, KeyCode::Char('r')].map(pressed), "{sequence:?}");
            assert_eq!(keys.patience(), None);
        }
    }

    #[test]
    fn the_keys_of_other_terminals_are_understood() {
        let events = KeyParser::default().parse(b"\x1bOA\x1b[[A\x1b[1~\x1b\x1b[B\x1b[M #\"");
        let keys = [KeyCode::Up, KeyCode::F(1), KeyCode::Home, KeyCode::Esc, KeyCode::Down];
        assert_eq!(events[..5], keys.map(pressed));
        assert!(matches!(events[5..], [Event::Mouse(MouseEvent { column: 2, row: 1, .. })]));
    }

    #[test]
    fn an_endless_sequence_is_dropped() {
        let mut keys = KeyParser::default();
        keys.parse(&[b"\x1b]".as_slice(), &[b'0'; limits::ESCAPE_SEQUENCE]].concat());
        assert_eq!(keys.parse(b"\r"), [pressed(KeyCode::Enter)]);
    }
}
