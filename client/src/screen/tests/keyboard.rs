//! Held keys and unmarked pastes are told from typing.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::screen::display::{input::Input, keyboard::Keyboard};

fn event(c: char) -> Event {
    Event::Key(match c {
        '\r' => KeyEvent::from(KeyCode::Enter),
        '\t' => KeyCode::Tab.into(),
        '\x01'..='\x1a' => {
            KeyEvent::new(KeyCode::Char((c as u8 + 96).into()), KeyModifiers::CONTROL)
        }
        c => KeyCode::Char(c).into(),
    })
}

/// What a page gets when each text arrives at its millisecond. A paste is in brackets.
fn read(marks_pastes: bool, arrivals: impl IntoIterator<Item = (u64, &'static str)>) -> String {
    let (mut keyboard, start) = (Keyboard::new(marks_pastes), Instant::now());
    for (at, text) in arrivals {
        keyboard.push(text.chars().map(event).collect(), start + Duration::from_millis(at));
    }
    let text = |input| match input {
        Input::Paste(text) => format!("[{text}]"),
        Input::Key(KeyCode::Char(c)) => c.to_string(),
        Input::Key(key) => format!("<{key:?}>"),
        other => format!("<{other:?}>"),
    };
    std::iter::from_fn(|| keyboard.next(start + Duration::from_secs(60))).map(text).collect()
}

#[test]
fn a_held_key_counts_once_at_any_usual_rate() {
    for (delay, period) in [(250, 30), (500, 33), (660, 40), (500, 90), (1000, 100), (20, 20)] {
        for (key, once) in [("\r", "<Enter>"), (" ", " ")] {
            let repeats = (0..40).map(|count| (delay + count * period, key));
            assert_eq!(read(true, [(0, key)].into_iter().chain(repeats)), once, "{delay} {period}");
        }
    }
    assert_eq!(read(true, [(0, "\r"), (500, "\r\r\r\r")]), "<Enter>");
}

#[test]
fn quick_presses_all_count() {
    assert_eq!(read(true, (0..4).map(|count| (count * 140, " "))), "    ");
    assert_eq!(read(true, [(0, "\r"), (150, "\r"), (180, "5")]), "<Enter><Enter>5");
    assert_eq!(read(true, [(0, "10\r ")]), "10<Enter> ");
}

#[test]
fn lines_that_arrive_together_are_a_paste() {
    assert_eq!(read(true, [(0, "good luck\rvery well")]), "[good luck\nvery well]");
    assert_eq!(read(true, [(0, "good luck\r\n"), (5, "y")]), "[good luck\ny]");
    assert_eq!(read(true, [(0, "gg\r\r")]), "[gg\n\n]");
    assert_eq!(read(true, [(0, "\r100\r")]), "[\n100\n]");
    assert_eq!(read(false, [(0, "10\r")]), "[10\n]");
}

#[test]
fn control_keys_mean_the_same_on_every_page() {
    assert_eq!(read(true, [(0, "\n"), (50, "\x08"), (100, "\x0c")]), "<Enter><Backspace><Repaint>");
}

#[test]
fn a_character_typed_with_alt_on_windows_arrives_once() {
    let key =
        |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Char('é'), KeyModifiers::NONE, kind));
    let (mut keyboard, now) = (Keyboard::new(false), Instant::now());
    for kind in [KeyEventKind::Press, KeyEventKind::Release, KeyEventKind::Release] {
        keyboard.push(vec![key(kind)], now);
    }
    let typed: String = std::iter::from_fn(|| keyboard.next(now)?.character()).collect();
    assert_eq!(typed, "éé");
}
