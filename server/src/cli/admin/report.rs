//! A server's answer to its host, as text or JSON.

use craps_protocol::{Doing, Name};
use serde_json::{Value, json};

use crate::core::{AdminAnswer, Census};

pub(super) fn json(answer: &AdminAnswer) -> Value {
    match answer {
        AdminAnswer::Who(Census { people, tables, muted, banned }) => json!({
            "event": "who", "people": people, "tables": tables, "muted": muted, "banned": banned,
        }),
        AdminAnswer::Done(message) => json!({"event": "done", "message": message}),
    }
}

/// Names come last on a line, since their width on a terminal is not known.
pub(super) fn text(answer: &AdminAnswer) -> Vec<String> {
    let Census { people, tables, muted, banned } = match answer {
        AdminAnswer::Who(census) => census,
        AdminAnswer::Done(message) => return vec![message.clone()],
    };
    let people = people.iter().map(|person| {
        let address = person.address.map(|address| address.to_string()).unwrap_or_default();
        let place = match (&person.table, person.doing) {
            (Some(table), Doing::Playing) => format!("playing at {table}"),
            (Some(table), _) => format!("watching {table}"),
            (None, _) => "in the lobby".to_owned(),
        };
        let claimed = if person.claimed { " (claimed)" } else { "" };
        let guest = person.guest.map(|guest| match guest.address {
            Some(address) => format!(" (ssh guest from {address})"),
            None => " (ssh guest)".to_owned(),
        });
        format!("{address:15}  {place:17}  {}{claimed}{}", person.name, guest.unwrap_or_default())
    });
    let tables = tables.iter().map(|table| {
        let clock = match table.clock {
            0 => "no clock".to_owned(),
            seconds => format!("clock {seconds} s"),
        };
        let rules = format!("{}, {clock}, grace {} s", table.game, table.grace);
        let players: Vec<_> = table.players.iter().map(Name::as_str).collect();
        let private = if table.private { " (private)" } else { "" };
        format!(
            "{}  {rules:34}  {} watching  {}{private}",
            table.table,
            table.watchers,
            players.join(" v ")
        )
    });
    let banned = banned.iter().map(|ban| {
        let addresses = ban.addresses.iter().map(ToString::to_string);
        let covered: Vec<_> = addresses.chain(ban.guests.iter().cloned()).collect();
        let covered =
            if covered.is_empty() { "by name only".to_owned() } else { covered.join(", ") };
        format!("{covered:15}  {}", ban.name)
    });
    let muted = muted.iter().map(Name::to_string);
    [
        section("People", people),
        section("Tables", tables),
        section("Muted", muted),
        section("Banned", banned),
    ]
    .concat()
}

fn section(title: &str, rows: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let heading = format!("{title}: {}", rows.len());
    std::iter::once(heading).chain(rows.map(|row| format!("  {row}"))).collect()
}
