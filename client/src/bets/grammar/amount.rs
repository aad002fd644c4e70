//! The part of a call that says how much.

use crate::{bets::call::Change, text::typed::Amount};

const UP_TO_NINETEEN: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const COINS: [(&str, u64); 5] =
    [("dollar", 1), ("buck", 1), ("nickel", 5), ("dime", 10), ("quarter", 25)];

/// A number below twenty, or one of the tens, as a word.
fn spelled(word: &str) -> Option<u64> {
    let numbers = (0..).zip(UP_TO_NINETEEN).chain((20..).step_by(10).zip(TENS));
    numbers.into_iter().find(|&(_, spelled)| spelled == word).map(|(number, _)| number)
}

/// A number that may be part of a name.
pub(super) fn total(word: &str) -> Option<u8> {
    spelled(word).and_then(|number| number.try_into().ok()).or(word.parse().ok())
}

/// An amount as the plain form has it: `10`, `+6`, `-5`, `max` or `off`.
pub(super) fn plain(word: &str) -> Option<Change> {
    match (word, word.strip_prefix('+'), word.strip_prefix('-')) {
        ("off" | "down", ..) => Some(Change::To(Amount::Chips(0))),
        (_, Some(more), _) => digits(more).map(Change::Raise),
        (_, _, Some(less)) => digits(less).map(Change::Lower),
        _ => Amount::parse(word).ok().map(Change::To),
    }
}

/// An amount as it might be said, such as `$10`, `twenty five dollars`, `a nickel` or `2x`.
pub(super) fn spoken(words: &[&str]) -> Option<Change> {
    let told = match words {
        ["full" | "maximum"] | ["all", "in"] | ["table", "max"] => Some(Change::To(Amount::Most)),
        ["single"] => Some(Change::Times(1)),
        ["double"] => Some(Change::Times(2)),
        ["triple"] => Some(Change::Times(3)),
        [times, "x" | "times"] => number(&[times]).map(Change::Times),
        ["up" | "plus" | "by", more @ ..] | [more @ .., "more"] => chips(more).map(Change::Raise),
        ["minus", less @ ..] => chips(less).map(Change::Lower),
        [word] => word.strip_suffix(['x', '×']).and_then(digits).map(Change::Times).or(plain(word)),
        _ => None,
    };
    told.or_else(|| chips(words).map(|chips| Change::To(Amount::Chips(chips))))
}

fn chips(words: &[&str]) -> Option<u64> {
    let coin = |word: &str| COINS.iter().find(|(name, _)| *name == word).map(|&(_, chips)| chips);
    let (&last, count) = words.split_last()?;
    match (coin(last), last.strip_suffix('s').and_then(coin)) {
        (Some(chips), _) if count.is_empty() => Some(chips),
        (Some(1), _) => number(count),
        (_, Some(chips)) => Some(number(count)?.saturating_mul(chips)),
        _ if matches!(last, "chip" | "chips") => number(count),
        _ => number(words),
    }
}

fn number(words: &[&str]) -> Option<u64> {
    match words {
        ["hundred"] => Some(100),
        [count, "hundred"] => spelled(count).map(|count| count * 100),
        [word] => spelled(word).or_else(|| digits(word)),
        [tens, ones] => match (spelled(tens)?, spelled(ones)?) {
            (tens @ 20.., ones @ 1..=9) => Some(tens + ones),
            _ => None,
        },
        _ => None,
    }
}

fn digits(word: &str) -> Option<u64> {
    let word = word.strip_prefix('$').or(word.strip_suffix('$')).unwrap_or(word);
    match Amount::parse(word) {
        Ok(Amount::Chips(chips)) if !word.starts_with('+') => Some(chips),
        _ => None,
    }
}
