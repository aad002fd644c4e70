//! Reads a strategy: a built-in one by its name, or a file.

use std::{fs::File, io::Read};

use craps_protocol::{casino::Spot, printable, trimmed};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{BUILT_IN, Order, Strategy, When};
use crate::{
    bets::{self, Call},
    failure::{Failure, Kind},
    text::typed::{command_text, excerpt},
};

/// Bytes in a strategy file.
const MOST_BYTES: u64 = 64 * 1024;
const MOMENTS: [&str; 6] = ["always", "come-out", "point", "shooter", "hit", "stop"];

impl Strategy {
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let (name, text) = BUILT_IN.iter().find(|(known, _)| letters(known) == letters(name))?;
        Self::parse(name, text).ok()
    }

    /// A built-in strategy, or else the file of that name.
    pub(crate) fn load(name: &str) -> Result<Self, Failure> {
        if let Some(strategy) = Self::built_in(name) {
            return Ok(strategy);
        }
        let mut bytes = Vec::new();
        let read =
            File::open(name).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let shown = printable(name);
        if let Err(why) = read {
            let names = BUILT_IN.map(|(name, _)| name);
            let advice = nearest(name, &names)
                .map_or("`craps strategies` lists the built-in ones.".to_owned(), |near| {
                    format!("Did you mean {near}?")
                });
            return Err(usage(format!(
                "{shown} is no built-in strategy, and cannot be read as a file: {why}. {advice}"
            )));
        }
        if bytes.len() as u64 > MOST_BYTES {
            return Err(usage(format!(
                "{shown} is longer than the {} KiB that a strategy can be.",
                MOST_BYTES / 1024
            )));
        }
        let mut decoded = Vec::new();
        // Reading from memory cannot fail.
        let _ = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(&bytes[..])
            .read_to_end(&mut decoded);
        Self::parse(&shown, &String::from_utf8_lossy(&decoded))
    }

    pub(crate) fn parse(name: &str, text: &str) -> Result<Self, Failure> {
        let mut strategy =
            Self { name: name.to_owned(), orders: Vec::new(), stop_ahead: None, stop_behind: None };
        for (line, number) in text.lines().zip(1..) {
            let line = command_text(trimmed(line.split('#').next().unwrap_or_default()));
            if !line.is_empty() {
                strategy
                    .add(&line)
                    .map_err(|why| usage(format!("{name}, line {number}: {}", printable(&why))))?;
            }
        }
        if strategy.orders.is_empty() {
            return Err(usage(format!(
                "{name} makes no bet. Try a line such as come-out: pass 10"
            )));
        }
        Ok(strategy)
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let Some((moment, calls)) = line.split_once(':') else {
            return Err("A line is a moment, a colon and calls, as in come-out: pass 10".to_owned());
        };
        let when = match letters(moment).as_str() {
            "always" => When::Always,
            "comeout" => When::ComeOut,
            "point" => When::Point,
            "shooter" => When::Shooter,
            "hit" => When::Hit(None),
            "stop" => {
                return bets::parts(calls)
                    .try_for_each(|stop| self.add_stop(stop))
                    .and(needs_more(calls, "stop: +200, -300"));
            }
            word if let Some(Ok(nth @ 1..)) = word.strip_prefix("hit").map(str::parse) => {
                When::Hit(Some(nth))
            }
            _ => {
                let advice = nearest(moment, &MOMENTS).map_or_else(
                    || format!("The moments are {}.", MOMENTS.join(", ")),
                    |near| format!("Did you mean {near}?"),
                );
                return Err(format!("\"{}\" is not a moment. {advice}", excerpt(moment.trim())));
            }
        };
        needs_more(calls, "point: place 6 8 12")?;
        bets::parts(calls).try_for_each(|call| self.add_call(when, call))
    }

    fn add_stop(&mut self, stop: &str) -> Result<(), String> {
        let stop = stop.replace([' ', '$'], "").replace(['‐', '‑', '–', '—', '−'], "-");
        let (slot, chips) = match stop.split_at_checked(1) {
            Some(("+", chips)) => (&mut self.stop_ahead, chips),
            Some(("-", chips)) => (&mut self.stop_behind, chips),
            _ => (&mut None, ""),
        };
        let Ok(chips @ 1..) = chips.parse() else {
            return Err("A stop is + or - and a number of chips, as in stop: +200, -300".to_owned());
        };
        slot.replace(chips).map_or(Ok(()), |_| {
            Err("There is such a stop already. Keep one of each sign.".to_owned())
        })
    }

    fn add_call(&mut self, when: When, text: &str) -> Result<(), String> {
        let words: Vec<_> = text.trim_end_matches('.').split_whitespace().collect();
        let (call, except_point, up_to) = match words[..] {
            [ref call @ .., "except", "point"] | [ref call @ .., "except", "the", "point"] => {
                (call, true, None)
            }
            [ref call @ .., "up", "to", most]
                if call.contains(&"come") || call.iter().any(|word| word.ends_with("-come")) =>
            {
                let Ok(most @ 1..=6) = most.parse() else {
                    return Err(
                        "From 1 to 6 come bets can have a number, as in come 10 up to 2".to_owned()
                    );
                };
                (call, false, Some(most))
            }
            _ => (&words[..], false, None),
        };
        let no_call = || {
            format!(
                "\"{}\" is not a call. Try a bet and an amount, as in place 6 12",
                excerpt(text)
            )
        };
        for call in
            bets::parse(&call.join(" ")).ok_or_else(no_call)?.map_err(|why| why.to_string())?
        {
            if up_to.is_some() && !matches!(call, Call::Set(Spot::Come | Spot::DontCome, _)) {
                return Err(
                    "Only a come or don't come bet takes up to, as in come 10 up to 2".to_owned()
                );
            }
            self.orders.push(Order { when, call, except_point, up_to });
        }
        Ok(())
    }
}

fn needs_more(calls: &str, example: &str) -> Result<(), String> {
    bets::parts(calls)
        .next()
        .map(drop)
        .ok_or_else(|| format!("Nothing follows the colon. Try a line such as {example}"))
}

/// A word without its case, spaces, hyphens and apostrophes.
fn letters(word: &str) -> String {
    word.to_lowercase().replace([' ', '\t', '-', '‐', '‑', '–', '_', '\'', '’'], "")
}

fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance = |word: &&str| strsim::osa_distance(&letters(typed), &letters(word));
    known.iter().copied().min_by_key(distance).filter(|word| distance(word) <= 2)
}

fn usage(why: String) -> Failure {
    Failure::new(Kind::Usage, why)
}
