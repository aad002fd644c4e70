//! Calls as they are said to a dealer, such as `a nickel yo` or `press my six and eight`.

use craps_protocol::casino::Spot;

use super::{
    amount::{self, total},
    name::{Named, bonuses, named},
    words::without_fillers,
};
use crate::{
    bets::{
        amounts::fair_commission,
        call::{Call, Change, Target},
    },
    text::{casino::spots::label, typed::Amount},
};

/// The calls that some words make, or why they are refused.
type Read = Result<Vec<Call>, String>;

/// Nothing if the words have no reading.
pub(super) fn read(words: &[&str]) -> Option<Read> {
    let words = without_fillers(words);
    let call = match words[..] {
        ["same"] | ["same", "again"] => Call::Same,
        ["clear"] | ["take", "down"] | ["all" | "everything", "down"] => Call::Clear,
        ["take", "all" | "everything", "down"] | ["take", "it", "all", "down"] => Call::Clear,
        ["take", "down", "all" | "everything"] => Call::Clear,
        ["undo"] => Call::Undo,
        ["off"] | ["all" | "everything" | "place", "off"] => Call::Off,
        ["on"] | ["all" | "everything" | "place" | "back", "on"] => Call::On,
        ["press"] | ["press", "it"] | ["press", "it", "up"] => {
            Call::Change(Target::JustWon, Change::Press)
        }
        ["take", "it", "down"] => Call::Change(Target::JustWon, Change::To(Amount::Chips(0))),
        ["press", ref what @ ..] => return press(what),
        ["lay", ref amount @ .., "odds"] => return bet(&[amount, &["lay", "odds"]].concat()),
        ["take", ref what @ ..] => return bet(what),
        _ => return bet(&words),
    };
    Some(Ok(vec![call]))
}

fn press(words: &[&str]) -> Option<Read> {
    if let [name @ .., "one" | "1", "unit"] | [name @ .., "unit"] = words {
        let by_unit = |target| match target {
            Target::Spot(spot) if spot.terms().stays_up => Some(Call::Change(
                target,
                Change::Raise(fair_commission(spot).unwrap_or(spot.pays(None).1)),
            )),
            _ => None,
        };
        return targets(&named(name)?).into_iter().map(by_unit).collect::<Option<_>>().map(Ok);
    }
    if words.iter().any(|word| matches!(*word, "to" | "by")) {
        return bet(words);
    }
    let Some(name) = named(words.strip_suffix(&["up"]).unwrap_or(words)) else {
        let (amount, name) = words.split_last()?;
        amount::spoken(&[amount]).and(named(name))?;
        let press = format!("press {}", name.join(" "));
        return Some(Err(either(&[
            format!("{press} to {amount}"),
            format!("{press} by {amount}"),
        ])));
    };
    Some(Ok(targets(&name).into_iter().map(|bet| Call::Change(bet, Change::Press)).collect()))
}

/// Some bets and an amount, in either order. It is refused if that can be read in two ways.
fn bet(words: &[&str]) -> Option<Read> {
    let (each, words): (Vec<_>, Vec<_>) = words.iter().partition(|&&word| word == "each");
    let words: &[&str] = &words;
    if amount::spoken(words).is_some() || bonuses(words).is_some() {
        return None;
    }
    let reading = |name: &[&str], amount: &[&str]| {
        let change = amount::spoken(amount)?;
        Some(calls(&named(name)?, name, change, !each.is_empty()))
    };
    let marked =
        (0..words.len()).find_map(|at| match (&words[..at], words[at], &words[at + 1..]) {
            ([kind @ ("place" | "buy" | "lay" | "hop"), amount @ ..], "on", name)
            | ([kind @ "lay", amount @ ..], "against", name) => {
                reading(&[&[*kind], name].concat(), amount)
            }
            (amount, "on" | "in", name) => reading(name, amount),
            (name, "for" | "to" | "at", amount) => reading(name, amount),
            _ => None,
        });
    if marked.is_some() {
        return marked;
    }
    let mut readings = Vec::new();
    for (front, back) in (1..words.len()).map(|at| words.split_at(at)) {
        // `all odds` names bets and has no amount, and `5 all` is the most on place 5.
        let all_misleads = front == ["all"] || (back == ["all"] && named(front).is_some());
        let amount_first = reading(back, front).filter(|_| !all_misleads);
        for read in [reading(front, back), amount_first].into_iter().flatten() {
            if !readings.contains(&read) {
                readings.push(read);
            }
        }
    }
    // Numbers alone may be one amount with a stray space in it.
    let only_numbers = words.iter().all(|word| total(word).is_some());
    if readings.is_empty() || (readings.len() == 1 && !only_numbers) {
        return readings.pop();
    }
    let readings: Vec<_> = readings.iter().flatten().filter_map(|calls| written(calls)).collect();
    (!readings.is_empty()).then(|| Err(either(&readings)))
}

fn either(readings: &[String]) -> String {
    format!("that could mean {}. Say which", readings.join(" or "))
}

/// `each` says that the amount is for each of the bets, even if they usually share it.
fn calls(name: &Named, words: &[&str], change: Change, each: bool) -> Read {
    let on_each = || Ok(targets(name).into_iter().map(|bet| Call::new(bet, change)).collect());
    match (name, change) {
        (Named::Each(_), _) | (_, Change::To(Amount::Chips(0))) => on_each(),
        (Named::Spread(_), _) if each => on_each(),
        (&Named::Spread(spread), Change::To(Amount::Chips(total))) => {
            Ok(vec![Call::Spread(spread, total)])
        }
        (Named::Spread(spread), _) => {
            Err(format!("say the total, as in {} {}", spread.least(None), spread.name()))
        }
        (Named::Parts(spots), _) => {
            let (name, count) = (words.join(" ").replace("c and e", "c&e"), spots.len() as u64);
            let part = match change {
                Change::To(Amount::Chips(part)) if each => part,
                Change::To(Amount::Chips(total)) if total % count == 0 => total / count,
                _ => {
                    return Err(format!(
                        "{name} takes a multiple of {count}, as in {name} {count}"
                    ));
                }
            };
            let chips = |spot| spots.iter().filter(|&&other| other == spot).count() as u64;
            let set = |spot| Call::Set(spot, Amount::Chips(part.saturating_mul(chips(spot))));
            Ok(distinct(spots).map(set).collect())
        }
    }
}

fn targets(name: &Named) -> Vec<Target> {
    match name {
        Named::Each(targets) => targets.clone(),
        Named::Parts(spots) => distinct(spots).map(Target::Spot).collect(),
        Named::Spread(spread) => spread.units(None).map(|(spot, _)| Target::Spot(spot)).collect(),
    }
}

fn distinct(spots: &[Spot]) -> impl Iterator<Item = Spot> {
    Spot::every().filter(|spot| spots.contains(spot))
}

/// A reading in the plain form, which has no other.
fn written(calls: &[Call]) -> Option<String> {
    let calls = calls.iter().map(|call| match *call {
        Call::Set(spot, Amount::Chips(chips)) => Some(format!("{chips} on {}", label(spot))),
        Call::Change(Target::Spot(spot), Change::Lower(chips)) => {
            Some(format!("{} -{chips}", label(spot)))
        }
        _ => None,
    });
    Some(calls.collect::<Option<Vec<_>>>()?.join(", "))
}
