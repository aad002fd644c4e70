//! Sentences about the lobby and the people in it.

use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ClaimCode, DiceKind, Doing, GameKind, ListedTable, Name, Person,
    Rules,
};

use super::{
    narration,
    plural::{chips, count, seconds},
};

pub(crate) const NO_TABLES: &str = "No public table is open.";

pub(crate) fn welcome(name: &Name) -> String {
    format!("You are in the lobby as {name}. Type help for the commands.")
}

pub(crate) fn doing(doing: Doing) -> &'static str {
    match doing {
        Doing::Playing => "playing",
        Doing::Watching => "watching",
        _ => "free",
    }
}

/// The answer to `who`. What someone is doing comes first, so that no name can imitate it.
pub(crate) fn who(people: &[&Person], is_muted: impl Fn(&Name) -> bool) -> Vec<String> {
    // A server that lists people lists us too.
    if people.is_empty() {
        return vec!["This server is too old to say who is here.".to_owned()];
    }
    let heading = format!("{} here.", count(people.len() as u64, "person is", "people are"));
    let rows = people.iter().map(|person| {
        let claimed = if person.claimed { "claimed" } else { "unclaimed" };
        let muted = if is_muted(&person.name) { " (muted)" } else { "" };
        format!("  {:<8}  {claimed:<9}  {}{muted}", doing(person.doing), person.name)
    });
    [heading].into_iter().chain(rows).collect()
}

pub(crate) fn chat(Chat { name, text, .. }: &Chat) -> String {
    format!("[chat] {name}: {text}")
}

pub(crate) fn came(name: &Name) -> String {
    format!("{name} is here.")
}

pub(crate) fn went(name: &Name) -> String {
    format!("{name} has gone.")
}

/// A challenge to or from the user who goes by `own`.
pub(crate) fn challenged(Challenge { from, to, rules }: &Challenge, own: &Name) -> String {
    match from == own {
        true => format!("You have challenged {to}, who has a minute to answer. {}", terms(rules)),
        false => format!("{from} challenges you. {}", terms(rules)),
    }
}

/// Everything that someone agrees to by accepting.
pub(super) fn terms(rules: &Rules) -> String {
    let game = match rules.game.kind() {
        GameKind::Casino => "Casino game.".to_owned(),
        GameKind::Classic => format!("Classic game, {} each.", chips(rules.chips)),
    };
    let grace = seconds(rules.grace);
    let dice =
        if rules.dice == DiceKind::Fair { "" } else { " Practice dice, which can be foreseen." };
    let play = narration::table_rules(rules, false);
    format!("{game} {play} A seat is held for {grace}.{dice}")
}

pub(crate) fn challenge_over(from: &Name, to: &Name, end: ChallengeEnd, own: &Name) -> String {
    match (end, from == own) {
        (ChallengeEnd::Declined, true) => format!("{to} has declined your challenge."),
        (ChallengeEnd::Declined, false) => format!("You have declined the challenge from {from}."),
        (ChallengeEnd::Lapsed, true) => format!("Your challenge to {to} has lapsed."),
        (ChallengeEnd::Lapsed, false) => format!("The challenge from {from} has lapsed."),
        (ChallengeEnd::Absent, true) => {
            format!("{to} has left the lobby, so your challenge is off.")
        }
        (_, true) => format!("Your challenge to {to} is withdrawn."),
        (_, false) => format!("The challenge from {from} is withdrawn."),
    }
}

pub(crate) fn muted(name: &Name, muted: bool) -> String {
    match muted {
        true => format!("Chat and challenges from {name} are hidden, until you unmute them."),
        false => format!("Chat and challenges from {name} are shown again."),
    }
}

/// For someone who is about to open a table like `row`.
pub(crate) fn offer(row: &ListedTable) -> String {
    let name = row.players.first().map_or("Someone", Name::as_str);
    format!("{name} is waiting at table {}, with the same rules. Sit there instead?", row.table)
}

pub(crate) fn yours(name: &Name) -> String {
    format!("The name {name} is yours on this server.")
}

pub(crate) fn claimed(name: &Name, code: &ClaimCode) -> [String; 3] {
    [
        format!("The name {name} is yours on this server, and Craps proves it for you from now on."),
        format!("Its code is {code}"),
        "Keep that secret. To use the name from elsewhere, run craps claim there with --code and the code."
            .to_owned(),
    ]
}
