//! A table's house rules in words.

use craps_protocol::{
    Game,
    casino::{Bets, House, Odds},
};

/// Each rule other than the limit that differs from the basic table's: in brief, and explained.
fn unusual(house: House) -> impl Iterator<Item = (String, String)> {
    let House { bets, max: _, min, odds, field_12, working } = house;
    let basic = House::basic(1);
    let odds = match odds {
        Odds::Times(0) => Some(("no odds".into(), "no odds are taken".into())),
        Odds::Times(n) => Some((format!("{n}x odds"), format!("odds go up to {n}x"))),
        _ => None,
    };
    [
        (bets == Bets::All)
            .then(|| ("all bets".into(), "there are buy, lay, hop and bonus bets too".into())),
        odds,
        (field_12 != basic.field_12).then(|| {
            (format!("field 12 pays {field_12}"), format!("the field pays {field_12} to 1 on 12"))
        }),
        working.then(|| ("working".into(), "all bets work on a come-out".into())),
        (min != basic.min).then(|| (format!("min {min}"), format!("the minimum is {min}"))),
    ]
    .into_iter()
    .flatten()
}

/// For a list, as in `all bets, min 5, max 100`. Nothing for a game without house rules.
pub(crate) fn brief(game: Game) -> Option<String> {
    let house = game.house()?;
    let rules = unusual(house).map(|(brief, _)| brief).chain([format!("max {}", house.max)]);
    Some(rules.collect::<Vec<_>>().join(", "))
}

/// [`brief`] as a sentence.
pub(crate) fn sentence(game: Game) -> Option<String> {
    brief(game).map(|rules| format!("House rules: {rules}."))
}

/// For someone who is about to play, and has just been told the limit.
pub(super) fn explained(game: Game) -> Option<String> {
    let rules: Vec<_> = unusual(game.house()?).map(|(_, explained)| explained).collect();
    (!rules.is_empty()).then(|| format!("At this table, {}.", rules.join("; ")))
}
