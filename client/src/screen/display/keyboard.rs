//! Turns a terminal's events into inputs, for every page.
//!
//! A terminal does not say that a key is being held, and some do not mark a paste. Both are told
//! from typing by their timing, and neither reaches a page as keys. This reads no clock.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::input::Input;
use crate::text::typed::KEY_REPEAT;

/// The pieces of one paste arrive closer together than this.
const PASTE_GAP: Duration = Duration::from_millis(15);
/// A held key starts to repeat sooner than this.
const FIRST_REPEAT: Duration = Duration::from_millis(1100);
/// The most keys of one paste that are kept, which is far more than any field takes.
const LONGEST_PASTE: usize = 4096;
const ENTER: Input = Input::Key(KeyCode::Enter);

pub(crate) struct Keyboard {
    marks_pastes: bool,
    ready: VecDeque<Input>,
    /// Keys that came together, and until when more of them may come.
    burst: Option<(Vec<Input>, Instant)>,
    last: Option<LastKey>,
    /// The character of the latest key that went down.
    pressed: Option<char>,
}

/// The latest key, if it is one that confirms or cancels.
struct LastKey {
    input: Input,
    at: Instant,
    state: Repeat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeat {
    Delivered,
    /// Kept back, until it is clear whether more like it follow.
    Doubtful,
    Held,
}

impl Keyboard {
    pub(crate) fn new(marks_pastes: bool) -> Self {
        Self { marks_pastes, ready: VecDeque::new(), burst: None, last: None, pressed: None }
    }

    /// Takes in events that arrived together.
    pub(crate) fn push(&mut self, events: Vec<Event>, now: Instant) {
        self.settle(now);
        let (mut keys, mut previous) = (Vec::new(), None);
        for event in events {
            let input = self.input_of(&event);
            // A pasted CRLF is one line end.
            let line_feed =
                event == Event::Key(KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL));
            if !(line_feed && previous == Some(Event::Key(KeyCode::Enter.into()))) {
                keys.extend(input);
            }
            previous = Some(event);
        }
        let mut burst = self.burst.take().map(|(burst, _)| burst).unwrap_or_default();
        burst.extend(keys);
        burst.truncate(LONGEST_PASTE);
        if burst.len() > 1 {
            self.burst = Some((burst, now + PASTE_GAP));
        } else if let Some(input) = burst.pop() {
            self.deliver(input, now);
        }
    }

    pub(crate) fn next(&mut self, now: Instant) -> Option<Input> {
        self.settle(now);
        self.ready.pop_front()
    }

    /// When [`Self::next`] may have more, even if no event comes.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let doubtful = self.last.as_ref().filter(|last| last.state == Repeat::Doubtful);
        self.burst.as_ref().map(|&(_, until)| until).or(doubtful.map(|last| last.at + KEY_REPEAT))
    }

    fn input_of(&mut self, event: &Event) -> Option<Input> {
        if let Event::Key(KeyEvent { code: KeyCode::Char(c), kind, .. }) = *event {
            if kind != KeyEventKind::Release {
                self.pressed = Some(c).filter(|c| !c.is_ascii()).or(self.pressed);
            } else if !c.is_ascii() && self.pressed.take().is_none() {
                // Windows reports a character typed with Alt and the keypad only as a release.
                return Some(Input::Key(KeyCode::Char(c)));
            }
        }
        Input::of(event.clone())
    }

    fn settle(&mut self, now: Instant) {
        if let Some((burst, until)) = self.burst.take_if(|(_, until)| *until <= now) {
            match self.pasted(&burst) {
                Some(text) => self.deliver(Input::Paste(text), until),
                None => burst.into_iter().for_each(|input| self.deliver(input, until - PASTE_GAP)),
            }
        }
        if let Some(last) = &mut self.last
            && self.burst.is_none()
            && last.state == Repeat::Doubtful
            && last.at + KEY_REPEAT <= now
        {
            last.state = Repeat::Delivered;
            self.ready.push_back(last.input.clone());
        }
    }

    /// The text of a burst, if it is a paste. A slow link also delivers typed keys together, so
    /// a burst that could be typing, such as `10` and Enter, stays keys.
    fn pasted(&self, burst: &[Input]) -> Option<String> {
        let character = |input: &Input| match input {
            Input::Key(KeyCode::Enter) => Some('\n'),
            Input::Key(KeyCode::Tab) => Some('\t'),
            _ => input.character(),
        };
        let text: String = burst.iter().map(character).collect::<Option<_>>()?;
        let visible = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
        let (first, rest) = text.split_once('\n')?;
        let words = first.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let several_lines = visible(rest) > 1 || (words && !rest.is_empty());
        (several_lines || (!self.marks_pastes && visible(&text) > 0)).then_some(text)
    }

    fn deliver(&mut self, input: Input, now: Instant) {
        if input == Input::Repaint {
            return self.ready.push_back(input);
        }
        let last = self.last.take();
        let state = match &last {
            Some(last) if last.input != input || last.at + FIRST_REPEAT <= now => Repeat::Delivered,
            Some(last) if last.state != Repeat::Delivered && now < last.at + KEY_REPEAT => {
                Repeat::Held
            }
            Some(_) => Repeat::Doubtful,
            None => Repeat::Delivered,
        };
        let doubtful = last.filter(|last| last.state == Repeat::Doubtful && state != Repeat::Held);
        self.ready.extend(doubtful.map(|last| last.input));
        if input == ENTER || matches!(input, Input::Key(KeyCode::Esc | KeyCode::Char(' '))) {
            self.last = Some(LastKey { input: input.clone(), at: now, state });
        }
        if state == Repeat::Delivered {
            self.ready.push_back(input);
        }
    }
}
