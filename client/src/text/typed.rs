//! Reads what a person types, the same way in every frontend.

use std::time::Duration;

use craps_protocol::{ChatLine, Code, WagerError};

use crate::failure::{Failure, Kind};

/// A held key repeats faster than this, and a finger does not.
pub(crate) const KEY_REPEAT: Duration = Duration::from_millis(110);

pub(crate) fn chat_line(text: &str) -> Result<ChatLine, Failure> {
    let text = text.replace('\t', " ");
    text.parse().map_err(|why| Failure::refused(Code::BadRequest, format!("Not sent: {why}.")))
}

/// A number of chips, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Chips(u64),
    /// As many as are allowed.
    Most,
}

impl Amount {
    /// Reads all of `typed`, or says why it is no amount.
    pub(crate) fn parse(typed: &str) -> Result<Self, String> {
        let text = command_text(typed.trim());
        let text = text.strip_suffix("chips").or(text.strip_suffix("chip")).unwrap_or(&text).trim();
        let number = text.strip_prefix('+').unwrap_or(text);
        let (digits, unit) = match (number.strip_suffix('k'), number.strip_suffix('m')) {
            (Some(digits), _) => (digits, 1_000),
            (_, Some(digits)) => (digits, 1_000_000),
            _ => (number, 1),
        };
        let plain = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let shown = excerpt(typed.trim());
        match text {
            "all" | "all in" | "all-in" | "max" | "most" => Ok(Self::Most),
            // Too many digits are too many chips, which the table says better.
            _ if plain(digits) => {
                Ok(Self::Chips(digits.parse().unwrap_or(u64::MAX).saturating_mul(unit)))
            }
            "" => Err("say how many chips, as in 10".to_owned()),
            _ if text.strip_prefix('-').is_some_and(plain) => Err(WagerError::Nothing.to_string()),
            _ if text.starts_with(|c: char| c.is_numeric()) => {
                Err(format!("chips are whole, in plain digits, and \"{shown}\" is not"))
            }
            _ => Err(format!("\"{shown}\" is not a number. Type digits, as in 10")),
        }
    }

    pub(crate) fn up_to(self, most: u64) -> u64 {
        match self {
            Self::Chips(chips) => chips,
            Self::Most => most,
        }
    }
}

/// A full-width letter, digit or space, from an East Asian keyboard, as the usual one.
pub(crate) fn half_width(c: char) -> char {
    let usual = u32::from(c).checked_sub(0xfee0).and_then(char::from_u32);
    if c == '\u{3000}' { ' ' } else { usual.filter(char::is_ascii_graphic).unwrap_or(c) }
}

/// `typed` without the differences that do not matter in a command: width and letter case.
pub(crate) fn command_text(typed: &str) -> String {
    typed.chars().map(half_width).collect::<String>().to_lowercase()
}

/// `advice` finishes the sentence that points to the help.
pub(crate) fn not_a_command(line: &str, advice: &str) -> Failure {
    let why = format!("\"{}\" is not a command. Type help to see them{advice}.", excerpt(line));
    Failure::new(Kind::UnknownCommand, why)
}

/// As much of `text` as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_as_it_was_meant() {
        let meant = [
            ("２５", 25),
            (" 25 ", 25),
            ("+25", 25),
            ("025", 25),
            ("25 chips", 25),
            ("5k", 5_000),
            ("５Ｋ", 5_000),
            ("2M", 2_000_000),
            ("all", 77),
            ("All in", 77),
            ("MAX", 77),
            ("99999999999999999999999", u64::MAX),
            ("99999999999999999k", u64::MAX),
        ];
        for (typed, chips) in meant {
            assert_eq!(Amount::parse(typed).map(|amount| amount.up_to(77)), Ok(chips), "{typed}");
        }
    }

    #[test]
    fn no_amount_is_trimmed_into_another() {
        let typed = [
            "", "k", "1.5", "1.5k", "1,000", "1 0", "1e3", "0x10", "10²", "½", "1O", "5kk", "-5",
            "50%", "٢٥", "$5", "1_000", "++5",
        ];
        for typed in typed {
            assert!(Amount::parse(typed).is_err(), "{typed}");
        }
    }
}
