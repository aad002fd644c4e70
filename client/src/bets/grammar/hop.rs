//! The names of hop bets, such as `hop 5-4`, `five-four on the hop` or `hopping sevens`.

use craps_protocol::{
    Dice,
    casino::{Hop, Spot},
};

use super::amount::total;

/// The spots that `name` hops: one for a pair of dice, and one for each way to roll a total.
pub(super) fn hops(name: &[&str]) -> Option<Vec<Spot>> {
    let is_small_word = |word: &&str| ["the", "bet", "and"].contains(word);
    let name = name.iter().copied().filter(|word| !is_small_word(word));
    let name: Vec<_> = name.flat_map(|word| word.split('-')).collect();
    let (["hop" | "hops" | "hopping", "on", which @ ..]
    | ["hop" | "hops" | "hopping", which @ ..]
    | [which @ .., "on", "hop"]
    | [which @ .., "hop" | "hops" | "hopping"]) = &name[..]
    else {
        return None;
    };
    let pips = |Dice(one, other): Dice| (one.pips(), other.pips());
    let totalling = |word| plural(word).or(total(word));
    let dice: Vec<_> = match *which {
        ["hard", word] => ways(totalling(word)?).filter(|dice| dice.0 == dice.1).collect(),
        ["easy", word] => ways(totalling(word)?).filter(|dice| dice.0 != dice.1).collect(),
        [one, other] => {
            let pair = (total(one)?, total(other)?);
            Dice::all().filter(|&dice| pips(dice) == pair).collect()
        }
        // These could be a total or two dice.
        ["11" | "12"] => return None,
        [word] => match (plural(word), total(word)) {
            // A lower number is one die, so that `hop 5 4` is never 4 chips on the fives.
            (Some(sum), _) | (_, Some(sum @ 7..=12)) => ways(sum).collect(),
            (_, both) => {
                let pair = (both? / 10, both? % 10);
                Dice::all().filter(|&dice| pips(dice) == pair).collect()
            }
        },
        _ => return None,
    };
    (!dice.is_empty()).then(|| dice.into_iter().map(spot).collect())
}

/// The total of `sevens` or `7s`.
fn plural(word: &str) -> Option<u8> {
    if word == "sixes" { Some(6) } else { total(word.strip_suffix('s')?) }
}

fn ways(total: u8) -> impl Iterator<Item = Dice> {
    Dice::all().filter(move |dice| dice.total() == total && dice.0.pips() <= dice.1.pips())
}

fn spot(dice: Dice) -> Spot {
    match (Hop::of(dice), dice.total()) {
        (Some(hop), _) => Spot::Hop(hop),
        (None, 2) => Spot::Two,
        (None, 3) => Spot::Three,
        (None, 11) => Spot::Eleven,
        (None, _) => Spot::Twelve,
    }
}
