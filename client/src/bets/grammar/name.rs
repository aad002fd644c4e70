//! The part of a call that says which bets.

use std::{collections::HashMap, sync::LazyLock};

use craps_protocol::{Point, casino::Spot};

use super::{amount::total, hop::hops};
use crate::bets::{call::Target, spread::Spread};

/// What players call a spot, spelled as [`normalized`] leaves it.
const NICKNAMES: [(Target, &[&str]); 17] = [
    (Target::Spot(Spot::Pass), &["line", "passline", "frontline"]),
    (Target::Spot(Spot::PassOdds), &["passlineodds"]),
    (Target::Spot(Spot::DontPass), &["dont", "dontpassline", "backline"]),
    (Target::Spot(Spot::DontPassOdds), &["dontodds", "layodds"]),
    (Target::Spot(Spot::AnySeven), &["7", "bigred"]),
    (Target::Spot(Spot::AnyCraps), &["craps", "crapscheck", "crapcheck"]),
    (Target::Spot(Spot::Two), &["aces", "snakeeyes"]),
    (Target::Spot(Spot::Three), &["acedeuce"]),
    (Target::Spot(Spot::Eleven), &["yo", "yo11", "yoleven"]),
    (Target::Spot(Spot::Twelve), &["boxcars", "midnight"]),
    (Target::Spot(Spot::Small), &["allsmall"]),
    (Target::Spot(Spot::Tall), &["alltall"]),
    (Target::Spot(Spot::All), &["makeemall", "makethemall"]),
    (Target::LineOdds, &["odds", "lineodds", "oddsline", "oddsbehind", "behindline"]),
    (Target::ComeOdds, &["comeodds"]),
    (Target::DontComeOdds, &["dontcomeodds"]),
    (Target::AllOdds, &["allodds"]),
];

static TARGETS: LazyLock<HashMap<String, Target>> = LazyLock::new(|| {
    let own = Spot::every().filter_map(|spot| {
        Some((normalized(&spot.to_string().split('-').collect::<Vec<_>>())?, Target::Spot(spot)))
    });
    let nicknames = NICKNAMES
        .into_iter()
        .flat_map(|(target, names)| names.iter().map(move |&name| (name.to_owned(), target)));
    let lays = Point::ALL.into_iter().flat_map(|number| {
        ["no", "layagainst", "tolose"]
            .map(|name| (format!("{name}{number}"), Target::Spot(Spot::Lay(number))))
    });
    own.chain(nicknames).chain(lays).collect()
});

const HORN: [Spot; 4] = [Spot::Two, Spot::Three, Spot::Eleven, Spot::Twelve];

pub(super) enum Named {
    /// The amount goes on each of these.
    Each(Vec<Target>),
    /// The amount is divided equally among these. A spot that is there twice gets two parts.
    Parts(Vec<Spot>),
    Spread(Spread),
}

/// The bet with exactly this name or nickname.
pub(super) fn target(name: &[&str]) -> Option<Target> {
    match hops(name).as_deref() {
        Some(&[spot]) => Some(Target::Spot(spot)),
        _ => TARGETS.get(&normalized(name)?).copied(),
    }
}

/// Any bets that a dealer would know by these words, which have no fillers among them.
pub(super) fn named(name: &[&str]) -> Option<Named> {
    // "come on, seven" is a cheer, and "place 6 and" has more to come.
    if [name.first()?, name.last()?].iter().any(|word| matches!(**word, "on" | "and")) {
        return None;
    }
    if let Some(target) = target(name) {
        return Some(Named::Each(vec![target]));
    }
    if let ["horn", "high", high @ ..] = name {
        let high = HORN.into_iter().find(|&spot| target(high) == Some(Target::Spot(spot)))?;
        return Some(Named::Parts([&HORN[..], &[high]].concat()));
    }
    hops(name).map(Named::Parts).or_else(|| bonuses(name)).or_else(|| numbered(name)).or_else(
        || name.split(|&word| word == "and").map(target).collect::<Option<_>>().map(Named::Each),
    )
}

/// Small, tall and all, in any order.
pub(super) fn bonuses(name: &[&str]) -> Option<Named> {
    let name = if name == ["ats"] { &["all", "tall", "small"] } else { name };
    let each = name.iter().filter(|&&word| word != "and").map(|&word| match word {
        "small" | "tall" | "all" => target(&[word]),
        _ => None,
    });
    each.collect::<Option<_>>().map(Named::Each)
}

/// A name with any count of numbers, such as `horn`, `the five` or `hard 6 and 8`.
fn numbered(name: &[&str]) -> Option<Named> {
    let name: Vec<_> = name.iter().copied().filter(|&word| word != "and").collect();
    let start = name.iter().position(|word| total(word).is_some()).unwrap_or(0);
    let numbers: Vec<_> = name[start..].iter().map_while(|word| total(word)).collect();
    let letters = name[..start].concat() + &name[start + numbers.len()..].concat();
    let each = |kind: &str, numbers: &[u8]| {
        let targets = numbers.iter().map(|number| TARGETS.get(&format!("{kind}{number}")).copied());
        targets.collect::<Option<_>>().map(Named::Each)
    };
    let parts = |spots: &[Spot]| Some(Named::Parts(spots.to_vec()));
    match (letters.as_str(), &numbers[..]) {
        ("across" | "placeacross", []) => Some(Named::Spread(Spread::Across)),
        ("inside" | "placeinside", []) => Some(Named::Spread(Spread::Inside)),
        ("outside" | "placeoutside", []) => Some(Named::Spread(Spread::Outside)),
        ("hardways" | "allhardways" | "allhard", []) => each("hard", &[4, 6, 8, 10]),
        ("horn", []) => parts(&HORN),
        ("world" | "whirl", []) => parts(&[&HORN[..], &[Spot::AnySeven]].concat()),
        ("ce", []) => parts(&[Spot::AnyCraps, Spot::Eleven]),
        ("hilo" | "highlow", []) => parts(&[Spot::Two, Spot::Twelve]),
        ("hiloyo" | "highlowyo", []) => parts(&[Spot::Two, Spot::Eleven, Spot::Twelve]),
        ("waycraps", [3]) => parts(&[Spot::Two, Spot::Three, Spot::Twelve]),
        (_, []) => None,
        ("", _) => each("place", &numbers).or_else(|| each("", &numbers)),
        ("hardway" | "hardways", _) => each("hard", &numbers),
        (kind, _) => each(kind, &numbers),
    }
}

/// A spot's name without what may differ: spaces, small words, and how and where its number is
/// written. Nothing if it has two numbers.
fn normalized(name: &[&str]) -> Option<String> {
    let (mut letters, mut number) = (String::new(), None);
    for &word in name.iter().filter(|word| !["on", "the", "bet"].contains(word)) {
        match total(word) {
            Some(_) if number.is_some() => return None,
            Some(total) => number = Some(total.to_string()),
            None => letters += word,
        }
    }
    Some(letters.replace("donot", "dont") + &number.unwrap_or_default())
}
