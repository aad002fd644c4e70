//! Tournaments in JSON mode.

use craps_protocol::tournament::{Brief, Heading, Row, Tournament};
use serde_json::{Value, json};

use super::json::object;

/// The `tournament` event.
pub(crate) fn whole(tournament: &Tournament) -> String {
    let pairings = tournament.pairings.iter().map(|pairing| {
        let players: Vec<_> = pairing.players.iter().map(|&at| tournament.name(at)).collect();
        let winner = pairing.winner().and_then(|at| tournament.name(at));
        json!({"round": pairing.round, "players": players, "match": pairing.match_id, "winner": winner})
    });
    let mut body = fields(&tournament.heading);
    body["rows"] = rows(&tournament.ranking());
    body["pairings"] = pairings.collect();
    object("tournament", body)
}

/// A row of `craps tournaments`, which has no `rows` or `pairings`.
pub(crate) fn listed(heading: &Heading) -> String {
    object("tournament", fields(heading))
}

pub(super) fn at_table(brief: &Brief) -> String {
    let mut body = fields(&brief.heading);
    body["rows"] = rows(&brief.rows);
    object("tournament_table", body)
}

fn fields(heading: &Heading) -> Value {
    json!({
        "tournament": heading.id,
        "name": heading.name,
        "organiser": heading.organiser,
        "at": heading.at,
        "state": heading.state,
        "round": heading.round,
        "rounds": heading.rounds,
        "rules": heading.rules,
        "players": heading.players,
        "paused": heading.paused,
        "notice": heading.notice,
        "champion": heading.champion,
    })
}

fn rows(rows: &[Row]) -> Value {
    let row = |Row { rank, name, points, tiebreak, .. }: &Row| json!({"rank": rank, "name": name, "points": points, "tiebreak": tiebreak});
    rows.iter().map(row).collect()
}
