//! Reads a strategy: a built-in one by its name, or a file.

use std::{fs::File, io::Read};

use craps_protocol::{printable, trimmed};
use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{BUILT_IN, Order, Strategy, When};
use crate::{
    bets,
    failure::{Failure, Kind},
    text::typed::{Amount, command_text, excerpt},
};

const MOST_BYTES: u64 = 64 * 1024;
const MOMENTS: [&str; 6] = ["always", "come-out", "point", "shooter", "hit", "stop"];
/// What editors and word processors end a line with, apart from CRLF.
const LINE_ENDS: [char; 6] = ['\n', '\r', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}'];

/// The name and the text of the built-in strategy that `typed` names.
pub(crate) fn built_in_file(typed: &str) -> Result<(&'static str, &'static str), String> {
    BUILT_IN.into_iter().find(|(name, _)| letters(name) == letters(typed)).ok_or_else(|| {
        suggestion(typed, &BUILT_IN.map(|(name, _)| name), "The built-in strategies")
    })
}

impl Strategy {
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let (name, text) = built_in_file(name).ok()?;
        Self::parse(name, text).ok()
    }

    /// A built-in strategy, or else the file of that name.
    pub(crate) fn load(name: &str) -> Result<Self, Failure> {
        let advice = match built_in_file(name) {
            Ok((name, text)) => return Self::parse(name, text),
            Err(advice) => advice,
        };
        let (mut bytes, shown) = (Vec::new(), printable(name));
        match File::open(name).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
            Ok(_) => Self::decode(&shown, &bytes),
            Err(why) => Err(usage(format!(
                "\"{shown}\" is no built-in strategy, and cannot be read as a file: {why}. {advice}"
            ))),
        }
    }

    /// Reads UTF-8, UTF-16 with its byte-order mark, or what Word on Windows calls plain text.
    pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Self, Failure> {
        if bytes.len() as u64 > MOST_BYTES {
            let most = MOST_BYTES / 1024;
            return Err(usage(format!("{name} is longer than a strategy's limit of {most} KiB.")));
        }
        // A byte-order mark overrides either.
        let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        Self::parse(name, &encoding.decode(bytes).0)
    }

    pub(crate) fn parse(name: &str, text: &str) -> Result<Self, Failure> {
        let mut strategy =
            Self { name: name.to_owned(), orders: Vec::new(), stop_ahead: None, stop_behind: None };
        for (line, number) in text.replace("\r\n", "\n").split(LINE_ENDS).zip(1..) {
            let line = as_typed(line);
            strategy
                .add(trimmed(line.split('#').next().unwrap_or_default()))
                .map_err(|why| usage(format!("{name}, line {number}: {}", printable(&why))))?;
        }
        if strategy.orders.is_empty() {
            let why = format!("{name} makes no bet. Try a line such as come-out: pass 10.");
            return Err(usage(why));
        }
        Ok(strategy)
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        if line.contains(['\0', char::REPLACEMENT_CHARACTER]) || line.starts_with(r"{\rtf") {
            return Err("This is not plain text. Save the file as plain text, in UTF-8.".into());
        }
        let (moment, calls) = match line.trim_end_matches('.').split_once(':') {
            _ if line.is_empty() => return Ok(()),
            Some((moment, calls)) if bets::parts(calls).next().is_some() => (moment.trim(), calls),
            _ => {
                return Err(
                    "A line is a moment, a colon and calls, as in come-out: pass 10.".into()
                );
            }
        };
        if moment == "stop" {
            return bets::parts(calls).try_for_each(|stop| self.add_stop(stop));
        }
        let when = when(moment)?;
        bets::parts(calls).try_for_each(|call| self.add_call(when, call))
    }

    fn add_stop(&mut self, stop: &str) -> Result<(), String> {
        let stop = stop.replace('$', "");
        let (slot, chips) = match stop.split_at_checked(1).map(|(sign, n)| (sign, Amount::parse(n)))
        {
            Some(("+", Ok(Amount::Chips(chips @ 1..)))) => (&mut self.stop_ahead, chips),
            Some(("-", Ok(Amount::Chips(chips @ 1..)))) => (&mut self.stop_behind, chips),
            _ => return Err("A stop is + or - and chips in digits, as in stop: +200, -300.".into()),
        };
        match slot.replace(chips) {
            Some(_) => Err("There is such a stop already. Keep one of each sign.".into()),
            None => Ok(()),
        }
    }

    fn add_call(&mut self, when: When, text: &str) -> Result<(), String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (call, except_point, up_to) = match &words[..] {
            [call @ .., "except", "point"] | [call @ .., "except", "the", "point"] => {
                (call, true, None)
            }
            [call @ .., "up", "to", most] => match most.parse() {
                Ok(most @ 1..=6) => (call, false, Some(most)),
                _ => return Err("up to counts come bets, 1 to 6, as in come 10 up to 2.".into()),
            },
            call => (call, false, None),
        };
        let calls = bets::parse(&call.join(" ")).ok_or_else(|| {
            format!("\"{}\" is not a call. Try a bet and chips, as in place 6 12.", excerpt(text))
        })?;
        // There is no table here at which to type help.
        for call in calls.map_err(|why| why.to_string().replace(bets::SEE_HELP, ""))? {
            let order = Order { when, call, except_point, up_to };
            order.check()?;
            self.orders.push(order);
        }
        Ok(())
    }
}

fn when(moment: &str) -> Result<When, String> {
    if let Some(nth) = moment.strip_prefix("hit").filter(|nth| nth.contains(char::is_numeric)) {
        return match nth.trim().parse() {
            Ok(nth @ 1..) => Ok(When::Hit(Some(nth))),
            _ => Err("A line is for one hit, counted from 1, as in hit 1: press.".into()),
        };
    }
    match letters(moment).as_str() {
        "always" => Ok(When::Always),
        "comeout" => Ok(When::ComeOut),
        "point" => Ok(When::Point),
        "shooter" => Ok(When::Shooter),
        "hit" => Ok(When::Hit(None)),
        _ => {
            let advice = suggestion(moment, &MOMENTS, "The moments");
            Err(format!("\"{}\" is not a moment. {advice}", excerpt(moment)))
        }
    }
}

/// `text` in lower case, with the spaces and hyphens of a keyboard for those of a word processor.
fn as_typed(text: &str) -> String {
    let plain = |c| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        _ => Some(if c.is_whitespace() { ' ' } else { c }),
    };
    command_text(text).chars().filter_map(plain).collect()
}

/// A word without its case, spaces, hyphens and apostrophes.
fn letters(word: &str) -> String {
    as_typed(word).replace([' ', '-', '_', '\'', '’'], "")
}

/// The one of `known` that is a slip away from `typed`, or else all of them under their `title`.
fn suggestion(typed: &str, known: &[&str], title: &str) -> String {
    let distance = |word: &&&str| strsim::osa_distance(&letters(typed), &letters(word));
    match known.iter().min_by_key(distance).filter(|word| distance(word) <= 2) {
        Some(near) => format!("Did you mean {near}?"),
        None => format!("{title} are {}.", known.join(", ")),
    }
}

fn usage(why: String) -> Failure {
    Failure::new(Kind::Usage, why)
}
