//! Users' text, checked so that it stays text on any terminal.

use std::{str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::printable::steers_terminal;
use crate::{Invalid, limits};

/// A player's or watcher's name, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

impl Name {
    /// "Player 1", "Player 2": for someone who gave no name.
    #[doc(hidden)]
    pub fn player(number: u8) -> Self {
        Self(format!("Player {number}").into())
    }

    /// The name of the computer player.
    #[doc(hidden)]
    pub fn computer() -> Self {
        Self("Computer".into())
    }

    /// The name under which a server's own words appear in chat.
    #[doc(hidden)]
    pub fn server() -> Self {
        Self("Server".into())
    }

    /// The name as it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What is left without case, spaces and invisible characters. Names with one key are the same.
    pub fn key(&self) -> String {
        // Upper case first, so that ß meets ss and ς meets σ.
        let letters = self.0.nfkd().filter(|&c| !c.is_whitespace() && !is_invisible(c));
        letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
    }

    /// This name or, if its key is `taken`, this name with the first free number from `number` on.
    #[doc(hidden)]
    pub fn numbered(&self, mut number: usize, taken: impl Fn(&str) -> bool) -> Self {
        let mut name = self.clone();
        while taken(&name.key()) {
            let suffix = format!(" {number}");
            let stem: String = self.0.chars().take(limits::NAME - suffix.len()).collect();
            name = Self(format!("{}{suffix}", stem.trim_end()).into());
            number += 1;
        }
        name
    }
}

impl FromStr for Name {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        checked(text, "a name", limits::NAME).map(Self)
    }
}

/// One line of chat, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ChatLine(Arc<str>);

impl FromStr for ChatLine {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        checked(text, "a line of chat", limits::CHAT_LINE).map(Self)
    }
}

/// A tournament's name, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Title(Arc<str>);

impl FromStr for Title {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        checked(text, "a tournament's name", limits::TITLE).map(Self)
    }
}

macro_rules! text_impls {
    ($($text:ty),*) => {$(
        impl TryFrom<String> for $text {
            type Error = Invalid;

            fn try_from(text: String) -> Result<Self, Invalid> {
                text.parse()
            }
        }

        super::display_inner!($text);
    )*};
}
text_impls!(Name, ChatLine, Title);

fn checked(text: &str, what: &str, most: usize) -> Result<Arc<str>, Invalid> {
    let text = trimmed(text);
    let length = text.chars().count();
    let fault = if let Some(c) = text.chars().find(|&c| steers_terminal(c)) {
        format!("cannot hold control or direction characters (found U+{:04X})", u32::from(c))
    } else if length > most {
        format!("can be {most} characters at most, not {length}")
    } else if text.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
        "needs at least one visible character".to_owned()
    } else {
        return Ok(text.into());
    };
    Err(Invalid::new(format!("{what} {fault}")))
}

/// `text` without outer spaces, line ends and byte-order marks.
#[doc(hidden)]
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Unicode's default-ignorable code points, and the blank Braille cell.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
            | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::printable;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn any_script_survives() {
        for text in ["Ana", "José", "李小龙", "مریم\u{200c}گل", "אבי", "👩\u{200d}🚀", "O'Neil; --"]
        {
            assert_eq!(name(text).as_str(), text);
        }
    }

    #[test]
    fn text_that_steers_a_terminal_is_refused() {
        for text in ["a\x1b[2J", "a\nb", "a\u{202e}b", "a\u{9b}b", "a\u{2066}b", "\u{200b}", " "] {
            assert!(text.parse::<Name>().is_err(), "{text:?}");
            assert!(text.parse::<ChatLine>().is_err(), "{text:?}");
        }
        assert_eq!(printable("a\x1b\u{202e}é"), "a\\u{1b}\\u{202e}é");
    }

    #[test]
    fn length_counts_characters() {
        assert!("龙".repeat(24).parse::<Name>().is_ok());
        assert!("a".repeat(25).parse::<Name>().is_err());
        assert!("龙".repeat(200).parse::<ChatLine>().is_ok());
        assert!("a".repeat(201).parse::<ChatLine>().is_err());
    }

    #[test]
    fn case_spaces_and_invisible_characters_make_no_new_name() {
        for same in ["ANA", "a n a", "An\u{200b}a", "Ａｎａ", "Ana\u{3164}"] {
            assert_eq!(name(same).key(), name("Ana").key(), "{same:?}");
        }
        assert_eq!(name("Jose\u{301}").key(), name("JOSÉ").key());
        assert_eq!(name("Straße").key(), name("STRASSE").key());
        assert_ne!(name("José").key(), name("Jose").key());
    }

    #[test]
    fn a_taken_name_gets_a_number_and_stays_in_bounds() {
        let taken = |key: &str| ["ana", "ana2", &"x".repeat(24)].contains(&key);
        assert_eq!(name("Bo").numbered(2, taken), name("Bo"));
        assert_eq!(name("ANA").numbered(2, taken), name("ANA 3"));
        assert_eq!(
            name(&"x".repeat(24)).numbered(2, taken),
            name(&format!("{} 2", "x".repeat(22)))
        );
    }
}
