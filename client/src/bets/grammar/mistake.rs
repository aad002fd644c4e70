//! Words that make no call: whether they were meant as one, and if so what is wrong with them.

use craps_protocol::casino::Spot;

use super::{
    amount::{self, total},
    name::{Named, bonuses, named, target},
    words::without_fillers,
};
use crate::{
    bets::{amounts::fair_commission, call::Target},
    text::{
        casino::spots::label,
        typed::{Amount, excerpt},
    },
};

/// Words that mark a line with an amount in it as a call, even with one letter wrong.
pub(super) const BET_WORDS: [&str; 19] = [
    "aces", "across", "boxcars", "come", "craps", "field", "hard", "hardways", "horn", "inside",
    "line", "midnight", "odds", "outside", "pass", "place", "press", "world", "yo",
];

/// Words that a call may have, but that say little by themselves.
const SMALL_WORDS: [&str; 13] =
    ["on", "and", "for", "to", "by", "each", "take", "it", "any", "high", "em", "make", "no"];

/// Real bets and calls that no table has: the words for each, its name, and what comes nearest.
const LACKING: [(&[&str], &str, &str); 9] = [
    (
        &["two way", "2 way", "two ways", "2 ways", "dealers", "boys"],
        "two-way bets or tips",
        "yo 1",
    ),
    (&["big 6", "big six", "big 8", "big eight", "big6", "big8"], "big 6 or big 8", "place 6 12"),
    (&["put"], "put bets", "place 6 12"),
    (&["repeater"], "repeater bets", "field 5"),
    (&["over 7", "under 7", "over seven", "under seven"], "over 7 or under 7", "field 5"),
    (&["buffalo"], "buffalo bet", "hardways 1, any seven 1"),
    (&["iron cross"], "call for the iron cross", "place 5 10, place 6 8 12, field 5"),
    (&["parlay", "power press", "full press", "let it ride"], "parlay or power press", "press"),
    (&["working", "work"], "call to make bets work on a come-out", "off or on"),
];

/// Words that start a bet which needs a number or dice, and how to finish it.
const UNFINISHED: [(&[&str], &str); 3] = [
    (&["buy"], "the number and the chips, as in buy 4 20"),
    (&["lay"], "the number and the chips, as in lay 4 40. For odds, say lay odds 20"),
    (&["hop", "hops", "hopping", "easy"], "the dice and the chips, as in hop 5-4 1"),
];

pub(crate) const SEE_HELP: &str = ". Type help to see more";

/// Why `typed` is refused. Nothing if it is not about bets.
pub(super) fn explain(typed: &[&str]) -> Option<String> {
    let words = &without_fillers(typed)[..];
    let has_digits = words.iter().any(|word| word.contains(|c: char| c.is_numeric()));
    if matches!(words, ["come", "on", ..]) && !has_digits {
        return None;
    }
    let is_amount = |word: &&str| amount::spoken(&[word]).is_some();
    let is_known = |word: &&str| {
        SMALL_WORDS.contains(word)
            || unfinished(word).is_some()
            || is_amount(word)
            || is_bet_word(word)
            || is_lacking_word(word)
    };
    // Bets are secret, so whatever has a bet and a figure in it must not be offered as chat.
    let may_be_call = has_digits || words.iter().all(is_known);
    if let Some(name) = named(words.strip_prefix(&["take"]).unwrap_or(words))
        && !matches!(words, [number] if number.parse::<u8>().is_ok())
    {
        return Some(format!("say how many chips, as in {}", example(&name, words)));
    }
    if let Some((_, name, instead)) = lacking(words).filter(|_| may_be_call) {
        return Some(format!("this table has no {name}. Try {instead}"));
    }
    // "take it easy" is only chat.
    let mut starts = words.iter().filter(|&&word| may_be_call && (word != "easy" || has_digits));
    if let Some(how) = starts.find_map(|word| unfinished(word))
        && !words.contains(&"odds")
    {
        return Some(format!("say {how}"));
    }
    if amount::spoken(words).is_some() && has_digits {
        return Some("say which bet, as in field 10".to_owned());
    }
    // A bet's name, and then something that is no amount. "two more" and "fire away" are only chat.
    let is_everyday = |word: &&str| {
        total(word).is_some() || bonuses(&[word]).is_some() || ["fire", "no"].contains(word)
    };
    if let [name @ .., last] = words
        && (!is_known(last) && target(name).is_some())
        && (!name.iter().all(is_everyday) || last.contains(char::is_numeric))
    {
        return Amount::parse(last).err();
    }
    let names_a_bet = words.iter().any(|word| is_bet_word(word) || (has_digits && is_typo(word)));
    let only_a_call = has_digits && words.iter().all(is_known);
    ((may_be_call && names_a_bet) || only_a_call).then(|| no_call(&typed.join(" ")))
}

pub(super) fn no_call(typed: &str) -> String {
    let typed = excerpt(typed);
    format!("\"{typed}\" is not a spot and an amount, as in place 6 12{SEE_HELP}")
}

fn lacking(words: &[&str]) -> Option<(&'static [&'static str], &'static str, &'static str)> {
    let text = format!(" {} ", words.join(" "));
    let is_said = |phrase: &&str| text.contains(&format!(" {phrase} "));
    LACKING.into_iter().find(|(phrases, ..)| phrases.iter().any(is_said))
}

fn unfinished(word: &str) -> Option<&'static str> {
    UNFINISHED.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, how)| how)
}

fn is_lacking_word(word: &str) -> bool {
    let phrases = LACKING.iter().flat_map(|(phrases, ..)| phrases.iter());
    phrases.flat_map(|phrase| phrase.split(' ')).any(|known| known == word)
}

fn is_bet_word(word: &str) -> bool {
    BET_WORDS.contains(&word)
        || (word != "all" && total(word).is_none() && named(&[word]).is_some())
}

/// Whether `word` is a slip away from a bet, or is a bet with its amount run on, as `pass10` is.
fn is_typo(word: &str) -> bool {
    let letters = word.trim_matches(|c: char| !c.is_alphabetic());
    let near =
        |known: &&str| strsim::osa_distance(letters, known) <= usize::from(letters.len() > 2);
    BET_WORDS.iter().chain(&["dont"]).any(near)
}

/// A call of these bets with an amount that each of them pays in full.
fn example(name: &Named, words: &[&str]) -> String {
    let typed = words.join(" ").replace("c and e", "c&e");
    let targets = match name {
        Named::Parts(spots) => return format!("{typed} {}", spots.len()),
        Named::Spread(spread) => return format!("{} {}", spread.least(None), spread.name()),
        Named::Each(targets) => targets,
    };
    let spots = targets.iter().map(|target| match *target {
        Target::Spot(spot) if spot.behind().is_none() => Some(spot),
        _ => None,
    });
    let Some(spots) = spots.collect::<Option<Vec<Spot>>>() else { return format!("{typed} max") };
    let pays_in_full =
        |chips: &u64| spots.iter().all(|spot| chips.is_multiple_of(spot.pays(None).1));
    let least = if spots.iter().any(|spot| spot.is_small()) { 1 } else { 10 };
    let least = spots.iter().filter_map(|&spot| fair_commission(spot)).max().unwrap_or(least);
    let chips = (least..).find(pays_in_full).unwrap_or(least);
    match spots[..] {
        [spot] => format!("{} {chips}", label(spot)),
        _ => format!("{typed} for {chips}"),
    }
}
