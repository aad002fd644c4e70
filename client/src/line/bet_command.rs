//! What a typed line means in the casino game.

use craps_protocol::{
    Refusal,
    casino::{Layout, Spot},
};

use crate::{
    failure::Failure,
    text::{
        casino::spots::label,
        typed::{Amount, command_text, excerpt},
    },
};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum BetCommand {
    Set(Target, Amount),
    Same,
    Clear,
    Seal,
    /// `bets {...}`: this whole layout, sealed at once.
    SealExactly(Layout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Spot(Spot),
    /// The odds on whichever line bet there is.
    LineOdds,
}

const NUMBERS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// What players call a spot, spelled as [`normalized`] leaves it.
const NICKNAMES: [(Spot, &[&str]); 10] = [
    (Spot::Pass, &["line", "passline"]),
    (Spot::PassOdds, &["passlineodds"]),
    (Spot::DontPass, &["dont", "dontpassline"]),
    (Spot::DontPassOdds, &["dontodds", "layodds"]),
    (Spot::AnySeven, &["7", "bigred"]),
    (Spot::AnyCraps, &["craps"]),
    (Spot::Two, &["aces", "snakeeyes"]),
    (Spot::Three, &["acedeuce"]),
    (Spot::Eleven, &["yo", "yo11", "yoleven"]),
    (Spot::Twelve, &["boxcars", "midnight"]),
];

impl BetCommand {
    /// Nothing if the line is not about bets at all.
    pub(super) fn parse(line: &str) -> Option<Result<Self, Failure>> {
        let text = command_text(line);
        if let Some(object) = text.strip_prefix("bets") {
            return Some(whole_layout(object).map(Self::SealExactly));
        }
        let words = words(&text);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (name, amount) = match words.strip_prefix(&["bet"]).unwrap_or(&words) {
            ["roll" | "ready"] => return Some(Ok(Self::Seal)),
            ["same"] => return Some(Ok(Self::Same)),
            ["clear"] => return Some(Ok(Self::Clear)),
            [amount, "on", name @ ..] | [amount, "chip" | "chips", "on", name @ ..]
                if Amount::parse(amount).is_ok() =>
            {
                (name, *amount)
            }
            [name @ .., amount, "chip" | "chips"] | [name @ .., amount] => (name, *amount),
            [] => return None,
        };
        let amount = match amount {
            "off" | "down" => Ok(Amount::Chips(0)),
            _ if amount.starts_with('-') => Err("an amount is 0 or more".to_owned()),
            _ => Amount::parse(amount),
        };
        let why = match (target(name), amount, target(&words)) {
            (Some(target), Ok(amount), _) => return Some(Ok(Self::Set(target, amount))),
            (None, Ok(_), _) if name.is_empty() => "say which bet, as in pass 10".to_owned(),
            (.., Some(Target::Spot(spot))) => {
                format!("say how many chips, as in {} 5", label(spot))
            }
            (.., Some(Target::LineOdds)) => {
                "say how many chips, as in odds 10 or odds max".to_owned()
            }
            (Some(_), Err(why), _) => why,
            _ if starts_like_a_bet(&words) => format!(
                "\"{}\" is not a spot and an amount, as in place 6 12. Type help bets to see them",
                excerpt(line)
            ),
            _ => return None,
        };
        Some(Err(no_bet(why)))
    }
}

pub(super) fn no_bet(why: impl std::fmt::Display) -> Failure {
    Refusal::no_bet(why).into()
}

/// A hyphen between two words is a space. Any other stays, so that -5 is never read as 5.
fn words(text: &str) -> Vec<String> {
    let text = text.replace(['\'', '’', '‘', 'ʼ', '`', '´'], "").replace(['‐', '‑', '–', '−'], "-");
    let split = |word: &str| match word.split('-').any(str::is_empty) {
        true => vec![word.to_owned()],
        false => word.split('-').map(String::from).collect(),
    };
    text.replace(['=', ':', '_'], " ").split_whitespace().flat_map(split).collect()
}

/// A spot's name without what may differ: spaces, small words, and how and where its number is
/// written. Nothing if it has two numbers.
fn normalized(name: &[&str]) -> Option<String> {
    let (mut letters, mut number) = (String::new(), None);
    for &word in name.iter().filter(|word| !["on", "the", "bet"].contains(word)) {
        let spelled = (2_u8..).zip(NUMBERS).find(|&(_, spelled)| spelled == word);
        match spelled.map(|(total, _)| total).or(word.parse().ok()) {
            Some(_) if number.is_some() => return None,
            Some(total) => number = Some(total.to_string()),
            None => letters += word,
        }
    }
    Some(letters.replace("donot", "dont") + &number.unwrap_or_default())
}

fn target(name: &[&str]) -> Option<Target> {
    let typed = normalized(name)?;
    let named = |spot: &Spot| {
        normalized(&spot.to_string().split('-').collect::<Vec<_>>()).as_ref() == Some(&typed)
    };
    let nicknamed = NICKNAMES.iter().find(|(_, names)| names.contains(&typed.as_str()));
    let spot = Spot::all().find(named).or(nicknamed.map(|&(spot, _)| spot));
    spot.map(Target::Spot).or((typed == "odds").then_some(Target::LineOdds))
}

fn starts_like_a_bet(words: &[&str]) -> bool {
    words.first().is_some_and(|&first| {
        ["bet", "place", "hard", "any"].contains(&first) || target(&[first]).is_some()
    })
}

fn whole_layout(object: &str) -> Result<Layout, Failure> {
    // Each quoted name becomes the record's own, so that `Layout` still sees a spot given twice.
    let pieces = object.split('"').enumerate().map(|(index, piece)| {
        let name = words(piece);
        match target(&name.iter().map(String::as_str).collect::<Vec<_>>()) {
            Some(Target::Spot(spot)) if index % 2 == 1 => spot.to_string(),
            _ => piece.to_owned(),
        }
    });
    serde_json::from_str(pieces.collect::<Vec<_>>().join("\"").trim()).map_err(|why| {
        no_bet(format!("{why}. Give spots and whole numbers of chips, as in bets {{\"pass\":10}}"))
    })
}

#[cfg(test)]
mod tests {
    use craps_protocol::Code;

    use super::*;

    fn set(spot: Spot, chips: u64) -> Option<Result<BetCommand, Failure>> {
        Some(Ok(BetCommand::Set(Target::Spot(spot), Amount::Chips(chips))))
    }

    #[test]
    fn every_spot_is_read_as_a_record_and_as_a_sentence_name_it() {
        for spot in Spot::all() {
            let label = label(spot);
            for line in [format!("{spot} 4"), format!("{label} 4"), format!("4 on {label}")] {
                assert_eq!(BetCommand::parse(&line), set(spot, 4), "{line}");
            }
        }
    }

    #[test]
    fn the_usual_words_work() {
        for (line, spot, chips) in [
            ("DON’T  Pass\t10", "dont-pass", 10),
            ("do not pass 10 chips", "dont-pass", 10),
            ("dontcome 5", "dont-come", 5),
            ("bet 10 on the pass line", "pass", 10),
            ("ｐａｓｓ　１０", "pass", 10),
            ("pass=10", "pass", 10),
            ("come 10", "come", 10),
            ("come 9 odds 20", "come-odds-9", 20),
            ("place six 12", "place-6", 12),
            ("hard8 5", "hard-8", 5),
            ("any 7 2", "any-seven", 2),
            ("yo 1", "eleven", 1),
            ("Boxcars 1", "twelve", 1),
            ("snake-eyes 1", "two", 1),
            ("field off", "field", 0),
        ] {
            assert_eq!(BetCommand::parse(line), set(spot.parse().unwrap(), chips), "{line}");
        }
        let most = BetCommand::Set(Target::LineOdds, Amount::Most);
        assert_eq!(BetCommand::parse("Odds MAX"), Some(Ok(most)));
        let layout = [(Spot::DontPass, 10), (Spot::Eleven, 1)].into_iter().collect();
        assert_eq!(
            BetCommand::parse(r#"BETS { "Don't pass": 10, "yo": 1, "field": 0 }"#),
            Some(Ok(BetCommand::SealExactly(layout)))
        );
    }

    #[test]
    fn no_slip_is_read_as_another_bet() {
        for (line, reason) in [
            ("pass -5", "0 or more"),
            ("pass −5", "0 or more"),
            ("pass 1.5", "whole"),
            ("pass 1,000", "whole"),
            ("pass 1 0", "not a spot"),
            ("place 1 0 5", "not a spot"),
            ("place 7 10", "not a spot"),
            ("pass 10 field 5", "not a spot"),
            ("place 6", "as in place 6 5"),
            ("odds", "odds max"),
            ("12", "which bet"),
            ("bets", "bets {"),
            (r#"bets {"pass":1,"PASS":2}"#, "twice"),
            (r#"bets {"pass":1.5}"#, "whole"),
            (r#"bets {"horn":4}"#, "no spot \"horn\""),
        ] {
            let failure = BetCommand::parse(line).unwrap().unwrap_err();
            assert!(
                failure.is(Code::BadBet) && failure.to_string().contains(reason),
                "{line}: {failure}"
            );
        }
        assert_eq!(BetCommand::parse("good luck"), None);
    }
}
