//! What has been typed at the table outside the chat line.
//!
//! Keys there are commands, but people also type words without pressing `t` first. Keeping the
//! whole text tells a command from a letter in a word, and an amount from a part of one.

use std::time::{Duration, Instant};

use craps_protocol::printable;

use crate::{
    screen::input::{Input, WORD_GAP},
    text::typed::{Amount, KEY_REPEAT},
};

/// After a pause this long, a key starts afresh.
const PAUSE: Duration = Duration::from_millis(1200);
const LONGEST: usize = 64;

#[derive(Default)]
pub(super) struct Typing {
    text: String,
    /// The latest key, if it was a command. It may yet turn out to have begun a word.
    command: Option<char>,
    latest: Option<Instant>,
    /// Whether the text was refused, so that the next key replaces it.
    refused: bool,
}

impl Typing {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text is an amount or its start, rather than a stray word.
    pub(super) fn is_amount(&self) -> bool {
        self.text.trim_start().starts_with(|c: char| !c.is_alphabetic())
            || Amount::parse(&self.text).is_ok()
    }

    /// Whether the text is more than an amount in digits, and is still being typed.
    pub(super) fn in_word(&self, now: Instant) -> bool {
        self.is_recent(now) && !self.refused && self.text.chars().any(|c| !c.is_numeric())
    }

    /// Whether `c` follows a command too closely to be another. A finger may tap one key faster.
    pub(super) fn continues_command(&self, c: char, now: Instant) -> bool {
        self.command.zip(self.latest).is_some_and(|(command, latest)| {
            c.is_alphabetic() && now < latest + if c == command { KEY_REPEAT } else { WORD_GAP }
        })
    }

    /// The latest command and `input`, in lower case, if a finger could have pressed both.
    pub(super) fn pair_with(&self, input: &Input, now: Instant) -> Option<[char; 2]> {
        self.latest.filter(|&latest| now >= latest + KEY_REPEAT)?;
        Some([self.command?, input.character()?].map(|c| c.to_ascii_lowercase()))
    }

    pub(super) fn push(&mut self, c: char, now: Instant) {
        // Someone who keeps pressing Space wants to roll, so that does not keep a word going.
        if c.is_whitespace() && self.text.ends_with(' ') && !self.refused {
            return;
        }
        let begun = self.command.take().filter(|_| c.is_alphabetic() && self.is_recent(now));
        if self.refused {
            *self = Self::default();
        }
        let typed: String =
            begun.into_iter().chain([if c.is_whitespace() { ' ' } else { c }]).collect();
        if self.text.len() < LONGEST {
            self.text.push_str(&printable(&typed));
        }
        self.latest = Some(now);
    }

    pub(super) fn note_command(&mut self, c: char, now: Instant) {
        (self.command, self.latest) = (Some(c), Some(now));
    }

    pub(super) fn replace(&mut self, text: String) {
        *self = Self { text, ..Self::default() };
    }

    pub(super) fn backspace(&mut self) {
        self.text.pop();
        if self.refused {
            self.clear();
        }
    }

    pub(super) fn refuse(&mut self) {
        self.refused = true;
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Forgets text that was left unfinished.
    pub(super) fn expire(&mut self, now: Instant) {
        if !self.is_recent(now) {
            self.clear();
        }
    }

    pub(super) fn is_recent(&self, now: Instant) -> bool {
        self.latest.is_some_and(|latest| now < latest + PAUSE)
    }
}
