//! Reads typed calls, such as `pass 10, $12 six and eight`.
//!
//! A call is first read in its plain form, which is one bet and one amount. Programs rely on those
//! readings. Only a call that has none is read as it would be spoken to a dealer.

mod amount;
mod hop;
mod layout;
mod mistake;
mod name;
mod spoken;
mod words;

use craps_protocol::casino::Spot;
pub(crate) use layout::parse_layout;
pub(crate) use mistake::SEE_HELP;
pub(crate) use words::is_one_of;

use super::{
    call::{Call, Target},
    reason::no_bet,
};
use crate::{failure::Failure, text::typed::Amount};

/// Nothing if the line is not about bets at all.
pub(crate) fn parse(line: &str) -> Option<Result<Vec<Call>, Failure>> {
    let text = words::spaced(craps_protocol::trimmed(line).trim_start_matches('/'));
    let (mut calls, mut stray) = (Vec::new(), None);
    for part in parts(&text) {
        let words = words::split(part);
        let read = plain(&words).map(|call| Ok(vec![call])).or_else(|| spoken::read(&words));
        match read.or_else(|| mistake::explain(&words).map(Err)) {
            Some(Ok(more)) => calls.extend(more),
            Some(Err(why)) => return Some(Err(no_bet(why))),
            None => stray = stray.or(Some(part)),
        }
    }
    (!calls.is_empty()).then(|| stray.map_or(Ok(calls), |part| Err(no_bet(mistake::no_call(part)))))
}

/// The single words of the grammar that are worth completing.
pub(crate) fn words() -> impl Iterator<Item = &'static str> {
    mistake::BET_WORDS
        .into_iter()
        .chain(["buy", "fire", "hop", "lay", "sevens", "small", "tall"])
        .chain(["all", "any", "clear", "don't", "down", "eleven"])
        .chain(["high", "max", "off", "on", "same", "seven", "three", "twelve", "two", "undo"])
}

/// The calls of a line. A comma between digits stays, and is refused with its amount.
pub(crate) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let commas = text.match_indices([',', ';']).map(|(at, _)| at).filter(move |&at| {
        !(text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
    });
    let parts = commas
        .chain([text.len()])
        .scan(0, |start, end| Some(text[std::mem::replace(start, end + 1)..end].trim()));
    parts.filter(|part| !part.is_empty())
}

/// `NAME AMOUNT` or `AMOUNT on NAME`.
fn plain(words: &[&str]) -> Option<Call> {
    // `all` has other meanings, as in `all off`, which the spoken form tells apart.
    let target = |name: &[&str]| name::target(name).filter(|&bet| bet != Target::Spot(Spot::All));
    let call = |name: &[&str], amount| Some(Call::new(target(name)?, amount::plain(amount)?));
    // In `10 place 5` either number could be the spot. A dealer hears the amount first.
    let amount_first = match *words {
        [amount, kind @ ("place" | "hard" | "buy" | "lay" | "no"), number]
        | [kind @ ("place" | "buy" | "lay"), amount, "on", number]
        | [kind @ ("place" | "buy" | "lay"), amount, "on", "the", number]
            if !number.starts_with('+') =>
        {
            call(&[kind, number], amount)
        }
        _ => None,
    };
    amount_first.or_else(|| match words {
        [amount, "on", name @ ..] | [amount, "chip" | "chips", "on", name @ ..]
            if Amount::parse(amount).is_ok() =>
        {
            call(name, amount)
        }
        // In `small tall all` the last word is no amount.
        [_, _, _, ..] if name::bonuses(words).is_some() => None,
        [name @ .., amount, "chip" | "chips"] | [name @ .., amount] => call(name, amount),
        [] => None,
    })
}
